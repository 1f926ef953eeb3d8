import { existsSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { secrets, type Manifest } from '@coxswain/sdk';
import { minimalCrd, type Cluster } from '@coxswain/testkit';
import { OPTIONAL_NAMES } from '../../packages/cli/src/optional-names.ts';
import { createIfMissing } from '../../packages/testkit/src/ensure.ts';
import { Peer } from './peer.ts';
import { trainingOperatorCrds } from './upstream-manifests.ts';

const CERTIFICATES = 'k8s-webhook-server/serving-certs';
/** It waits until this file exists, though it serves the one under its temporary directory. */
const AWAITED_FILE = `/tmp/${CERTIFICATES}/tls.crt`;

/** One configuration, with a webhook for each kind but MPIJob. */
const WEBHOOKS: Manifest = {
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind: 'ValidatingWebhookConfiguration',
  metadata: {},
  webhooks: OPTIONAL_NAMES.map((kind) => ({
    name: `validator.${kind}.training-operator.kubeflow.org`,
    clientConfig: { service: { path: `/validate-kubeflow-org-v1-${kind}` } },
    rules: [
      {
        apiGroups: ['kubeflow.org'],
        apiVersions: ['v1'],
        resources: [`${kind}s`],
        operations: ['CREATE', 'UPDATE'],
      },
    ],
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
  })),
};

/** Runs the program `training-operator` of the folder `PEER_BIN`, with no Lease, as its stock installation does. */
export class TrainingOperator {
  readonly peer: Peer;

  private constructor(peer: Peer) {
    this.peer = peer;
  }

  /** Installs its CRDs and webhooks, and starts it for every kind. */
  static async install(cluster: Cluster): Promise<TrainingOperator> {
    const mpiJobs = minimalCrd({ group: 'kubeflow.org', version: 'v1', kind: 'MPIJob', plural: 'mpijobs' });
    await cluster.installCrds([...(await trainingOperatorCrds()), mpiJobs]);
    const peer = await Peer.prepare(cluster, 'training-operator');
    await createIfMissing(cluster.client, secrets, {
      metadata: { namespace: peer.namespace, name: 'training-operator-webhook-cert' },
    });
    for (const file of ['tls.crt', 'tls.key'])
      await cp(join(peer.directory, file), join(peer.directory, CERTIFICATES, file));
    const operator = new TrainingOperator(peer);
    await operator.startAsInstalled();
    return operator;
  }

  /** For every kind, and with every webhook. */
  async startAsInstalled(): Promise<void> {
    await this.peer.stop();
    await this.restart([]);
    await this.peer.registerWebhooks([WEBHOOKS]);
  }

  async restart(args: readonly string[]): Promise<void> {
    const folder = process.env.PEER_BIN;
    if (!folder) throw new Error('set PEER_BIN to the folder that holds the upstream operators');
    const { peer } = this;
    await peer.kill();
    const isLent = !existsSync(AWAITED_FILE);
    await mkdir(dirname(AWAITED_FILE), { recursive: true });
    if (isLent) await writeFile(AWAITED_FILE, '');
    try {
      await peer.start({
        program: join(folder, peer.name),
        args: [
          `--health-probe-bind-address=${peer.healthAddress}`,
          `--webhook-server-port=${peer.webhookPort}`,
          ...['--metrics-bind-address=0', '--kube-api-qps=1000', '--kube-api-burst=1000'],
          ...args,
        ],
        env: { TMPDIR: peer.directory },
      });
    } finally {
      if (isLent) await rm(AWAITED_FILE);
    }
  }
}
