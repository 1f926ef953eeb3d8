import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'yaml';
import cli from '../../../packages/cli/package.json' with { type: 'json' };
import { DEPLOY_DIRECTORY, generatedFiles, presentFiles } from '../../deploy/generated-files.ts';
import { CHART } from '../support/deploy-tools.ts';

describe('the files in deploy/', () => {
  it('are what `make deploy-files` writes', async () => {
    const files = await generatedFiles();
    expect(presentFiles()).to.have.members([...files.keys()]);
    const stale = [...files].filter(
      ([path, text]) => readFileSync(join(DEPLOY_DIRECTORY, path), 'utf8') !== text,
    );
    expect(stale.map(([path]) => path)).to.deep.equal([], 'run `make deploy-files`');
  });

  it("name the command's version", () => {
    const { version, appVersion } = parse(readFileSync(join(CHART, 'Chart.yaml'), 'utf8'));
    expect([version, appVersion]).to.deep.equal([cli.version, cli.version]);
  });
});
