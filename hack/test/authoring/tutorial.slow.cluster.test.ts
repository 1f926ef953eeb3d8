import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ROOT } from '../../pack/workspace.ts';
import { behavesAsInstalled } from '../support/installed-command.ts';
import { patched, read, sectionsOf } from '../support/markdown.ts';
import { User } from '../support/user.ts';

const sections = sectionsOf(read('docs/first-plugin.md'));
const textsOf = (section: string, language: string) =>
  sections
    .get(section)
    .filter((block) => block.language === language)
    .map(({ text }) => text);

describe('the tutorial, with the command from its tarball', function () {
  // One step is a whole conformance suite.
  this.timeout(900_000);
  let user: User;

  const inPackage = (...scripts: string[]) => user.run(['cd sweep', ...scripts].join('\n'));

  before(async () => {
    user = new User();
    await user.run('node "$ROOT/hack/pack/main.ts" dist', { ROOT });
    await user.run([...textsOf('Install the command', 'sh'), 'rm -r dist'].join('\n'));
    await user.run(textsOf('Write the package', 'sh').join('\n'));
    const source = join(user.home, 'sweep/src/index.ts');
    writeFileSync(source, textsOf('Change it', 'diff').reduce(patched, readFileSync(source, 'utf8')));
  });
  after(() => user.leave());

  it('runs the demo', async () => {
    expect(await user.run('coxswain demo')).to.include('All 4 workloads moved');
  });

  it('renders the change', async () => {
    expect(await inPackage(...textsOf('Change it', 'sh'))).to.equal(textsOf('Change it', 'text').join(''));
  });

  it("passes the new package's own tests, conformance included", async () => {
    const report = await inPackage(...textsOf('Test it', 'sh'));
    expect(report)
      .to.match(/✔ Fresh placement/)
      .and.match(/✔ gets one Job/)
      .and.match(/✔ loads with nothing beside it/)
      .and.not.match(/\d+ pending/);
  });

  it('admits, evicts and readmits the new kind', async () => {
    const [startCluster, ...steps] = textsOf('Admit, evict and readmit', 'sh');
    const cluster = user.start(`cd sweep\nexec ${startCluster}`);
    await cluster.prints('The logs of the operator');
    const printed = await inPackage(...cluster.output.stdout.match(/export .*/g), ...steps);
    const selectors = printed.match(/^map.*\n/gm).join('');
    expect(selectors).to.equal(textsOf('Admit, evict and readmit', 'text').join(''));
    expect((await cluster.interrupt()).code).to.equal(0);
  });

  it('writes an install that loads the plugin from where its Dockerfile puts it', async () => {
    await inPackage(...textsOf('Install it in a cluster', 'sh'));
    const [install, dockerfile] = ['install.yaml', 'Dockerfile'].map((file) =>
      readFileSync(join(user.home, 'sweep', file), 'utf8'),
    );
    const [, folder] = /^COPY --from=build \S+ (\S+)\/$/m.exec(dockerfile);
    expect(install).to.include('name: sweeps.example.com').and.include(`- ${folder}\n`);
  });

  it('loads the new plugin by name, once it is packed and installed elsewhere', async () => {
    const crds = await inPackage(
      'npm pack --pack-destination .. >&2 && mkdir ../elsewhere && cd ../elsewhere',
      'npm install --prefix . ../coxswain-plugin-sweep-0.1.0.tgz >&2',
      'coxswain manifests --crds --plugins sweep --plugin coxswain-plugin-sweep',
    );
    expect(crds).to.include('name: sweeps.example.com').and.include('retries:');
  });

  it('makes another package from the CRD, which type-checks', async () => {
    const printed = await inPackage(...textsOf('Start from a CRD', 'sh'), 'npx tsc >&2');
    expect(printed.slice(printed.indexOf('kind: Job'))).to.equal(
      textsOf('Start from a CRD', 'text').join(''),
    );
  });

  // Last, since the cluster that these share stays up.
  behavesAsInstalled(() => user);
});
