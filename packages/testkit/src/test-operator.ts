import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import type { Operator, OperatorOptions } from '@coxswain/core';
import type { KubeClient } from '@coxswain/kube';
import type { Layout } from './control-plane/layout.ts';
import { crdsApplied, resourcesOf } from './crds.ts';
import { WEBHOOK_CONFIGURATIONS } from './kinds.ts';
import { webhooksApplied } from './webhook-barrier.ts';

export interface TestOperator {
  readonly operator: Operator;
  /** Also removes its webhook configurations, so that workloads can be edited while no operator runs. */
  stop(): Promise<void>;
}

/** Starts an operator in this process, on free ports, and waits until the API server calls its webhooks. */
export async function startTestOperator(
  client: KubeClient,
  layout: Layout,
  options: OperatorOptions,
): Promise<TestOperator> {
  const { startOperator } = await import('@coxswain/core');
  const logFile = createWriteStream(join(layout.directory, 'operator.log'), { flags: 'a' });
  const operator = startOperator({
    kubeconfig: layout.operatorKubeconfig,
    leaderElection: false,
    webhook: { url: 'https://127.0.0.1:0' },
    health: { address: '127.0.0.1:0' },
    log: process.env.COXSWAIN_TEST_LOG ? { level: 'debug', format: 'text' } : { stream: logFile },
    ...options,
  });
  // A failure to start is thrown below, and a later one stays in `done` and in the log.
  void operator.done.catch(() => {}).finally(() => logFile.end());
  await operator.ready;
  if (options.plugins.flatMap(resourcesOf).some(({ otherVersions }) => otherVersions?.length))
    await crdsApplied(client);
  const port = operator.ports.webhooks;

  const stop = async (): Promise<void> => {
    // In this order, because a running operator puts its configurations back.
    await operator.stop();
    if (port !== undefined) await removeWebhooks(client, port);
  };
  let stopping: Promise<void> | undefined;
  return { operator, stop: () => (stopping ??= stop()) };
}

async function removeWebhooks(client: KubeClient, port: number): Promise<void> {
  for (const kind of WEBHOOK_CONFIGURATIONS) {
    for (const configuration of await client.list(kind)) {
      if (JSON.stringify(configuration).includes(`:${port}/`)) {
        await client.delete(kind, configuration.metadata, { propagation: 'Background' });
      }
    }
  }
  await webhooksApplied(client);
}
