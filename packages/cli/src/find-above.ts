import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A file that ships with the command, whose modules lie at different depths in the source and in the bundle. */
export function findAbove(file: string): string {
  for (let directory = import.meta.dirname; ; directory = dirname(directory)) {
    if (existsSync(join(directory, file))) return join(directory, file);
    if (dirname(directory) === directory) throw new Error(`this copy of coxswain came without ${file}`);
  }
}
