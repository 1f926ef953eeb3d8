// main.ts FOLDER writes one of the folders that are generated from the source.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT } from '../pack/workspace.ts';
import { GENERATED } from './folders.ts';

const [folder = ''] = process.argv.slice(2);
const files = GENERATED.get(folder)?.files();
if (!files) throw new Error(`choose from ${[...GENERATED.keys()].join(', ')}`);

await rm(join(ROOT, folder), { recursive: true, force: true });
await mkdir(join(ROOT, folder));
for (const [file, text] of files) await writeFile(join(ROOT, file), text);
