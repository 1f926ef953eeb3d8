import { observe } from '@coxswain/testkit';
import { expect } from 'chai';
import { pytorchjob, tfjob } from '../../src/index.ts';
import { jobOf, stored, torch } from '../support/objects.ts';
import { made } from '../support/table.ts';

const T = 'training.kubeflow.org/';
const identity = { [`${T}job-name`]: 'net', [`${T}operator-name`]: 'pytorchjob-controller' };

describe('the children of a job', () => {
  it('are a Service and a pod for each replica', () => {
    const names = ['net-master-0', 'net-worker-0', 'net-worker-1'];
    expect(Object.keys(made(torch()))).to.eql(
      ['Service', 'Pod'].flatMap((kind) => names.map((name) => `${kind}/${name}`)),
    );
  });

  it("take the template's metadata, under our labels, and none of the job's", () => {
    const metadata = {
      labels: { team: 'a', [`${T}replica-index`]: '9' },
      annotations: { note: 'b' },
      finalizers: ['example.com/logs'],
    };
    const job = torch(
      { Master: 1, Worker: { metadata } },
      { labels: { own: 'x' }, annotations: { own: 'y' } },
    );
    const { 'Pod/net-worker-0': pod, 'Service/net-worker-0': service } = made(job);
    const selector = { ...identity, [`${T}replica-type`]: 'worker', [`${T}replica-index`]: '0' };
    expect(pod.metadata.labels)
      .to.include({ ...selector, team: 'a' })
      .and.not.have.any.keys('own', `${T}job-role`);
    expect(pod.metadata.annotations).to.include({ note: 'b' }).and.not.have.property('own');
    expect(pod.metadata.finalizers).to.eql(['example.com/logs']);
    expect(service.spec).to.deep.include({ clusterIP: 'None', selector });
    expect(service.metadata).not.to.have.property('finalizers');
  });

  const masters: [object, string[]][] = [
    [torch(), ['master-0']],
    [torch({ Worker: 2 }), ['worker-0']],
    [jobOf('tfjob', { Chief: 1, Worker: 1 }), ['chief-0']],
    [jobOf('tfjob', { PS: 1, Worker: 2 }), ['worker-0']],
    [jobOf('paddlejob', { Worker: 2 }), []],
    [jobOf('paddlejob', { Master: 2, Worker: 1 }), ['master-0', 'master-1']],
    [jobOf('jaxjob', { Worker: 2 }), ['worker-0']],
  ];
  for (const [job, expected] of masters) {
    it(`have the master's label on ${expected.join(' and ') || 'no pod'} of a ${job.kind}`, () => {
      const labelled = Object.entries(made(job)).filter(([, child]) => child.metadata.labels[`${T}job-role`]);
      expect(labelled.map(([key]) => key)).to.eql(expected.map((replica) => `Pod/net-${replica}`));
    });
  }

  for (const [given, expected] of [
    [undefined, 'OnFailure'],
    ['ExitCode', 'Never'],
    ['Never', 'Never'],
  ]) {
    it(`restart by ${expected} under the policy ${given}, whatever the template says`, () => {
      const job = torch({ Worker: { restartPolicy: given, pod: { restartPolicy: 'Always' } } });
      expect(made(job)['Pod/net-worker-0'].spec.restartPolicy).to.equal(expected);
    });
  }

  const ports: [string, object[], object][] = [
    ['the default', [], { 'pytorchjob-port': 23456 }],
    ["the user's choice", [{ name: 'pytorchjob-port', containerPort: 1 }], { 'pytorchjob-port': 1 }],
    ['an unnamed one', [{ containerPort: 80 }], { 'container-port-80': 80, 'pytorchjob-port': 23456 }],
    ['a number that comes twice', [{ containerPort: 23456 }], { 'pytorchjob-port': 23456 }],
  ];
  for (const [title, given, expected] of ports) {
    it(`list ${title} among the ports of a Service`, () => {
      const service = made(torch({ Worker: { main: { ports: given } } }))['Service/net-worker-0'];
      expect(service.spec.ports.map(({ name, port }) => [name, port])).to.eql(Object.entries(expected));
    });
  }

  it('have one main container, however many bear its name', () => {
    const main = { name: 'tensorflow', image: 'a' };
    const job = jobOf('tfjob', { Worker: { replicas: 2, pod: { containers: [main, main] } } });
    const [first, second] = made(job)['Pod/net-worker-0'].spec.containers;
    expect(first).to.include.keys('env', 'ports');
    expect(second).to.eql(main);
  });

  it("have pod sets in Kueue's order", () => {
    const job = jobOf('tfjob', { Evaluator: 1, Worker: 3, PS: 2, Chief: 1 });
    const sets = [...tfjob.podSets(job, observe(tfjob, job))];
    expect(sets.map(({ name, count }) => `${name} ${count}`)).to.eql([
      'chief 1',
      'ps 2',
      'worker 3',
      'evaluator 1',
    ]);
    expect(sets[0].indexLabel).to.equal(`${T}replica-index`);
  });

  const candidates: [string, string, object, boolean][] = [
    ['Pod', 'net-worker-7', identity, true],
    ['Service', 'net-master-0', identity, true],
    ['Pod', 'net-worker-7', {}, false],
    ['Service', 'net-tensorboard', identity, false],
    ['Pod', 'net-worker-07', identity, false],
    ['HorizontalPodAutoscaler', 'net', {}, true],
    ['HorizontalPodAutoscaler', 'mine', {}, false],
  ];
  for (const [kind, name, labels, expected] of candidates) {
    it(`${expected ? 'include' : 'leave out'} an unmarked ${kind} ${name} with ${Object.keys(labels).length} labels`, () => {
      expect(pytorchjob.recognizes(torch(), stored('v1', kind, name, { labels }))).to.equal(expected);
    });
  }
});
