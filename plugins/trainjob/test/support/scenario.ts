import { jobSets } from '@coxswain/plugin-jobset';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { trainingRuntimes, trainJobs } from '../../src/index.ts';
import { runtime } from './fixtures.ts';

/** A namespace of its own, with the TrainingRuntime `base` and the TrainJob `tj` once they are submitted. */
export class Scenario {
  constructor(cluster, namespace) {
    Object.assign(this, { cluster, namespace, client: cluster.client, nodes: cluster.nodes });
  }

  static async start() {
    const cluster = await sharedCluster();
    return new Scenario(cluster, await cluster.createNamespace('trainjob'));
  }

  create(kind, { metadata, ...rest }) {
    return this.client.create(kind, { ...rest, metadata: { ...metadata, namespace: this.namespace } });
  }

  addRuntime(options) {
    return this.create(
      trainingRuntimes,
      runtime({ kind: 'TrainingRuntime', mlPolicy: { torch: {} }, ...options }),
    );
  }

  addTrainJob(spec, name = 'tj') {
    const runtimeRef = { kind: 'TrainingRuntime', name: 'base' };
    return this.create(trainJobs, { metadata: { name }, spec: { runtimeRef, ...spec } });
  }

  async submit(spec?, runtimeOptions?) {
    await this.addRuntime(runtimeOptions);
    return this.addTrainJob(spec);
  }

  get(kind, name = 'tj') {
    return this.client.get(kind, { namespace: this.namespace, name });
  }

  patch(kind, name, body, options?) {
    return this.client.patch(kind, { namespace: this.namespace, name }, { type: 'merge', body }, options);
  }

  edit(spec) {
    return this.patch(trainJobs, 'tj', { spec });
  }

  async remove(kind, name = 'tj') {
    const { metadata } = await this.until(kind, name);
    await this.client.delete(kind, metadata, { propagation: 'Background' });
    return metadata.uid;
  }

  /** Waits until the object exists and `check` neither throws nor returns false. */
  until(kind, name = 'tj', check?) {
    return eventually(async () => {
      const object = await this.get(kind, name);
      expect(object, `${kind.kind} ${name}`).to.be.an('object');
      expect(check?.(object), `${check} of ${JSON.stringify(object)}`).not.to.equal(false);
      return object;
    });
  }

  jobSet(check?) {
    return this.until(jobSets, 'tj', check);
  }

  /** Waits for exactly these conditions, each written as `Type=Status Reason`. */
  conditions(...expected) {
    return this.until(trainJobs, 'tj', ({ status }) => {
      expect((status?.conditions ?? []).map((each) => `${each.type}=${each.status} ${each.reason}`)).to.eql(
        expected,
      );
    });
  }

  counts(expected) {
    return this.until(trainJobs, 'tj', ({ status }) => expect(status.jobsStatus[0]).to.include(expected));
  }

  running(count) {
    return this.nodes.running(this.namespace, count);
  }

  warning(trainJob, text) {
    return eventually(
      async () =>
        (await this.cluster.events(trainJob)).find(({ message }) => message.includes(text)) ?? false,
    );
  }

  writes(filter = {}) {
    return this.cluster.writes({ namespace: this.namespace, ...filter });
  }

  kubectl(...args) {
    return this.cluster.kubectl(`--namespace=${this.namespace}`, ...args);
  }
}

/** Runs an operator for the enclosing suite. The result's `current` is that operator. */
export function useOperator(options) {
  const handle = {
    start: async () => (handle.current = await (await sharedCluster()).startOperator(options)),
    stop: () => handle.current.stop(),
  };
  before(handle.start);
  after(handle.stop);
  return handle;
}

export async function expectRefusal(request, code, text) {
  const error = await request.then(
    () => expect.fail(`accepted, despite ${text}`),
    (refusal) => refusal,
  );
  expect(error.message).to.contain(text);
  expect(error.code, error.message).to.equal(code);
}
