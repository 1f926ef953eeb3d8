import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { compile } from '../pack/compile.ts';
import { publishedManifest } from '../pack/published-manifest.ts';
import { libraries, ROOT } from '../pack/workspace.ts';
import type { Library } from '../pack/workspace.ts';

/** API Extractor reads declarations, which must find each other as those of installed packages do. */
function install(stage: string): Map<Library, string> {
  const staged = compile(libraries(), stage, { emitDeclarationOnly: true });
  const ours = new Map(staged.entries().map(([{ manifest }, target]) => [manifest.name, target]));
  for (const [{ folder, manifest }, target] of staged) {
    writeFileSync(join(target, 'package.json'), JSON.stringify(publishedManifest(manifest)));
    for (const name of Object.keys(manifest.dependencies ?? {})) {
      const link = join(target, 'node_modules', name);
      mkdirSync(dirname(link), { recursive: true });
      symlinkSync(ours.get(name) ?? join(folder, 'node_modules', name), link);
    }
  }
  return staged;
}

function configOf(name: string, entry: string, packageFolder: string): ExtractorConfig {
  const compilerOptions = { types: ['node'], typeRoots: [join(ROOT, 'node_modules/@types')] };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(packageFolder, 'package.json'),
    configObject: {
      projectFolder: packageFolder,
      mainEntryPointFilePath: entry,
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: { extends: join(ROOT, 'tsconfig.base.json'), compilerOptions, files: [entry] },
      },
      apiReport: {
        enabled: true,
        reportFileName: name.replace('@coxswain/', '').replace('/', '-'),
        reportFolder: packageFolder,
        reportTempFolder: join(packageFolder, 'temp'),
        // A type that only shows through an export is a promise too.
        includeForgottenExports: true,
      },
    },
  });
}

/** The text of one report for each public entry of a library, by its path in the repository. */
export function apiReports(): Map<string, string> {
  const stage = mkdtempSync(join(tmpdir(), 'coxswain-api-'));
  try {
    const configs = [...install(stage)].flatMap(([{ folder, entries }, target]) =>
      [...entries].map(([name, source]) =>
        configOf(name, source.replace(folder, target).replace(/\.ts$/, '.d.ts'), target),
      ),
    );
    // One compiler for all entries, so that the types they share are read once.
    const compilerState = CompilerState.create(configs[0]!, {
      additionalEntryPoints: configs.map(({ mainEntryPointFilePath }) => mainEntryPointFilePath),
    });
    return new Map(
      configs.map((config) => {
        // It would warn that each report is new.
        Extractor.invoke(config, {
          compilerState,
          localBuild: true,
          messageCallback: (said) => (said.handled = true),
        });
        const { fileName } = config.reportConfigs[0]!;
        return [`api/${fileName}`, readFileSync(join(config.reportFolder, fileName), 'utf8')];
      }),
    );
  } finally {
    rmSync(stage, { recursive: true });
  }
}
