import { expect } from 'chai';
import { leader, replicas } from './support/operator.ts';
import { exec } from './support/pods.ts';

describe('The installed operator', () => {
  it('runs two replicas under its own ServiceAccount, and one of them leads', async () => {
    const accounts = (await replicas()).map(({ spec }: any) => spec.serviceAccountName);
    expect(accounts).to.eql(['coxswain', 'coxswain']);
    await leader();
  });

  it('runs as an ordinary user, on a read-only root, with the Node flags of bin/coxswain', async () => {
    const [replica] = await replicas();
    const read = (file: string) =>
      exec(replica, 'node', '--print', 'fs.readFileSync(process.argv[1], "utf8")', file);
    expect(await read('/proc/1/status')).to.match(/^Uid:\s+65532\s/m);
    expect(await read('/proc/1/mounts')).to.match(/^\S+ \/ \S+ ro,/m);
    expect((await read('/proc/1/cmdline')).split('\0')).to.include('--max-semi-space-size=8');
  });
});
