import { spawn } from 'node:child_process';
import { mkdtemp, rm, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const MEMORY_DISK = '/dev/shm';
const ROOM_FOR_ETCD = 2 ** 31;

// Standard input closes when this process ends. The second try is for files that dying programs still wrote.
const JANITOR = 'read -r _; rm -rf -- "$1" || { sleep 1; rm -rf -- "$1"; }';

export interface ScratchDirectory {
  path: string;
  remove(): Promise<void>;
}

/** A private folder, in memory where there is room, that is removed even if this process is killed. */
export async function makeScratchDirectory(): Promise<ScratchDirectory> {
  const path = await mkdtemp(join((await hasMemoryDisk()) ? MEMORY_DISK : tmpdir(), 'coxswain-'));
  const janitor = spawn('/bin/sh', ['-c', JANITOR, 'sh', path], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  return {
    path,
    async remove() {
      await rm(path, { recursive: true, force: true });
      janitor.kill();
    },
  };
}

async function hasMemoryDisk(): Promise<boolean> {
  const disk = await statfs(MEMORY_DISK).catch(() => undefined);
  return disk !== undefined && disk.bavail * disk.bsize > ROOM_FOR_ETCD;
}
