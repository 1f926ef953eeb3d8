// main.ts [--libraries] FOLDER writes a tarball of each library into FOLDER and, without the flag, of the command.
import { cp, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { packCommand, packLibraries } from './tarballs.ts';

const { values, positionals } = parseArgs({
  options: { libraries: { type: 'boolean' } },
  allowPositionals: true,
});
const destination = resolve(positionals[0] ?? 'dist');

if (values.libraries) {
  await packLibraries(destination);
} else {
  const vendor = join(destination, 'vendor');
  await rm(vendor, { recursive: true, force: true });
  await packLibraries(vendor);
  await packCommand(vendor, destination);
  await cp(vendor, destination, { recursive: true });
}
