// Tries what `new-plugin --from-crd` writes, with this checkout's packages in place of an `npm install`.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, stat, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import ts from 'typescript';
import type { Files } from '../../packages/cli/src/scaffold/scaffold.ts';
import { ROOT } from '../pack/workspace.ts';

const CONFIG_MAP_BYTES = 2 ** 20;

export async function layOut(folder: string, files: Files): Promise<void> {
  for (const [file, text] of files) {
    await mkdir(dirname(join(folder, file)), { recursive: true });
    await writeFile(join(folder, file), text);
  }
  await symlink(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
}

/** The compiler's errors in each package. They have the same options, so one program reads what they share once. */
export function typeErrorsIn(folders: readonly string[]): string[][] {
  const configs = folders.map((folder) => {
    const { config } = ts.readConfigFile(join(folder, 'tsconfig.json'), (file) => ts.sys.readFile(file)) as {
      config: object;
    };
    return ts.parseJsonConfigFileContent(config, ts.sys, folder);
  });
  const program = ts.createProgram(
    configs.flatMap(({ fileNames }) => fileNames),
    configs[0]?.options ?? {},
  );
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => ROOT, getNewLine: () => '\n' };
  return configs.map(({ fileNames }) =>
    fileNames
      .map((file) => program.getSourceFile(file))
      .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
      .map((diagnostic) => ts.formatDiagnostic(diagnostic, host)),
  );
}

/** Runs a script with Node in the package, and gives what it printed. A failure has that in its message. */
export async function runIn(folder: string, script: string, ...args: string[]): Promise<string> {
  try {
    return (
      await promisify(execFile)(process.execPath, [script, ...args], { cwd: folder, maxBuffer: 2 ** 26 })
    ).stdout;
  } catch (error) {
    throw new Error(`${(error as Error).message}${(error as { stdout?: string }).stdout}`, { cause: error });
  }
}

export const MOCHA = join(ROOT, 'node_modules/mocha/bin/mocha.js');

/** Runs the package's tests that need no cluster, which also build its bundle and load it. Gives their report. */
export async function runOfflineTests(folder: string): Promise<string> {
  const report = await runIn(
    folder,
    MOCHA,
    '--no-package',
    '--timeout=120000',
    'test/plugin.test.ts',
    'test/bundle.test.ts',
  );
  const { size } = await stat(join(folder, 'dist/index.mjs'));
  if (size > CONFIG_MAP_BYTES) throw new Error(`its bundle has ${size} bytes, which no ConfigMap holds`);
  return report;
}

/** The children of the package's example, from its bundle. It fails unless the example fits the CRD. */
export function renderExample(folder: string): Promise<string> {
  return runIn(
    folder,
    join(ROOT, 'packages/cli/src/main.ts'),
    'render',
    '--namespace=default',
    '--plugin=dist/index.mjs',
    ...(existsSync(join(folder, 'coxswain.yaml')) ? ['--config=coxswain.yaml'] : []),
    'example.yaml',
  );
}
