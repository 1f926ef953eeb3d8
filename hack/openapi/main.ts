// Stores the Pod, Job, claim and metric schemas that a real API server publishes, for the CRD generator.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startCluster } from '@coxswain/testkit';
import { format, resolveConfig } from 'prettier';
import { readPublishedTypes } from './published.ts';

const filepath = join(import.meta.dirname, '../../packages/core/src/tooling/manifests/published-types.json');

const cluster = await startCluster({ jobController: false, scheduler: false });
try {
  const text = JSON.stringify(await readPublishedTypes(cluster.client));
  await writeFile(filepath, await format(text, { ...(await resolveConfig(filepath)), filepath }));
} finally {
  await cluster.stop();
}
