import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import { pytorchjob } from '../../src/index.ts';
import { EARLIER, exited, pending, podsOf, running, stored, torch } from '../support/objects.ts';
import { withPolicy } from '../support/table.ts';

describe('the end of a job', () => {
  const pods = podsOf({ 'master-0': exited(1), 'worker-0': running, 'worker-1': pending });
  const services = ['master-0', 'worker-0', 'worker-1'].map((name) => stored('v1', 'Service', `net-${name}`));
  const live = ['net-worker-0', 'net-worker-1'];
  const cases: [object, string[]][] = [
    [{}, []],
    [{ cleanPodPolicy: 'Running' }, live],
    [{ cleanPodPolicy: 'All' }, ['net-master-0', ...live]],
    [{ suspend: true }, live],
  ];
  for (const [policy, expected] of cases) {
    it(`deletes ${expected.length} pods and their Services under ${JSON.stringify(policy)}`, () => {
      const job = withPolicy(torch(), policy);
      const observed = observe(pytorchjob, job, { children: [...pods, ...services] });
      const deleted = (all) =>
        all
          .filter((each) => pytorchjob.cleanup(job, each, observed) === 'delete')
          .map(({ metadata }) => metadata.name);
      expect([deleted(pods), deleted(services)]).to.eql([expected, expected]);
      expect(
        deleted([stored('v1', 'PodGroup', 'group'), stored('v1', 'HorizontalPodAutoscaler', 'net')]),
      ).to.eql(['group']);
    });
  }

  it('starts its time to live, unless it is suspended or managed elsewhere', () => {
    const ended = {
      ...withPolicy(torch(), { ttlSecondsAfterFinished: 60 }),
      status: { completionTime: EARLIER },
    };
    expect(pytorchjob.expiresAt(ended)).to.eql(new Date('2030-01-01T00:01:00Z'));
    const others = [
      { ...ended, status: {} },
      withPolicy(ended, { ttlSecondsAfterFinished: undefined }),
      withPolicy(ended, { suspend: true }),
      withPolicy(ended, { managedBy: 'kueue.x-k8s.io/multikueue' }),
    ];
    for (const job of others) expect(pytorchjob.expiresAt(job)).to.equal(undefined);
  });
});
