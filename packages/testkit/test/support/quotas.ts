import { pods } from '@coxswain/sdk';
import { eventually } from '../../src/eventually.ts';
import { expect } from 'chai';

export const quotas = { group: '', version: 'v1', kind: 'ResourceQuota', plural: 'resourcequotas' };

/** A quota refuses nothing until its controller has given it a status, and the API server has seen that. */
export async function forbidPods(client, namespace, name = 'cap') {
  await client.create(quotas, { metadata: { namespace, name }, spec: { hard: { pods: '0' } } });
  const probe = { metadata: { namespace, name }, spec: { containers: [{ name, image: 'probe:1' }] } };
  await eventually(async () =>
    expect(await client.create(pods, probe, { dryRun: true }).catch(String)).to.match(/exceeded quota/),
  );
}
