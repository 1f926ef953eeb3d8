import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clone } from '@coxswain/sdk';
import { sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import * as fc from 'fast-check';
import { strategicMerge } from '../../src/build/strategic-merge.ts';

// No value here is empty, because an empty one changes nothing in a runtime patch and does in kubectl.
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const word = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f');
const list = (item) => fc.array(item, { minLength: 1, maxLength: 3 });
const textMap = fc.dictionary(word, word, { minKeys: 1, maxKeys: 3 });
const keyed = (key, fields = {}) =>
  fc.uniqueArray(fc.record({ [key]: word, ...fields }, { requiredKeys: [key] }), {
    selector: (item) => item[key],
    minLength: 1,
    maxLength: 5,
  });

const containers = keyed('name', {
  env: keyed('name', { value: word, valueFrom: some({ secretKeyRef: some({ name: word, key: word }) }) }),
  volumeMounts: keyed('mountPath', { name: word, subPath: word, readOnly: fc.constant(true) }),
  securityContext: some({
    privileged: fc.boolean(),
    capabilities: some({ add: list(word), drop: list(word) }),
  }),
});
const terms = list(fc.record({ matchExpressions: list(fc.record({ key: word, operator: word })) }));
const metadata = some({ labels: textMap, annotations: textMap });
const pod = some({
  containers,
  initContainers: containers,
  volumes: keyed('name', {
    emptyDir: some({ medium: word }),
    secret: some({ secretName: word, items: list(fc.record({ key: word, path: word })) }),
  }),
  imagePullSecrets: keyed('name'),
  schedulingGates: keyed('name'),
  tolerations: list(some({ key: word, value: word })),
  nodeSelector: textMap,
  affinity: some({
    nodeAffinity: some({
      requiredDuringSchedulingIgnoredDuringExecution: fc.record({ nodeSelectorTerms: terms }),
    }),
    podAffinity: some({
      requiredDuringSchedulingIgnoredDuringExecution: list(fc.record({ topologyKey: word })),
    }),
  }),
  securityContext: some({ runAsUser: fc.nat(2), sysctls: keyed('name', { value: word }) }),
  serviceAccountName: word,
  terminationGracePeriodSeconds: fc.nat(2),
});
const jobTemplate = fc.record({
  metadata: some({ labels: textMap, finalizers: fc.uniqueArray(word, { minLength: 1, maxLength: 3 }) }),
  spec: fc.record({ template: fc.record({ metadata, spec: pod }) }),
});

const sample = async (seed, numRuns) => clone(await fc.sample(jobTemplate, { seed, numRuns }));

describe('the merge of a runtime patch', () => {
  let directory;
  before(async () => (directory = await mkdtemp(join(tmpdir(), 'merge-'))));
  after(() => rm(directory, { recursive: true }));

  it('merges patches as kubectl does, for 1,000 random pairs of Job template and patch', async () => {
    const cluster = await sharedCluster();
    const jobs = (await sample(1, 40)).map((template, index) => {
      return {
        apiVersion: 'batch/v1',
        kind: 'Job',
        ...template,
        metadata: { name: `j${index}`, ...template.metadata },
      };
    });
    const file = join(directory, 'jobs.json');
    await writeFile(file, JSON.stringify({ apiVersion: 'v1', kind: 'List', items: jobs }));

    for (const patch of await sample(2, 25)) {
      const flags = ['--local', '--type=strategic', `--filename=${file}`, '--output=jsonpath={@}{"\\n"}'];
      const output = await cluster.kubectl('patch', ...flags, `--patch=${JSON.stringify(patch)}`);
      const expected = output
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      expect(expected).to.have.length(jobs.length);
      for (const [index, job] of jobs.entries()) {
        expect(strategicMerge(job, patch), JSON.stringify({ job, patch })).to.eql(expected[index]);
      }
    }
  });
});
