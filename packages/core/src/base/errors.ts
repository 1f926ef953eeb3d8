/** Something that whoever started the operator must put right. The message is one line and says it all. */
export class StartupError extends Error {
  override readonly name = 'StartupError';
}
