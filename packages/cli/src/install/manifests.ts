import { installOf, StartupError } from '@coxswain/core';
import type { Install, OperatorOptions } from '@coxswain/core';
import { loadWarningsOf } from '@coxswain/core/internal';
import manifest from '../../package.json' with { type: 'json' };
import type { OperatorFlags } from '../configuration/flags.ts';
import { loadOptions } from '../configuration/load.ts';
import { builtInPlugins } from '../plugins.ts';
import type { PluginModule } from '../plugins.ts';
import { toYamlDocuments } from '../yaml-documents.ts';
import { helmValuesOf } from './helm-values.ts';
import { kueuePartOf } from './kueue.ts';
import { lateImportWarnings, loadBundle } from './load-bundle.ts';
import { configurationFile, neededModulesOf } from './pod-configuration.ts';
import { checkReleaseSize, clientSideApplyWarnings } from './size-limits.ts';

const PARTS = ['crds', 'userAccess', 'operator', 'runtimes', 'kueue'] as const;

export interface ManifestsFlags extends OperatorFlags, Partial<Record<(typeof PARTS)[number], boolean>> {
  bundle?: string[];
  helmValues?: boolean;
  image?: string;
  kueueAccount?: string;
  namespace?: string;
}

export function installFor(
  operator: OperatorOptions,
  image = `coxswain:${manifest.version}`,
  modules: readonly PluginModule[] = [],
): Promise<Install> {
  if (!/^\S+$/.test(image))
    throw new StartupError(`--image: ${JSON.stringify(image)} is not an image reference`);
  return installOf({
    operator,
    image,
    configurationFile: (options) => configurationFile(options, modules),
    bundles: modules.flatMap(({ name, bundle: text }) => (text === undefined ? [] : [{ name, text }])),
  });
}

export async function manifestsOf({
  namespace,
  ...flags
}: ManifestsFlags): Promise<{ text: string; warnings: string[] }> {
  const bundles: PluginModule[] = [];
  for (const source of new Set(flags.bundle)) bundles.push(await loadBundle(source));
  // The environment is this shell's, and says nothing of the pods.
  const loaded = await loadOptions(
    { ...flags, operatorNamespace: namespace },
    builtInPlugins,
    {},
    { bundles },
  );
  const { options } = loaded;
  const modules = neededModulesOf(options, loaded.modules);
  const warnings = [...loaded.warnings, ...loadWarningsOf(options), ...modules.flatMap(lateImportWarnings)];
  const kueue = flags.kueue ? kueuePartOf(options, flags.kueueAccount) : undefined;
  const textOf = (documents: readonly object[]): string =>
    (kueue?.comment ?? '') + toYamlDocuments(documents);
  if (flags.helmValues) {
    const values = { ...(await helmValuesOf(options, modules, loaded.builtIns)), ...kueue?.values };
    checkReleaseSize(values, modules, loaded.optional.length);
    return { text: textOf([values]), warnings };
  }

  const install = await installFor(options, flags.image, modules);
  const runtimes = options.plugins.flatMap((plugin) => plugin.stock?.() ?? []);
  const parts = { ...install, runtimes, kueue: kueue?.objects ?? [] };
  const named = PARTS.filter((part) => flags[part]);
  const chosen = named.length > 0 ? named : (['namespaces', 'crds', 'userAccess', 'operator'] as const);
  const objects = chosen.flatMap((part) => parts[part]);
  return { text: textOf(objects), warnings: [...warnings, ...clientSideApplyWarnings(objects)] };
}
