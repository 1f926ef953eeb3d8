import { cp, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Manifest } from '@coxswain/sdk';
import type { Cluster } from '@coxswain/testkit';
import { upstreamCrdsOf, upstreamWebhooksOf, type UpstreamName } from './upstream-manifests.ts';
import { Peer } from './peer.ts';

export interface UpstreamOptions {
  /**
   * Lifts the limits on its requests and its queue. The Pathways operator has no setting for them.
   * Default: the limits of its stock installation.
   */
  unthrottled?: boolean;
}

interface Launch {
  args: string[];
  env?: NodeJS.ProcessEnv;
  isReady?: () => boolean;
}

const NO_LIMIT = 100_000;

const LAUNCHES: Record<UpstreamName, (peer: Peer, options: UpstreamOptions) => Launch | Promise<Launch>> = {
  async jobset(peer, { unthrottled }) {
    const file = await peer.writeConfiguration({
      apiVersion: 'config.jobset.x-k8s.io/v1alpha1',
      ...commonConfiguration(peer, '6d4f6a47.jobset.x-k8s.io'),
      webhook: { host: '127.0.0.1', port: peer.webhookPort, certDir: peer.directory },
      internalCertManagement: { enable: false },
      ...(unthrottled && { clientConnection: { qps: NO_LIMIT, burst: NO_LIMIT } }),
    });
    return { args: [`--config=${file}`] };
  },

  async trainer(peer, { unthrottled }) {
    // It has no setting for its certificate, which it looks for under the temporary directory.
    const certificates = join(peer.directory, 'k8s-webhook-server/serving-certs');
    await mkdir(certificates, { recursive: true });
    for (const file of ['tls.crt', 'tls.key']) await cp(join(peer.directory, file), join(certificates, file));
    const file = await peer.writeConfiguration({
      apiVersion: 'config.trainer.kubeflow.org/v1alpha1',
      ...commonConfiguration(peer, 'trainer.kubeflow.org'),
      webhook: { host: '127.0.0.1', port: peer.webhookPort },
      certManagement: { enable: false },
      controller: { groupKindConcurrency: { 'TrainJob.trainer.kubeflow.org': 5 } },
      ...(unthrottled && { clientConnection: { qps: NO_LIMIT, burst: NO_LIMIT } }),
    });
    return { args: [`--config=${file}`], env: { TMPDIR: peer.directory } };
  },

  // It always listens on port 8080, so a machine can run only one.
  'mpi-operator'(peer, { unthrottled }) {
    const limits = [
      'kube-api-qps',
      'kube-api-burst',
      'controller-queue-rate-limit',
      'controller-queue-burst',
    ];
    const lifted = unthrottled ? limits.map((flag) => `--${flag}=${NO_LIMIT}`) : [];
    return {
      args: [`--lock-namespace=${peer.namespace}`, ...lifted],
      isReady: () => peer.log.includes('Started workers'),
    };
  },

  // Outside a pod it cannot be told a namespace for its Lease, so it runs without one.
  pathways: (peer) => ({ args: [`--health-probe-bind-address=${peer.healthAddress}`] }),
};

function commonConfiguration({ namespace, healthAddress }: Peer, lease: string): object {
  return {
    kind: 'Configuration',
    health: { healthProbeBindAddress: healthAddress },
    metrics: { bindAddress: '0' },
    leaderElection: {
      leaderElect: true,
      resourceLock: 'leases',
      resourceName: lease,
      resourceNamespace: namespace,
      leaseDuration: '15s',
      renewDeadline: '10s',
      retryPeriod: '2s',
    },
  };
}

/**
 * Runs upstream operators from the folder `PEER_BIN`, with their webhooks, and gives them in the order asked
 * for. CRDs that are missing are installed from upstream's data. `trainer` and `pathways` need JobSet's CRD.
 */
export async function startUpstream(
  cluster: Cluster,
  names: readonly UpstreamName[],
  options: UpstreamOptions = {},
): Promise<Peer[]> {
  const folder = process.env.PEER_BIN;
  if (!folder) throw new Error('set PEER_BIN to the folder that holds the upstream operators');
  const crds: Manifest[] = (await Promise.all(names.map(upstreamCrdsOf))).flat();
  await cluster.installCrds(crds);
  return Promise.all(
    names.map(async (name) => {
      const peer = await Peer.prepare(cluster, name);
      await peer.start({ program: join(folder, name), ...(await LAUNCHES[name](peer, options)) });
      const webhooks = await upstreamWebhooksOf(name);
      if (webhooks.length > 0) await peer.registerWebhooks(webhooks);
      return peer;
    }),
  );
}
