import { checkDeclaration } from '@coxswain/core/internal';
import { definePlugin, qualifiedPluralOf } from '@coxswain/sdk';
import type { Resource, Workload } from '@coxswain/sdk';
import { builtInPlugins } from '../../plugins.ts';
import { fillerFor, fillerOf } from '../placeholders.ts';
import type { NewKind } from '../placeholders.ts';
import { readTemplate } from '../scaffold.ts';
import type { Files } from '../scaffold.ts';
import { chooseCrd } from './choose.ts';
import type { ChosenCrd, CrdChoice } from './choose.ts';
import { landmarksOf } from './landmarks.ts';
import { pluginSourceOf, withCompanion } from './plugin-source.ts';
import { resourceSourceOf } from './resource-source.ts';
import { sampleSourceOf } from './sample.ts';
import { fieldNamed } from './shape.ts';
import { conformanceSourceOf, tableSourceOf } from './test-sources.ts';

export interface FromCrd extends CrdChoice {
  /** `Kind.group` of a new workload kind, beside which the CRD is a companion. */
  workload?: string;
}

export interface PluginPackage {
  /** The workload kind. */
  kind: string;
  files: Files;
  /** What was decided for the user. The README has these too. */
  notes: string[];
}

const [INDEX, CONFORMANCE] = ['src/index.ts', 'test/conformance.test.ts'];

function edit(files: Files, file: string, change: (text: string) => string): void {
  files.set(file, change(files.get(file) ?? ''));
}

function whyNoWorkload({ resource, root }: ChosenCrd): string | undefined {
  if (resource.clusterScoped) return 'is cluster-scoped';
  if (!resource.status) return 'has no status subresource';
  const lacking = ['spec', 'status'].find((name) => {
    const schema = fieldNamed(root, name)?.shape.schema;
    return schema
      ? (schema.type ?? 'object') !== 'object'
      : !root.schema['x-kubernetes-preserve-unknown-fields'];
  });
  return lacking && `has no ${lacking} object in its schema`;
}

function workloadNamed(flag: string): NewKind {
  const [, kind, group] = /^([^.]*)\.(.*)$/s.exec(flag) ?? [];
  if (kind !== undefined && group !== undefined) return { kind, group };
  throw new Error(
    `--workload: ${JSON.stringify(flag)} cannot be used: give a kind and its group, such as Run.example.com`,
  );
}

async function asCompanion(crd: ChosenCrd, flag: string | undefined): Promise<PluginPackage> {
  const { kind } = crd.resource;
  const workload = workloadNamed(flag ?? `${kind.slice(0, 56)}Run.example.com`);
  if (workload.kind === kind && workload.group === crd.resource.group)
    throw new Error(`--workload: ${flag} is the CRD itself; name a new kind, or leave the flag out`);
  const files = await readTemplate(fillerFor(workload, { kind: '--workload', group: '--workload' }));
  edit(files, INDEX, withCompanion);
  const note =
    flag === undefined
      ? `${kind} ${whyNoWorkload(crd)}, so it cannot be a workload. It is a companion of the new kind ${workload.kind}, which is yours to fill in. --workload KIND.GROUP gives that another name.`
      : `${kind} is a companion of the new kind ${workload.kind}, which is yours to fill in.`;
  return { kind: workload.kind, files, notes: [note] };
}

async function asWorkload(crd: ChosenCrd): Promise<PluginPackage> {
  const resource = crd.resource as Resource<Workload>;
  const { kind } = resource;
  const usual = kind.toLowerCase();
  const name = builtInPlugins.some((plugin) => plugin.name === usual) ? `own-${usual}` : usual;
  checkDeclaration(definePlugin({ resource, name, owns: [], children: () => [], status: () => ({}) }));

  const landmarks = landmarksOf(crd.root);
  const files = await readTemplate(fillerOf({ ...resource, name }));
  files.set(INDEX, pluginSourceOf(landmarks, name === usual ? undefined : name));
  files.set('example.yaml', sampleSourceOf(crd, landmarks.templates[0]));
  files.set('test/plugin.test.ts', tableSourceOf(kind, landmarks));
  // Only its author knows which of a CRD's pods run at once, so it declares no pod sets.
  edit(files, 'README.md', (text) =>
    text.replace(/^## Queue it\n.*?(?=^## )/ms, '').replace(' which pods it asks a queue for,', ''),
  );
  edit(files, CONFORMANCE, (source) => conformanceSourceOf(source, landmarks));
  return { kind, files, notes: [] };
}

const ALONE = `# Runs this plugin alone. Add the built-in plugins that you want beside it.
apiVersion: config.coxswain.dev/v1alpha1
kind: Configuration
plugins: []
`;

/** Two plugins cannot bring one CRD, so a built-in one that has it must not run. Gives a note if there is one. */
function leaveOutRival({ resource }: ChosenCrd, files: Files): string[] {
  const wanted = qualifiedPluralOf(resource);
  const rival = builtInPlugins.find(({ resource: own, companions = [] }) =>
    [own, ...companions.map(({ kind }) => kind)].some((kind) => qualifiedPluralOf(kind) === wanted),
  );
  if (!rival) return [];
  files.set('coxswain.yaml', ALONE);
  // The demo always runs the built-in plugins.
  edit(files, 'README.md', (text) =>
    text.replace(/^coxswain demo .*\n/m, '').replaceAll('--plugin . ', '$&--config coxswain.yaml '),
  );
  return [
    `The built-in plugin ${rival.name} has ${wanted} too, so they cannot run together. --config coxswain.yaml leaves it out.`,
  ];
}

/** The files of a plugin package for an existing CRD. It writes nothing. */
export async function packageFromCrd(flags: FromCrd): Promise<PluginPackage & { warnings: string[] }> {
  const crd = await chooseCrd(flags);
  const isWorkload = flags.workload === undefined && !whyNoWorkload(crd);
  const { kind, files, ...made } = await (isWorkload ? asWorkload(crd) : asCompanion(crd, flags.workload));
  const notes = [...made.notes, ...leaveOutRival(crd, files)];

  files.set('src/crd.json', `${JSON.stringify(crd.resource.crd, null, 2)}\n`);
  files.set('src/resource.ts', resourceSourceOf(crd, isWorkload));
  const installer =
    flags.installedBy === 'owner'
      ? 'Its owner installs it, and no install of this plugin does.'
      : 'An install of this plugin holds it.';
  const section = `## The CRD

- \`src/crd.json\` is the CRD of ${crd.resource.kind}. ${installer}
- \`src/resource.ts\` has the types of its version ${crd.resource.version}.
- Each \`TODO\` in \`src/index.ts\` and in the tests marks something to fill in.
${notes.map((note) => `- ${note}\n`).join('')}
`;
  edit(files, 'README.md', (text) => text.replace('## Try it', (heading) => section + heading));
  return { kind, files, notes, warnings: crd.warnings };
}
