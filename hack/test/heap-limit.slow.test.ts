import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import { withMemoryLimit } from './support/memory-cgroup.ts';

/** Three semi-spaces, which V8 adds to the old space when it gives the heap's limit. */
const YOUNG = 24;

// It holds as many MiB as it is told to, and prints the heap's limit.
const PROGRAM = `
  const held = Array.from({ length: 256 * (process.argv[2] ?? 0) }, () => new Array(512).fill(0.5));
  console.log(process.getBuiltinModule('v8').getHeapStatistics().heap_size_limit / 2 ** 20);
  globalThis.held = held;`;

describe('the heap of bin/coxswain, in a real cgroup', () => {
  let root: string;
  const launcher = () => join(root, 'bin/coxswain');

  // As in the image, the launcher finds no program but readlink and Node.
  before(() => {
    root = mkdtempSync(join(tmpdir(), 'heap test '));
    for (const folder of ['dist', 'tools/bin']) mkdirSync(join(root, folder), { recursive: true });
    cpSync(join(import.meta.dirname, '../../bin/coxswain'), launcher());
    writeFileSync(join(root, 'dist/coxswain.mjs'), PROGRAM);
    const readlink = execFileSync('sh', ['-c', 'command -v readlink'], { encoding: 'utf8' }).trim();
    symlinkSync(readlink, join(root, 'tools/bin/readlink'));
    symlinkSync(process.execPath, join(root, 'tools/bin/node'));
  });
  after(() => rmSync(root, { recursive: true }));

  function heapUnder(limit: number | undefined, settings = {}, command = [launcher()]) {
    const env = { PATH: join(root, 'tools/bin'), COXSWAIN_TOOLS_DIR: join(root, 'tools'), ...settings };
    return withMemoryLimit(limit, ([shell, ...words]) =>
      Number(execFileSync(shell, [...words, ...command], { env, encoding: 'utf8' })),
    );
  }

  for (const limit of [256, 2048, 12288]) {
    it(`may take three quarters of a limit of ${limit} MiB`, () => {
      expect(heapUnder(limit)).to.equal(0.75 * limit + YOUNG);
    });
  }

  it('follows the limit on the Node of the PATH too', () => {
    expect(heapUnder(2048, { COXSWAIN_TOOLS_DIR: join(root, 'absent') })).to.equal(1536 + YOUNG);
  });

  it('can be filled to two thirds of the limit, and the process lives', () => {
    expect(heapUnder(768, {}, [launcher(), '512'])).to.equal(576 + YOUNG);
  });

  it("is no smaller than Node's own where there is no limit", () => {
    const young = '--max-semi-space-size=8';
    const plain = heapUnder(undefined, {}, [process.execPath, young, join(root, 'dist/coxswain.mjs')]);
    expect(heapUnder(undefined)).to.be.at.least(plain);
  });

  for (const [NODE_OPTIONS, expected] of [
    ['--max-old-space-size=300', 300 + YOUNG],
    ['--no-warnings --max_old_space_size=300', 300 + YOUNG],
    ['--max-old-space-size-percentage=50', 1024 + YOUNG],
    ['--max-heap-size=500', 500],
    ['--max-semi-space-size=32', 1536 + 4 * YOUNG],
    ['--no-warnings', 1536 + YOUNG],
  ] as const) {
    it(`may take ${expected} of 2048 MiB with NODE_OPTIONS=${NODE_OPTIONS}`, () => {
      expect(heapUnder(2048, { NODE_OPTIONS })).to.equal(expected);
    });
  }
});
