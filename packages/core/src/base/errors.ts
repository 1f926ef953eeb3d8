/** Something that whoever started the operator must put right. The message is one line and says it all. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
