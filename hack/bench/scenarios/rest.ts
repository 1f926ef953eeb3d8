import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { pods, secrets, type ApiKind } from '@coxswain/sdk';
import { eightAtATime, numbered } from '../work.ts';
import { POD } from '../workloads.ts';
import type { Scenario } from './scenario.ts';

const IDLE_MS = 5000;
const CATCH_UP_MS = 1000;

/** No workloads: first an empty cluster, then one that is full of other people's objects. */
export const rest: Scenario = {
  jobController: false,
  async run(stage, { sized }) {
    const { cluster } = stage;
    await sleep(IDLE_MS);
    const idleMiB = stage.usage().residentMiB;
    // Only the first process of an installation issues a certificate.
    await stage.stopOperators();
    await stage.startOperators();
    await sleep(IDLE_MS);
    const laterIdleMiB = stage.usage().residentMiB;

    const namespace = await cluster.createNamespace('unrelated');
    const data = { blob: randomBytes(8 * 1024).toString('base64') };
    const create = (kind: ApiKind, count: number, content: object): Promise<void> =>
      eightAtATime(numbered('unrelated', sized(count)), (name) =>
        cluster.client.create(kind, { metadata: { namespace, name }, ...content }, { metadataOnly: true }),
      );
    await create(pods, 5000, POD);
    await create(secrets, 2000, { data });
    await sleep(CATCH_UP_MS);
    return { idleMiB, laterIdleMiB, besideMiB: stage.usage().residentMiB };
  },
};
