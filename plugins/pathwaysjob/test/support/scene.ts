import { jobSets } from '@coxswain/plugin-jobset';
import { eventually, sharedCluster } from '@coxswain/testkit';
import { expect } from 'chai';
import { pathwaysJobs } from '../../src/resource.ts';
import { manifest, program } from './fixtures.ts';

export const V4_SLICE = { accelerator: 'tpu-v4-podslice', topology: '2x2x2', vms: 2, chips: 4 };
/** The head and one slice of two VMs. */
export const POD_COUNT = 3;

/** One scenario's namespace, with one job in it. Its pods stay pending until it adds nodes. */
export class Scene {
  cluster;
  namespace;
  job;

  constructor(cluster, namespace) {
    this.cluster = cluster;
    this.namespace = namespace;
  }

  static async open() {
    const cluster = await sharedCluster();
    return new Scene(cluster, await cluster.createNamespace('pw'));
  }

  async submit({ metadata = {}, controller = {}, worker = {}, templateMetadata = undefined, ...spec } = {}) {
    const nodeSelector = { scene: this.namespace };
    const template = { metadata: templateMetadata, spec: { nodeSelector, containers: [program] } };
    this.job = await this.cluster.client.create(
      pathwaysJobs,
      manifest({
        metadata: { namespace: this.namespace, ...metadata },
        worker: { numSlices: 1, nodeSelector, ...worker },
        controller: { template, ...controller },
        ...spec,
      }),
    );
  }

  /** A node for the head and a node pool for each slice, whose nodes are too small for the head. */
  addNodes({ name = 'any', labels = {}, taints = [], slice = V4_SLICE, slices = 1 } = {}) {
    const prefix = `${this.namespace}-${name}`;
    const node = (suffix, pool, more = {}, capacity = {}) => ({
      name: `${prefix}-${suffix}`,
      labels: {
        scene: this.namespace,
        'cloud.google.com/gke-nodepool': `${prefix}-${pool}`,
        ...labels,
        ...more,
      },
      taints,
      capacity,
    });
    const tpuLabels = {
      'cloud.google.com/gke-tpu-accelerator': slice.accelerator,
      'cloud.google.com/gke-tpu-topology': slice.topology,
    };
    const tpuNodes = Array.from({ length: slices * slice.vms }, (_, index) =>
      node(index, index % slices, tpuLabels, { cpu: '4', 'google.com/tpu': String(slice.chips) }),
    );
    return this.cluster.nodes.add(node('cpu', 'cpu'), ...tpuNodes);
  }

  /** Submits a job and waits until it runs. Gives its pods. */
  async run(overrides = {}) {
    await this.addNodes();
    await this.submit(overrides);
    await this.reaches('Running');
    return this.pods(POD_COUNT);
  }

  get ref() {
    return { namespace: this.namespace, name: this.job?.metadata.name ?? 'train' };
  }

  get headPod() {
    return {
      namespace: this.namespace,
      labels: { 'jobset.sigs.k8s.io/replicatedjob-name': 'pathways-head' },
    };
  }

  read(kind = pathwaysJobs) {
    return this.cluster.client.get(kind, this.ref);
  }

  edit(body, kind = pathwaysJobs) {
    return this.cluster.client.patch(kind, this.ref, { type: 'merge', body });
  }

  /** Waits for the JobSet to exist and to pass `check`. */
  jobSet(check = (_jobSet) => undefined) {
    return eventually(async () => {
      const jobSet = await this.read(jobSets);
      expect(jobSet, 'the JobSet').to.be.an('object');
      check(jobSet);
      return jobSet;
    });
  }

  pods(count) {
    return this.cluster.nodes.running(this.namespace, count);
  }

  /** Waits until that condition is the only true one, and the last. Gives the status. */
  reaches(type) {
    return eventually(async () => {
      const { status = {} } = await this.read();
      const trueTypes = status.conditions?.filter((each) => each.status === 'True').map((each) => each.type);
      expect(trueTypes).to.eql([type]);
      expect(status.conditions.at(-1).type).to.equal(type);
      return status;
    });
  }

  async warnings() {
    return (await this.cluster.events(this.job)).filter(({ type }) => type === 'Warning');
  }

  warned(pattern) {
    return eventually(async () => {
      const texts = (await this.warnings()).map(({ reason, message }) => `${reason}: ${message}`);
      expect(texts.join('\n')).to.match(pattern);
    });
  }

  /** Waits for a whole reconcile that starts after this call, by having a label copied to the JobSet. */
  async passed() {
    for (const round of [crypto.randomUUID(), crypto.randomUUID()]) {
      await this.edit({ metadata: { labels: { round } } });
      await this.jobSet(({ metadata }) => expect(metadata.labels).to.include({ round }));
    }
  }

  /**
   * For a job with no JobSet: waits until a job that was submitted later has been resumed and has started. One
   * reconcile of that job is too few, because making a lost JobSet again takes more than one.
   */
  async overtaken() {
    const later = await Scene.open();
    await later.submit({ suspend: true });
    await later.reaches('Suspended');
    await later.edit({ spec: { suspend: false } });
    await later.reaches('Pending');
  }

  jobSetWrites() {
    return this.cluster.writes({ namespace: this.namespace, resource: 'jobsets', subresource: undefined });
  }
}

export function refusalOf(request) {
  return request.then(
    () => expect.fail('the request was accepted'),
    (error) => error,
  );
}
