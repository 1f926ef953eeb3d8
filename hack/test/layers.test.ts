import { join } from 'node:path';
import { expect } from 'chai';
import { Linter } from 'eslint';
import typescript from 'typescript-eslint';
import { layerRules } from '../lint/layers.js';

const ROOT = join(import.meta.dirname, '../..');

function brokenRules(folder: string, code: string) {
  const config = [{ files: ['**/*.ts'], languageOptions: { parser: typescript.parser } }, ...layerRules];
  const messages = new Linter({ cwd: ROOT }).verify(code, config, join(ROOT, folder, 'src/file.ts'));
  return messages.map(({ ruleId }) => ruleId);
}

describe('the layer rules', () => {
  for (const [folder, code] of [
    ['packages/kube', "import { clone } from '@coxswain/sdk';"],
    ['packages/core', "import { a } from './near/by.ts'; const jobSettings = a;"],
    ['packages/cli', "import plugin from '@coxswain/plugin-jobset';"],
    ['plugins/trainjob', "import { jobSets } from '@coxswain/plugin-jobset';"],
    ['plugins/mpijob', "import { hostfile } from '@coxswain/sdk/distributed';"],
  ]) {
    it(`allow in ${folder}: ${code}`, () => expect(brokenRules(folder, code)).to.eql([]));
  }

  for (const [folder, code] of [
    ['packages/sdk', "import type { KubeClient } from '@coxswain/kube';"],
    ['packages/kube', "export * from '@coxswain/core';"],
    ['packages/core', "await import('@coxswain/testkit');"],
    ['packages/core', "type Command = import('@coxswain/cli').Command;"],
    ['packages/testkit', "import plugin from '@coxswain/plugin-jobset';"],
    ['plugins/jobset', "import { KubeClient } from '@coxswain/kube';"],
    ['plugins/jobset', "import { pass } from '../../../packages/core/src/index.ts';"],
  ]) {
    it(`refuse in ${folder}: ${code}`, () => {
      expect(brokenRules(folder, code)).to.eql(['layers/import-direction']);
    });
  }

  for (const [folder, code] of [
    ['packages/core', "if (kind === 'JobSet') stop();"],
    ['packages/kube', '// An MPIJob needs this.'],
  ]) {
    it(`refuse a workload kind in ${folder}: ${code}`, () => {
      expect(brokenRules(folder, code)).to.eql(['layers/no-workload-kind']);
    });
  }
});
