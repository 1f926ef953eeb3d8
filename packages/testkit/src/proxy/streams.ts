import type { Http2Stream } from 'node:http2';

/** For the errors of streams and sessions. Breaking them is the proxy's job, and each also ends in `close`. */
export function ignore(): void {}

/** Resets a stream with an error. `close` would first end it in good order, which passes for a whole reply. */
export function breakOff(stream: Http2Stream): void {
  stream.destroy(new Error('broken off by the fault proxy'));
}
