import { jobs } from '@coxswain/sdk';
import { expect } from 'chai';
import { NamespaceSweeps } from '../../src/controller/namespace-sweeps.ts';
import { fleets } from '../support/fleet.ts';

const childIn = (namespace, uid = namespace) => ({
  metadata: {
    namespace,
    name: `job-of-${namespace}`,
    ownerReferences: [{ kind: 'Fleet', uid, controller: true }],
  },
});

/** Namespaces `a` and `b` have a workload each, with an unlabelled Job. `pagesOfAll` answers the list of all. */
function sweeping(pagesOfAll) {
  const [listed, timers] = [[], []];
  const client = {
    pages(_kind, { namespace }) {
      listed.push(namespace ?? 'all');
      return namespace ? [[childIn(namespace)]] : pagesOfAll;
    },
  };
  const clock = { after: (_ms, callback) => (timers.push(callback), () => {}) };
  const caches = { all: [{ kind: jobs, informer: {} }] };
  const sweeps = new NamespaceSweeps({ client, caches, clock, resource: fleets });
  sweeps.sweepAll(new Set(['a', 'b']), new AbortController().signal);
  const take = async (namespace) => {
    sweeps.require(namespace);
    return (await sweeps.take({ metadata: { namespace, uid: namespace } })).map(({ name }) => name);
  };
  const takeBoth = async () => {
    expect(await Promise.all([take('a'), take('b')])).to.eql([['job-of-a'], ['job-of-b']]);
    return listed;
  };
  return { sweeps, takeBoth, losePatience: () => timers.forEach((callback) => callback()) };
}

describe('the search for children without our label', () => {
  const page = [childIn('a'), childIn('b'), childIn('elsewhere', 'a')];

  it('lists all namespaces at once, and believes no owner reference across them', async () => {
    expect(await sweeping([page]).takeBoth()).to.eql(['all']);
  });

  it('lists a namespace again once another operator may have worked there', async () => {
    const { sweeps, takeBoth } = sweeping([page]);
    sweeps.invalidate('b');
    expect(await takeBoth()).to.eql(['all', 'b']);
  });

  it('lists each namespace when all of them take more requests than that', async () => {
    expect(await sweeping([[], [], page]).takeBoth()).to.eql(['all', 'a', 'b']);
  });

  it('lists each namespace when the list of all fails', async () => {
    expect(await sweeping([Promise.reject(new Error('forbidden'))]).takeBoth()).to.eql(['all', 'a', 'b']);
  });

  it('lists a namespace at once for a stop', async () => {
    const { sweeps, takeBoth } = sweeping([new Promise(() => {})]);
    sweeps.hurry();
    expect(await takeBoth()).to.eql(['all', 'a', 'b']);
  });

  it('lists a namespace whose workload has waited too long, while what can wait still does', async () => {
    const slow = Promise.withResolvers();
    const { sweeps, takeBoth, losePatience } = sweeping([slow.promise]);
    let isDone = false;
    const done = new Promise((resolve) => sweeps.afterSweepOfAll(() => resolve((isDone = true))));
    losePatience();
    expect(await takeBoth()).to.eql(['all', 'a', 'b']);
    expect(isDone).to.equal(false);
    slow.resolve(page);
    await done;
  });
});
