import { getPath, isJsonObject, type KubeObject } from '@coxswain/sdk';
import { parseWithoutManagedFields } from '../client/managed-fields.ts';
import type { Status } from '../errors.ts';

export type WatchEvent =
  | { readonly type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'; readonly object: KubeObject }
  | { readonly type: 'ERROR'; readonly object: Status };

/** It never quotes the line, which may be a Secret. */
export class MalformedWatchError extends Error {
  override readonly name = 'MalformedWatchError';
}

const NEWLINE = 0x0a;
const OBJECT_EVENTS: readonly unknown[] = ['ADDED', 'MODIFIED', 'DELETED', 'BOOKMARK'];

/** Splits a watch's bytes into events. It splits before it decodes, so a chunk may end inside a character. */
export class WatchDecoder {
  #partial: Buffer[] = [];

  /** Yields the events before a bad line, then throws. */
  *push(chunk: Buffer): Generator<WatchEvent> {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const tail = chunk.subarray(start, end);
      const line = (this.#partial.length > 0 ? Buffer.concat([...this.#partial, tail]) : tail).toString();
      this.#partial = [];
      start = end + 1;
      if (line.trim() !== '') yield parseEvent(line);
    }
    if (start < chunk.length) this.#partial.push(chunk.subarray(start));
  }

  /** The stream is over: yields a last line that lacks only its newline, and throws if it lacks more. */
  end(): Generator<WatchEvent> {
    return this.push(Buffer.of(NEWLINE));
  }
}

function parseEvent(line: string): WatchEvent {
  let event: unknown;
  try {
    event = parseWithoutManagedFields(line, (parsed) => [getPath(parsed, ['object'])]);
  } catch {
    throw new MalformedWatchError('the watch sent a line that is not JSON');
  }
  if (!isWatchEvent(event)) throw new MalformedWatchError('the watch sent a line that is not an event');
  return event;
}

function isWatchEvent(event: unknown): event is WatchEvent {
  if (!isJsonObject(event) || !isJsonObject(event.object)) return false;
  if (event.type === 'ERROR') return true;
  const version = getPath(event.object, ['metadata', 'resourceVersion']);
  return OBJECT_EVENTS.includes(event.type) && typeof version === 'string';
}
