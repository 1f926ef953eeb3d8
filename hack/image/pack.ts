// pack.ts NAME ROOT DOCKERFILE ARCHIVE: packs a folder as an image, with the settings of a Dockerfile.
import { readFile } from 'node:fs/promises';
import { writeArchive } from './archive.ts';
import { settingsOf } from './dockerfile.ts';

try {
  const [name, root, dockerfile, archive] = process.argv.slice(2);
  if (!name || !root || !dockerfile || !archive)
    throw new Error('usage: pack.ts NAME ROOT DOCKERFILE ARCHIVE');
  if (!/^[a-z0-9][\w.:/-]*:\w[\w.-]*$/.test(name)) throw new Error(`"${name}" is not of the form NAME:TAG`);
  await writeArchive({ name, root, settings: settingsOf(await readFile(dockerfile, 'utf8')) }, archive);
} catch (error) {
  console.error(`image: ${(error as Error).message}`);
  process.exitCode = 1;
}
