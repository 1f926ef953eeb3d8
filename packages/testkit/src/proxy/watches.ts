import type { Http2Stream } from 'node:http2';
import { statusOf } from './faults.ts';
import { isMatch, type ProxiedRequest, type RequestMatch } from './request.ts';
import { breakOff } from './streams.ts';

interface Watch {
  request: ProxiedRequest;
  client: Http2Stream;
  /** What the API server sent and the client has not been given. */
  pending: string;
  hasEnded: boolean;
}

/** Passes watches on, a whole event at a time, so that one can be held or ended between two events. */
export class Watches {
  readonly #open = new Set<Watch>();
  readonly #holds = new Set<{ match: RequestMatch }>();

  relay(request: ProxiedRequest, server: Http2Stream, client: Http2Stream): void {
    const watch = { request, client, pending: '', hasEnded: false };
    this.#open.add(watch);
    client.once('close', () => this.#open.delete(watch));
    server.setEncoding('utf8');
    server.on('data', (chunk: string) => {
      watch.pending += chunk;
      this.#deliver(watch);
    });
    server.once('end', () => {
      watch.hasEnded = true;
      this.#deliver(watch);
    });
  }

  hold(match: RequestMatch): () => void {
    const hold = { match };
    this.#holds.add(hold);
    return () => {
      this.#holds.delete(hold);
      for (const watch of this.#open) this.#deliver(watch);
    };
  }

  cut(match: RequestMatch): number {
    return this.#end(match, breakOff);
  }

  expire(match: RequestMatch): number {
    const event = { type: 'ERROR', object: statusOf(410, 'too old resource version') };
    return this.#end(match, (client) => client.end(`${JSON.stringify(event)}\n`));
  }

  #end(match: RequestMatch, end: (client: Http2Stream) => void): number {
    const chosen = [...this.#open].filter(({ request }) => isMatch(match, request));
    for (const watch of chosen) {
      this.#open.delete(watch);
      if (watch.client.writable) end(watch.client);
    }
    return chosen.length;
  }

  #deliver(watch: Watch): void {
    const { request, client, pending } = watch;
    if (!client.writable || this.#holds.values().some(({ match }) => isMatch(match, request))) return;
    const end = pending.lastIndexOf('\n') + 1;
    watch.pending = pending.slice(end);
    if (end > 0) client.write(pending.slice(0, end));
    if (watch.hasEnded) client.end();
  }
}
