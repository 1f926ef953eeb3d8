// The built-in plugins that are off until asked for. Their code takes memory, so it is imported only when needed.
import { isResource, qualifiedPluralOf } from '@coxswain/sdk';
import type { AnyPlugin, ApiKind } from '@coxswain/sdk';
import { OPTIONAL_NAMES } from './optional-names.ts';

/** As much of a plugin as can be known without its code. */
export interface PluginOutline<Name extends string = string> {
  name: Name;
  resource: ApiKind;
}

type OptionalOutline = PluginOutline<(typeof OPTIONAL_NAMES)[number]>;

const KINDS = {
  pytorchjob: 'PyTorchJob',
  tfjob: 'TFJob',
  xgboostjob: 'XGBoostJob',
  paddlejob: 'PaddleJob',
  jaxjob: 'JAXJob',
};

export const OPTIONAL_OUTLINES: readonly OptionalOutline[] = OPTIONAL_NAMES.map((name) => ({
  name,
  resource: { group: 'kubeflow.org', version: 'v1', kind: KINDS[name], plural: `${name}s` },
}));

export async function loadOptionalPlugins(outlines = OPTIONAL_OUTLINES): Promise<AnyPlugin[]> {
  if (outlines.length === 0) return [];
  const plugins = await import('@coxswain/plugin-kubeflow-v1');
  return outlines.map(({ name }) => plugins[name]);
}

interface Request {
  /** The plugins that were named, if any were. */
  names: readonly string[] | undefined;
  outside: readonly AnyPlugin[];
  /** The plugins that extensions extend. */
  extended: readonly string[];
  /** With no names, all of them count as named. That is for the commands that run and install nothing. */
  isUnaskedKnown: boolean;
}

interface OptionalChoice {
  /** Those whose name no outside plugin has. */
  known: PluginOutline[];
  /** Those that run, and those that an extension needs to be checked against. */
  loaded: AnyPlugin[];
  /** The names of those that run. */
  chosen: string[];
  /** For each that was named and gives way to an outside plugin of another name. */
  warnings: string[];
}

/** An outside plugin may be older than the built-in one with its name or kind, so it wins. */
export async function chooseOptionalPlugins(request: Request): Promise<OptionalChoice> {
  const { names, outside, extended, isUnaskedKnown } = request;
  const known = OPTIONAL_OUTLINES.filter(({ name }) => !outside.some((plugin) => plugin.name === name));
  const running = outside.filter(({ name }) => names?.includes(name) ?? true);
  // A plugin that brings the CRD as a companion leaves the reconciling to another, so it yields to a name.
  const kindsOf = ({ resource, companions = [] }: AnyPlugin): string[] =>
    [resource, ...(names ? [] : companions.map(({ kind }) => kind).filter(isResource))].map(
      qualifiedPluralOf,
    );
  const rivalOf = ({ resource }: PluginOutline): AnyPlugin | undefined =>
    running.find((plugin) => kindsOf(plugin).includes(qualifiedPluralOf(resource)));

  const wanted = known.filter(({ name }) => names?.includes(name) ?? isUnaskedKnown);
  const chosen = wanted.filter((outline) => !rivalOf(outline));
  const idle = known.filter((outline) => extended.includes(outline.name) && !chosen.includes(outline));
  return {
    known,
    loaded: await loadOptionalPlugins([...chosen, ...idle]),
    chosen: chosen.map(({ name }) => name),
    warnings: (names ? wanted : []).flatMap((outline) => {
      const [rival, kind] = [rivalOf(outline), qualifiedPluralOf(outline.resource)];
      return rival
        ? `the built-in plugin ${outline.name} does not run, since the outside plugin ${rival.name} has ${kind}`
        : [];
    }),
  };
}
