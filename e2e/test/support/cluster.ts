import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { KubeClient, loadConnection } from '@coxswain/kube';
import type { ApiKind, KubeObject } from '@coxswain/sdk';
import { eventually, SimulatedKueue } from '@coxswain/testkit';

export function setting(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: run these tests with 'make e2e'`);
  return value;
}

export const kubeconfig = setting('E2E_KUBECONFIG');
export const client = new KubeClient(await loadConnection({ kubeconfig }), { fieldManager: 'e2e' });
export const kueue = new SimulatedKueue(client);

export const image = (name: string) => `${setting('E2E_REGISTRY')}/${name}:e2e`;

/** Marks what a test made, so that it can be found and removed. */
export const SCENARIO = { 'coxswain.test/scenario': 'true' };

export async function run(program: string, ...args: string[]): Promise<string> {
  const env = { ...process.env, KUBECONFIG: kubeconfig };
  return (await promisify(execFile)(program, args, { env, maxBuffer: Infinity })).stdout;
}

/** Real containers start more slowly than simulated ones. */
export const until = <Result>(check: () => Result | Promise<Result>) =>
  eventually(check, { timeoutMs: 180_000 });

export function untilCondition(kind: ApiKind, { metadata }: KubeObject, type: string): Promise<any> {
  return until(async () => {
    const stored: any = await client.get(kind, metadata);
    if (stored?.status?.conditions?.some((it) => it.type === type && it.status === 'True')) return stored;
    throw new Error(`${kind.kind} ${metadata.name} is not ${type}: ${JSON.stringify(stored?.status)}`);
  });
}
