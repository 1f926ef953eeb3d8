import { expect } from 'chai';
import { coxswain, killAll } from '../support/command-process.ts';
import { JOBSET } from '../support/jobset-yaml.ts';
import { scratchFolder } from '../support/scratch.ts';

describe('coxswain render', () => {
  const write = scratchFolder();
  after(killAll);

  it("reads standard input, into the context's namespace", async () => {
    const kubeconfig = {
      clusters: [{ name: 'c', cluster: { server: 'https://cluster.invalid' } }],
      users: [{ name: 'u', user: { token: 't' } }],
      contexts: [{ name: 'lab', context: { cluster: 'c', user: 'u', namespace: 'research' } }],
    };
    const { child, exited } = coxswain([
      'render',
      '-',
      '--kubeconfig',
      write(JSON.stringify(kubeconfig)),
      '--context=lab',
    ]);
    child.stdin.end(JOBSET);
    const { code, stdout, stderr } = await exited;
    expect({ code, stderr }).to.eql({ code: 0, stderr: '' });
    expect(stdout.match(/^ {2}namespace: research$/gm)).to.have.length(3);
  });

  it('exits with 1 and prints no child if any file is invalid', async () => {
    const bad = write(JOBSET.replace('train', 'other').replace('replicas', 'replica'));
    expect(await coxswain(['render', write(JOBSET), '-f', bad]).exited).to.eql({
      code: 1,
      stdout: '',
      stderr: `${bad}:8: error: JobSet other: spec.replicatedJobs[0].replica: unknown field\n`,
    });
  });

  it('takes an empty List, as kubectl get prints one, but not a file with nothing in it', async () => {
    const [list, nothing] = await Promise.all(
      ['apiVersion: v1\nkind: List\nitems: []\n', '# nothing\n'].map(
        (text) => coxswain(['render', write(text)]).exited,
      ),
    );
    expect(list).to.include({ code: 0, stdout: '' });
    expect(nothing.code).to.equal(1);
    expect(nothing.stderr).to.include('there is no Kubernetes object');
  });

  it('ends quietly when its reader goes away', async () => {
    const { child, exited } = coxswain(['render', write(JOBSET.replace('replicas: 2', 'replicas: 500'))]);
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await exited).to.include({ code: 0, stderr: '' });
  });
});
