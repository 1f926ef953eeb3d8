import { join } from 'node:path';
import { bundleCommand } from './pack/bundle.ts';
import { ROOT } from './pack/workspace.ts';

await bundleCommand(join(ROOT, 'dist'));
