import { expect } from 'chai';
import { statefulSets } from '../src/scaled-kinds.ts';

/** Each pod is its revision, with `!` if it is not ready. The controller's last good revision is `old`. */
function setWith(pods, spec = {}) {
  const count = (revision) => pods.filter((pod) => pod.startsWith(revision)).length;
  const ready = pods.filter((pod) => !pod.endsWith('!')).length;
  return {
    spec: { replicas: pods.length, updateStrategy: { rollingUpdate: { partition: 0 } }, ...spec },
    status: {
      ...{ replicas: pods.length, readyReplicas: ready, availableReplicas: ready },
      ...{ currentRevision: 'old', currentReplicas: count('old') },
      ...{ updateRevision: 'new', updatedReplicas: count('new') },
    },
  };
}

describe('a StatefulSet', () => {
  const parallel = { podManagementPolicy: 'Parallel' };
  const partitioned = { updateStrategy: { rollingUpdate: { partition: 1 } } };
  const onDelete = { updateStrategy: { type: 'OnDelete' } };

  for (const [what, pods, spec, stuck, isStopped = false] of [
    ['the pod of an edit that was given up', ['old', 'bad!'], {}, [1]],
    ['a broken pod that keeps the roll from beginning', ['old!', 'old'], {}, [0]],
    ['the old pods of a group that is down', ['old!', 'old!', 'new!'], parallel, [0, 1]],
    ['unready pods that block a stop', ['new!', 'new!', 'new'], { replicas: 0 }, [0, 1]],
    ['every ordered pod in a suspend', ['new', 'new'], { replicas: 0 }, [0, 1], true],
    ['no parallel pod in a suspend', ['new', 'new'], { ...parallel, replicas: 0 }, [], true],
    ['no good pod while the first is being replaced', ['old!', 'old'], { replicas: 3 }, []],
    ['no lone unready pod in a stop', ['new!', 'new'], { replicas: 0 }, []],
    ['no pod in a parallel stop', ['new!', 'new!'], { ...parallel, replicas: 0 }, []],
    ['no pod that has the newest template', ['old', 'new!'], {}, []],
    ['no good pod that may recover while others serve', ['old', 'old!', 'new!'], {}, []],
    ['no pod below the partition', ['old!', 'old!'], partitioned, [1]],
    [
      'no pod that would come back as it was',
      ['old!', 'old!'],
      { updateStrategy: { type: 'RollingUpdate' } },
      [1],
    ],
    ['no pod that its owner replaces by hand', ['old!', 'old!'], onDelete, []],
  ]) {
    it(`is stuck on ${what}`, () => {
      const listed = pods.map((pod, index) => ({
        metadata: { name: `set-${index}`, labels: { 'controller-revision-hash': pod.slice(0, 3) } },
        status: { conditions: [{ type: 'Ready', status: pod.endsWith('!') ? 'False' : 'True' }] },
      }));
      const found = statefulSets.lifecycle.stuckPods.find(setWith(pods, spec), () => listed, isStopped);
      expect(found.map((pod) => listed.indexOf(pod))).to.eql(stuck);
    });
  }

  it('has rolled out once it is ready and has updated what its strategy lets it', () => {
    const sets = [
      setWith(['new', 'new']),
      setWith(['old', 'new'], partitioned),
      setWith(['old', 'old'], onDelete),
      setWith(['old', 'new']),
      setWith(['new!', 'new']),
    ];
    expect(sets.map(statefulSets.lifecycle.isRolledOut)).to.eql([true, true, true, false, false]);
  });
});
