import type { Landmarks } from './landmarks.ts';
import { quoted } from './source-text.ts';

const JOB_TEST = `  it('gets a Job for each pod template', () => {
    const children = renderChildren(plugin, workload);
    expect(children.map(({ kind }) => kind)).to.include('Job');
    expect(children).to.have.nested.property('[0].spec.template.spec.containers[0].image', 'busybox:1.37');
  });`;

const STATUS_TEST = `  for (const [ofJobs, outcome] of [
    ['Suspended', []],
    ['Complete', ['Succeeded']],
    ['Failed', ['Failed']],
  ] as const) {
    it(\`is \${outcome[0] ?? 'unfinished'} when its Jobs are \${ofJobs}\`, () => {
      const children = renderChildren(plugin, workload).map((job) => ({
        ...job,
        metadata: { ...workload.metadata, ...job.metadata },
        status: { conditions: [{ type: ofJobs, status: 'True' }] },
      }));
      const status = plugin.status(workload, observe(plugin, workload, { children }));
      expect(status.conditions?.map(({ type }) => type)).to.deep.equal(outcome);
    });
  }`;

const pending = (what: string): string => `  it(${quoted(`TODO: ${what}`)});`;

/** The text of `test/plugin.test.ts`. What the plugin does not do yet is a pending test. */
export function tableSourceOf(kind: string, { templates, hasConditions }: Landmarks): string {
  const hasJobs = templates.length > 0;
  const tests = [
    `  it('is the kind of its example', () => {
    expect([apiVersionOf(plugin.resource), plugin.resource.kind]).to.deep.equal([workload.apiVersion, workload.kind]);
  });`,
    hasJobs ? JOB_TEST : pending('write `children`, and check what renderChildren(plugin, workload) gives'),
    hasJobs && hasConditions
      ? STATUS_TEST
      : pending('write `status`, and check it with observe(plugin, workload, { children })'),
  ];
  return `import { readFileSync } from 'node:fs';
import { apiVersionOf } from '@coxswain/sdk';
import { observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import plugin from '../src/index.ts';

const example = parse(readFileSync(new URL('../example.yaml', import.meta.url), 'utf8'));
const workload = { ...example, metadata: { name: 'test', namespace: 'default', uid: '1' } };

describe(${quoted(kind)}, () => {
${tests.join('\n\n')}
});
`;
}

/** What the plugin still lacks for the conformance suite. */
function gapsOf({ templates, suspendField, hasConditions, requiredInStatus }: Landmarks): string[] {
  const hasJobs = templates.length > 0;
  return [
    hasJobs ? [] : 'write `children`',
    hasJobs && hasConditions ? [] : 'write `status`',
    requiredInStatus.length === 0 ? [] : `have \`status\` give the required ${requiredInStatus.join(', ')}`,
    suspendField && hasJobs ? [] : 'declare `suspension`, with its `podTemplates`',
  ].flat();
}

/** The template's `test/conformance.test.ts`, which waits until the plugin could pass it. */
export function conformanceSourceOf(source: string, landmarks: Landmarks): string {
  const gaps = gapsOf(landmarks);
  if (gaps.length === 0) return source;
  const reminder = pending(`${gaps.join('; ')}; then set isReady in test/conformance.test.ts`).trim();
  return source.replace(
    /^conformance\(.*/m,
    (call) => `const isReady = false;\n\nif (isReady) ${call}\nelse ${reminder}`,
  );
}
