import { expect } from 'chai';
import { liveReads } from '../../src/controller/live-reads.ts';

describe('a read of a log', () => {
  const pod = { metadata: { namespace: 'team', name: 'p' } };
  for (const [body, isRead] of [
    ['', true],
    ['step 1\n', true],
    ['failed to open log file "train.log": retrying\n', true],
    ['unable to retrieve container logs for containerd://0a1b', false],
    ['failed to try resolving symlinks in path "/var/log/pods/p/0.log": no such file or directory', false],
    ['waiting\nfailed to read log file "/var/log/pods/p/0.log": input/output error', false],
  ]) {
    it(`${isRead ? 'gives' : 'fails on'} ${JSON.stringify(body)}`, async () => {
      const { recentLog } = liveReads({ requestText: async () => body }, true);
      expect(await recentLog(pod, 10, false).catch(() => undefined)).to.equal(isRead ? body : undefined);
    });
  }
});
