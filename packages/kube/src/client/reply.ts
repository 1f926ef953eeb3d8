import { constants } from 'node:buffer';
import { getPath, parseJson } from '@coxswain/sdk';
import { LostConnectionError, type WireReply } from '../transport/channel.ts';
import { parseWithoutManagedFields } from './managed-fields.ts';

export class ReplyTooLargeError extends Error {}

export interface JsonReply {
  readonly value: unknown;
  readonly bytes: number;
}

export interface JsonOptions {
  readonly omitManagedFields?: boolean;
  readonly maxBytes?: number;
}

export async function readText(reply: WireReply): Promise<string> {
  return (await readBytes(reply)).toString();
}

export async function readJson(
  reply: WireReply,
  { omitManagedFields, maxBytes }: JsonOptions,
): Promise<JsonReply> {
  const body = await readBytes(reply, maxBytes);
  if (body.length === 0) return { value: undefined, bytes: 0 };
  try {
    const text = body.toString();
    const value = omitManagedFields ? parseWithoutManagedFields(text, objectsInReply) : parseJson(text);
    return { value, bytes: body.length };
  } catch {
    // The parser's own message quotes the text, which may be a Secret.
    throw new Error('the reply is not JSON');
  }
}

/** The listeners do nothing that can throw, since a throw there would leave the promise unsettled. */
async function readBytes(
  { body, isComplete }: WireReply,
  maxBytes = constants.MAX_STRING_LENGTH,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  await new Promise<void>((resolve, reject) => {
    const cutShort = (): void => reject(body.errored ?? new LostConnectionError('the reply was cut short'));
    if (body.destroyed) return cutShort();
    body
      .on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= maxBytes) return void chunks.push(chunk);
        reject(new ReplyTooLargeError(`the reply is larger than ${Math.round(maxBytes / 2 ** 20)} MiB`));
        body.destroy();
      })
      .once('end', () => (isComplete() ? resolve() : cutShort()))
      .on('error', reject)
      .once('close', () => body.readableEnded || cutShort());
  });
  return Buffer.concat(chunks);
}

function objectsInReply(reply: unknown): unknown[] {
  const items = getPath(reply, ['items']);
  return Array.isArray(items) ? [reply, ...(items as unknown[])] : [reply];
}
