import { installOf, StartupError } from '@coxswain/core';
import type { Install, OperatorOptions } from '@coxswain/core';
import manifest from '../../package.json' with { type: 'json' };
import type { OperatorFlags } from '../configuration/flags.ts';
import { loadOptions } from '../configuration/load.ts';
import { builtInPlugins } from '../plugins.ts';
import { toYamlDocuments } from '../yaml-documents.ts';
import { helmValuesOf } from './helm-values.ts';
import { configurationFile } from './pod-configuration.ts';

const PARTS = ['crds', 'userAccess', 'operator', 'runtimes'] as const;

export interface ManifestsFlags extends OperatorFlags, Partial<Record<(typeof PARTS)[number], boolean>> {
  helmValues?: boolean;
  image?: string;
  namespace?: string;
}

export function installFor(
  operator: OperatorOptions,
  image = `coxswain:${manifest.version}`,
): Promise<Install> {
  if (!/^\S+$/.test(image))
    throw new StartupError(`--image: ${JSON.stringify(image)} is not an image reference`);
  return installOf({ operator, image, configurationFile });
}

export async function manifestsOf({
  namespace,
  ...flags
}: ManifestsFlags): Promise<{ text: string; warnings: string[] }> {
  // The environment is this shell's, and says nothing of the pods.
  const { options, warnings } = await loadOptions(
    { ...flags, operatorNamespace: namespace },
    builtInPlugins,
    {},
  );
  if (flags.helmValues) return { text: toYamlDocuments([await helmValuesOf(options)]), warnings };

  const install = await installFor(options, flags.image);
  const parts = { ...install, runtimes: options.plugins.flatMap((plugin) => plugin.stock?.() ?? []) };
  const named = PARTS.filter((part) => flags[part]);
  const chosen = named.length > 0 ? named : (['namespaces', 'crds', 'userAccess', 'operator'] as const);
  return { text: toYamlDocuments(chosen.flatMap((part) => parts[part])), warnings };
}
