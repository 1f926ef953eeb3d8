import { execFile } from 'node:child_process';
import { cp, glob, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { bundleCommand } from './bundle.ts';
import { compile } from './compile.ts';
import { publishedManifest } from './published-manifest.ts';
import { libraries, manifestIn, ROOT } from './workspace.ts';

async function inStage(work: (stage: string) => Promise<void>): Promise<void> {
  const stage = await mkdtemp(join(tmpdir(), 'coxswain-pack-'));
  try {
    await work(stage);
  } finally {
    await rm(stage, { recursive: true });
  }
}

async function label(folder: string, manifest: object): Promise<void> {
  await writeFile(join(folder, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  await cp(join(ROOT, 'LICENSE'), join(folder, 'LICENSE'));
}

async function npmPack(folders: readonly string[], destination: string): Promise<void> {
  await mkdir(destination, { recursive: true });
  // An npm that runs this, as an install from git does, hands down its own flags, such as --global.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'));
  const PATH = [dirname(process.execPath), process.env.PATH].join(delimiter);
  await promisify(execFile)('npm', ['pack', '--loglevel=error', ...folders], {
    cwd: destination,
    env: { ...Object.fromEntries(inherited), PATH },
  });
}

export function packLibraries(destination: string): Promise<void> {
  return inStage(async (stage) => {
    const staged = compile(libraries(), stage);
    for (const [{ folder, manifest }, target] of staged) {
      for (const file of manifest.files ?? []) {
        await cp(join(folder, file), join(target, file), { recursive: true });
      }
      await label(target, publishedManifest(manifest));
    }
    await npmPack([...staged.values()], destination);
  });
}

/**
 * The command depends on no package. Its tarball holds what an install from git does: the `files` and `bin` of
 * the root package.json. `vendor` has the libraries' tarballs, which `new-plugin` hands out.
 */
export function packCommand(vendor: string, destination: string): Promise<void> {
  return inStage(async (stage) => {
    const { bin, files = [] } = manifestIn(ROOT);
    const { dependencies, devDependencies, ...manifest } = manifestIn(join(ROOT, 'packages/cli'));
    const sources = files.filter((pattern) => !/^!?dist/.test(pattern));
    for await (const file of glob(sources, { cwd: ROOT })) await cp(join(ROOT, file), join(stage, file));
    await bundleCommand(join(stage, 'dist'));
    await cp(vendor, join(stage, 'dist/vendor'), { recursive: true });
    await label(stage, { ...manifest, bin, files });
    await npmPack([stage], destination);
  });
}
