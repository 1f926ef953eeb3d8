import { globSync } from 'node:fs';
import { join } from 'node:path';
import { holdsPods, podSetNameOf, podsIn } from '@coxswain/sdk/internal';
import { expect } from 'chai';
import { builtInPlugins, loadPlugins } from '../src/plugins.ts';
import { rendered, ROOT } from './support/scratch.ts';

const EXAMPLES = globSync('examples/{jobset,mpijob,trainjob,pathwaysjob}/*.yaml', { cwd: ROOT });
const OUTSIDE = {
  'examples/plugins/evaluation/example.yaml': 'examples/plugins/evaluation',
  'examples/plugins/inference/example.yaml': 'examples/plugins/inference',
  'packages/cli/template/example.yaml': 'packages/cli/template/src/index.ts',
};

/** Renders a file, and notes what its workload's plugin declares when it is asked for children. */
async function declaredAndRendered(file) {
  const outside = OUTSIDE[file] ? await loadPlugins([join(ROOT, OUTSIDE[file])]) : [];
  const asked = [];
  const plugins = [...builtInPlugins, ...outside].map((plugin) => ({
    ...plugin,
    children(workload, observed) {
      const described = [...plugin.children(workload, observed)];
      asked.push({ workload, described, sets: [...plugin.podSets(workload, observed)] });
      return described;
    },
  }));
  const { children, remarks } = await rendered([join(ROOT, file)], { plugins });
  expect(remarks.filter((remark) => remark.includes(' error: '))).to.eql([]);
  return { ...asked[0], children };
}

/** The pods that Kubernetes first makes for a child, with the labels that it adds. */
function podsOf(child) {
  const { kind, metadata, spec } = child;
  const numbered = (length, label) =>
    Array.from({ length }, (_, index) => ({
      owner: metadata.name,
      labels: { ...spec.template.metadata?.labels, ...(label && { [label]: String(index) }) },
      spec: spec.template.spec,
    }));
  if (kind === 'Pod') return [{ owner: metadata.name, labels: metadata.labels, spec }];
  if (kind === 'StatefulSet') return numbered(spec.replicas, 'apps.kubernetes.io/pod-index');
  if (kind !== 'Job') return [];
  const label = spec.completionMode === 'Indexed' && 'batch.kubernetes.io/job-completion-index';
  return numbered(Math.min(spec.parallelism ?? 1, spec.completions ?? Infinity), label);
}

/** By what the pod itself shows, and not by what the plugin says of it. */
function setNameOf({ owner, labels }, sets) {
  return (
    labels['jobset.sigs.k8s.io/replicatedjob-name'] ??
    labels['training.kubeflow.org/job-role'] ??
    (sets.length === 1 ? sets[0].name : owner.split('-').at(-1))
  );
}

const containersOf = ({ initContainers = [], containers }) =>
  [initContainers, containers].map((list) =>
    list.map(({ name, image, resources, restartPolicy }) =>
      JSON.parse(JSON.stringify({ name, image, resources, restartPolicy })),
    ),
  );

function expectRanks(pods, { name, count, indexLabel, groups }, first) {
  const size = count / (groups?.count ?? 1);
  const ranks = pods.map(({ labels }) => `${groups ? labels[groups.label] : 0}/${labels[indexLabel]}`);
  const expected = pods.map((_, rank) => `${Math.floor(rank / size)}/${first + (rank % size)}`);
  expect(ranks, `the ranks of ${name}`).to.have.members(expected);
}

describe('the pod sets of an example', () => {
  it('are declared by every built-in plugin, and tried for each', () => {
    expect(new Set(EXAMPLES.map((file) => file.split('/')[1]))).to.eql(
      new Set(builtInPlugins.filter(({ podSets }) => podSets).map(({ name }) => name)),
    );
  });

  for (const file of [...EXAMPLES, ...Object.keys(OUTSIDE)]) {
    it(`agree with the children of ${file}`, async () => {
      const { workload, sets, described, children } = await declaredAndRendered(file);
      const names = sets.map(({ name }) => name);
      const bySet = Map.groupBy(children.flatMap(podsOf), (pod) => setNameOf(pod, sets));
      expect([...bySet.keys()]).to.have.members(names);

      for (const set of sets) {
        const pods = bySet.get(set.name);
        expect(pods, set.name).to.have.length(set.count);
        for (const { spec } of pods) expect(containersOf(spec)).to.eql(containersOf(set.template.spec));
        const first = workload.spec.runLauncherAsWorker && set.name === 'worker' ? 1 : 0;
        if (set.indexLabel) expectRanks(pods, set, first);
      }

      const found = described
        .filter(({ kind }) => holdsPods(kind))
        .flatMap((child) => {
          const made = children.find(
            ({ kind, metadata }) => kind === child.kind.kind && metadata.name === child.name,
          );
          const byCore = podsIn(child.kind, made).map(({ template }) => podSetNameOf(child, template, names));
          for (const pod of podsOf(made)) expect(byCore, child.name).to.eql([setNameOf(pod, sets)]);
          return byCore;
        });
      expect([...new Set(found)], 'the sets that the core finds').to.have.members(names);
    });
  }
});
