import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'chai';

const COUNT = join(import.meta.dirname, '../../.ci/count.awk');

describe('the closing count of a CI run', () => {
  for (const [behaviour, input, status, expected] of [
    ["takes mocha's totals", '  12 passing (3s)\n  2 failing\n', 2, '12 2'],
    ['takes a plain closing line', 'parity: 7 passed, 0 failed\n', 0, '7 0'],
    [
      'counts a skipped test as failed',
      '  5 passing (1s)\n  1 pending\n3 passed, 0 failed, 2 skipped\n',
      0,
      '8 3',
    ],
    [
      'counts each failed check',
      'make[1]: *** [hack/make/test.mk:18: lint] Error 1\n' +
        'make[1]: *** [hack/make/architecture.mk:9: check-unused] Error 1\n' +
        'make[1]: *** [hack/make/test.mk:21: typecheck] Error 2\n  5 passing (1s)\n' +
        'make: *** [hack/make/test.mk:22: test] Error 2\n',
      2,
      '5 3',
    ],
    ['counts a crash after passing tests', '  5 passing (1s)\n', 2, '5 1'],
    ['counts a run without tests as failed', 'nothing to do\n', 0, '0 1'],
  ] as const) {
    it(behaviour, () => {
      const output = execFileSync('awk', ['-v', `status=${status}`, '-f', COUNT], {
        input,
        encoding: 'utf8',
      });
      expect(output.trim()).to.equal(expected);
    });
  }
});
