import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { UnreadableError, type Remark } from './remark.ts';

export const STANDARD_INPUT = '-';

const MAX_MEBIBYTES = 16;
const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;
const FAILURES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission denied',
  EISDIR: 'it is a folder',
};

function describeFailure(error: unknown): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return FAILURES[code] ?? message;
}

/** Hidden entries are left out, such as `.github` and an editor's lock files. Links to folders are not followed. */
async function* filesIn(folder: string, recursive: boolean, remarks: Remark[]): AsyncGenerator<string> {
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((left, right) => (left.name < right.name ? -1 : 1))) {
    const file = join(folder, entry.name);
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) {
      if (recursive) yield* filesIn(file, recursive, remarks);
      else remarks.push({ file, severity: 'warning', message: 'this folder is read only with --recursive' });
    } else if (MANIFEST_FILE.test(entry.name) && (entry.isFile() || entry.isSymbolicLink())) {
      yield file;
    }
  }
}

/** The files that the arguments stand for, each once. */
export async function expand(
  paths: readonly string[],
  recursive: boolean,
  remarks: Remark[],
): Promise<string[]> {
  const files = new Set<string>();
  for (const path of paths) {
    try {
      if (path === STANDARD_INPUT || !(await stat(path)).isDirectory()) files.add(path);
      else for await (const file of filesIn(path, recursive, remarks)) files.add(file);
    } catch (error) {
      remarks.push({ file: path, severity: 'error', message: describeFailure(error) });
    }
  }
  return [...files];
}

/** Reads in chunks, because a pipe has no size and may have no end. */
export async function bytesOf(file: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === STANDARD_INPUT
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > MAX_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than ${MAX_MEBIBYTES} MiB`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UnreadableError(describeFailure(error));
  }
  return Buffer.concat(chunks);
}
