// Starts every part of the runtime, stops it when its input ends, and must then exit without being forced.
import { text } from 'node:stream/consumers';
import { configMaps, pods, services } from '@coxswain/sdk';
import { EventRecorder, Informers, KubeClient, LeaderElector, Workqueue } from '../../src/index.ts';
import { widget } from './helpers.ts';

const [server = '', ca] = process.argv.slice(2);
const credentials = { headers: {}, tls: { ca } };
const client = new KubeClient({
  server,
  namespace: 'a',
  credentials: async () => credentials,
  invalidate() {},
});
const HOUR = 3_600_000;

const informers = new Informers(client, { backoff: { initialMs: HOUR, maxMs: HOUR }, patienceMs: HOUR });
for (const kind of [configMaps, pods, services]) informers.for(kind as never);
const queue = new Workqueue({
  name: 'queue',
  concurrency: 1,
  timeoutMs: HOUR,
  handle: () => new Promise(() => {}),
});
queue.start();
queue.add('running');
queue.addAfter('delayed', HOUR);
const recorder = new EventRecorder(client, { instance: 'me' });
recorder.record({
  object: widget('one', 1),
  severity: 'Normal',
  reason: 'R',
  message: '',
  component: 'c',
  api: 'v1',
});
const timings = { leaseDurationMs: 3 * HOUR, renewDeadlineMs: 2 * HOUR, retryPeriodMs: HOUR };
const elector = new LeaderElector(client, { namespace: 'a', name: 'lock', identity: 'me', ...timings });
await elector.acquire();

await text(process.stdin);
await queue.stop();
recorder.stop();
informers.stop();
await elector.release();
client.close();
