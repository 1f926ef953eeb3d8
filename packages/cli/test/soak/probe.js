// Loaded into the operator's process, to answer the parent's question of what it still holds.
import { createHook } from 'node:async_hooks';
import process from 'node:process';
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const timers = new Set();
createHook({
  init: (id, type) => type === 'Timeout' && timers.add(id),
  destroy: (id) => timers.delete(id),
}).enable();

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

process.on('message', async () => {
  // What a finalizer or a weak reference lets go of is freed only by a later collection.
  for (let round = 0; round < 3; round++) {
    collectGarbage();
    await setImmediate();
  }
  process.send({ heap: process.memoryUsage().heapUsed, timers: timers.size });
});
