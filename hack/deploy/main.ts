import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DEPLOY_DIRECTORY, generatedFiles, presentFiles } from './generated-files.ts';

const files = await generatedFiles();
for (const path of presentFiles()) if (!files.has(path)) rmSync(join(DEPLOY_DIRECTORY, path));
for (const [path, text] of files) {
  const file = join(DEPLOY_DIRECTORY, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
