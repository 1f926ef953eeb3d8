/** The State column knows a suspended job by this text, so no other condition may use it. */
export const SUSPENDED_MESSAGE = 'MPIJob suspended';

const MESSAGE_BYTES = 1024;
const ELLIPSIS = '...';

/** Fits a message into an Event, without splitting a character. */
export function cutMessage(message: string): string {
  if (Buffer.byteLength(message) <= MESSAGE_BYTES) return message;
  const { read } = new TextEncoder().encodeInto(message, new Uint8Array(MESSAGE_BYTES - ELLIPSIS.length));
  return message.slice(0, read) + ELLIPSIS;
}
