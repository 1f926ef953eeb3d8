import { join, relative } from 'node:path';
import ts from 'typescript';
import { ROOT } from './workspace.ts';
import type { Library } from './workspace.ts';

/** One program for all libraries, so that the types they share are read once. */
export function programOf(all: readonly Library[], options: ts.CompilerOptions = {}): ts.Program {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.base.json'), (file) => ts.sys.readFile(file)) as {
    config: object;
  };
  const include = all.map(({ folder }) => join(folder, 'src'));
  const parsed = ts.parseJsonConfigFileContent({ ...config, include }, ts.sys, ROOT, options);
  return ts.createProgram(parsed.fileNames, parsed.options);
}

/** Writes JavaScript and declarations, since Node strips no types under node_modules. Gives each one's folder. */
export function compile(
  all: readonly Library[],
  outDir: string,
  options: ts.CompilerOptions = {},
): Map<Library, string> {
  // `make typecheck` checks the types, which takes several times as long as this.
  const { diagnostics } = programOf(all, {
    outDir,
    rootDir: ROOT,
    declaration: true,
    noCheck: true,
    ...options,
  }).emit();
  if (diagnostics.length > 0) {
    const host = { getCanonicalFileName: String, getCurrentDirectory: () => ROOT, getNewLine: () => '\n' };
    throw new Error(ts.formatDiagnostics(diagnostics, host));
  }
  return new Map(all.map((library) => [library, join(outDir, relative(ROOT, library.folder))]));
}
