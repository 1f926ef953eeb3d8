import type { Landmarks, Step } from './landmarks.ts';
import { isIdentifier, quoted } from './source-text.ts';

/** An expression for the list of what lies at the end of `way`, starting from the expression `from`. */
function listAt(from: string, mayBeAbsent: boolean, way: readonly Step[]): string {
  const [step, ...rest] = way;
  if (!step) return `[${from}]`;
  const { through, shape } = step;
  const mayBeNull = shape.schema.nullable === true;
  if (typeof through === 'object') {
    const { name, isRequired } = through;
    const access = isIdentifier(name)
      ? `${mayBeAbsent ? '?' : ''}.${name}`
      : `${mayBeAbsent ? '?.' : ''}[${quoted(name)}]`;
    return listAt(from + access, mayBeAbsent || mayBeNull || !isRequired, rest);
  }
  // Even a required one is missing from a workload that has no spec.
  const items = through === 'list' ? `(${from} ?? [])` : `Object.values(${from} ?? {})`;
  return rest.length > 0 ? `${items}.flatMap((item) => ${listAt('item', mayBeNull, rest)})` : items;
}

function templatesFunction(templates: Landmarks['templates']): string {
  const lines = templates.map((way) => {
    const list = listAt('spec', false, way);
    return `    ${list.startsWith('[') ? list.slice(1, -1) : `...${list}`},\n`;
  });
  return `
function templatesOf({ spec }: ObjectOf<typeof resource>): PodTemplateSpec[] {
  return [
${lines.join('')}  ].flatMap((template) => template ?? []);
}
`;
}

function suspension({ suspendField, templates }: Landmarks): string {
  if (!suspendField)
    return '  // No suspend field was found in the CRD. Without a `suspension` the kind always runs, and cannot be queued.';
  return templates.length > 0
    ? `  // The fields that a queue writes. Coxswain stops, moves and restarts the Jobs to match.
  suspension: { field: ${quoted(suspendField)}, podTemplates: templatesOf },`
    : `  // TODO: add \`podTemplates\`, the templates into which a queue writes its placement.
  suspension: { field: ${quoted(suspendField)} },`;
}

const JOB_CHILDREN = `  // What should exist, as if the workload ran.
  // TODO: this runs one pod from each template. Add what the rest of the spec asks for, such as replicas.
  children: (workload) =>
    templatesOf(workload).map(({ metadata, spec }, index) =>
      child(jobs, {
        name: \`\${workload.metadata.name}-\${index}\`,
        build: () => ({ spec: { template: { metadata, spec: spec && { restartPolicy: 'Never', ...spec } } } }),
      }),
    ),`;

const NO_CHILDREN = `  // What should exist, as if the workload ran.
  // TODO: the CRD has no whole pod template. Give child(jobs, { name, build }) for each Job that the spec asks for.
  children: () => [],`;

const JOB_STATUS = `  // What is true now. A true Succeeded or Failed ends the workload for good.
  // TODO: fill in the rest of the status, and use the condition types that the kind's users wait for.
  status(workload, observed) {
    const count = (type: string) =>
      observed.children(jobs).filter((job) => isConditionTrue(job.status?.conditions, type)).length;
    const failed = count('Failed') > 0;
    const succeeded = !failed && count('Complete') >= Math.max(templatesOf(workload).length, 1);
    const outcomes = [
      { type: 'Succeeded', status: succeeded, reason: 'JobsSucceeded', message: 'Every Job succeeded.' },
      { type: 'Failed', status: failed, reason: 'JobFailed', message: 'A Job failed.' },
    ];
    return { conditions: withConditions(workload.status?.conditions ?? [], outcomes, observed.now) };
  },`;

const NO_STATUS = `  // What is true now.
  // TODO: derive it from observed.children(jobs). A true Succeeded or Failed condition, or \`isFinished\`, ends the workload.
  status: () => ({}),`;

/** The text of `src/index.ts` for a CRD that is a workload. `name` is given if it is not the default. */
export function pluginSourceOf(landmarks: Landmarks, name: string | undefined): string {
  const hasJobs = landmarks.templates.length > 0;
  const hasStatus = hasJobs && landmarks.hasConditions;
  const imports = [
    hasJobs && 'child',
    'definePlugin',
    hasStatus && 'isConditionTrue',
    'jobs',
    hasStatus && 'withConditions',
  ];
  return `import { ${imports.filter(Boolean).join(', ')} } from '@coxswain/sdk';
${hasJobs ? "import type { ObjectOf, PodTemplateSpec } from '@coxswain/sdk';\n" : ''}import { resource } from './resource.ts';
${hasJobs ? templatesFunction(landmarks.templates) : ''}
export default definePlugin({
  resource,${name ? `\n  name: ${quoted(name)},` : ''}
  owns: [jobs],
${suspension(landmarks)}

${hasJobs ? JOB_CHILDREN : NO_CHILDREN}

${hasStatus ? JOB_STATUS : NO_STATUS}
});
`;
}

/** The template's `src/index.ts`, which then also brings the CRD and may read its objects. */
export function withCompanion(source: string): string {
  return source
    .replace(
      "import { withConditions, type Job } from '@coxswain/sdk';",
      `import { defineLookup, withConditions, type Job } from '@coxswain/sdk';
import { resource as companion } from './resource.ts';

// TODO: read one in \`children\` or \`status\`, with observed.get(lookup, name).
const lookup = defineLookup({ kind: companion });`,
    )
    .replace('  owns: [jobs],\n', '$&  companions: [{ kind: companion }],\n  reads: [lookup],\n');
}
