import {
  connect,
  type ClientHttp2Session,
  type ClientHttp2Stream,
  type IncomingHttpHeaders,
} from 'node:http2';
import { ignore } from './streams.ts';

/** Past its default of 10, which a few large lists reach, Node refuses new streams. */
export const MAX_SESSION_MEGABYTES = 256;

/** The way to the API server for the requests of one client connection. */
export class Upstream {
  readonly #url: string;
  readonly #ca: Buffer;
  readonly #sessions: ClientHttp2Session[] = [];

  constructor(url: string, ca: Buffer) {
    this.#url = url;
    this.#ca = ca;
  }

  forward(headers: IncomingHttpHeaders, body: string): ClientHttp2Stream {
    const { ':authority': _authority, 'content-length': _length, ...kept } = headers;
    const stream = this.#session()
      .request(kept, { endStream: body === '' })
      .on('error', ignore);
    return body === '' ? stream : stream.end(body);
  }

  close(): void {
    for (const session of this.#sessions) session.destroy();
  }

  /** A session that has failed, or was told to go away, takes no request, and may be slow to say `close`. */
  #session(): ClientHttp2Session {
    const last = this.#sessions.at(-1);
    if (last && !last.closed && !last.destroyed) return last;
    const session = connect(this.#url, { ca: this.#ca, maxSessionMemory: MAX_SESSION_MEGABYTES });
    this.#sessions.push(session.on('error', ignore));
    return session;
  }
}

export function headersOf(server: ClientHttp2Stream): Promise<IncomingHttpHeaders> {
  return new Promise((resolve, reject) => {
    server.once('response', resolve).once('error', reject);
    server.once('close', () => reject(new Error('the API server did not answer')));
  });
}
