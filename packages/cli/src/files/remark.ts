export interface Place {
  file: string;
  line?: number;
}

/** A fault, a warning or a note about a place in the user's files. */
export interface Remark extends Place {
  severity: 'error' | 'warning' | 'note';
  message: string;
}

/** Ends the reading of one file or document. */
export class UnreadableError extends Error {
  readonly line: number | undefined;

  constructor(message: string, line?: number) {
    super(message);
    this.line = line;
  }
}

/** `file:line`, which editors and CI logs turn into a link. */
export function describePlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}
