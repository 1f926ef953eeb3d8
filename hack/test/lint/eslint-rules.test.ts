import { join } from 'node:path';
import { expect } from 'chai';
import { Linter } from 'eslint';
import typescript from 'typescript-eslint';
import { kindRules, purityRules } from '../../lint/eslint-rules.js';
import { ROOT } from '../../pack/workspace.ts';

function brokenRules(folder: string, code: string) {
  const config = [
    { files: ['**/*.ts'], languageOptions: { parser: typescript.parser } },
    kindRules,
    purityRules,
  ];
  const messages = new Linter({ cwd: ROOT }).verify(code, config, join(ROOT, 'packages', folder, 'file.ts'));
  return messages.map(({ ruleId }) => ruleId);
}

describe('our ESLint rules', () => {
  for (const [folder, code] of [
    ['core/src', "import { a } from './near/by.ts'; const jobSettings = a;"],
    ['cli/src', "if (kind === 'JobSet') stop();"],
    ['core/src/plan', 'const end = new Date(Date.parse(start) + snapshot.now.getTime());'],
    ['core/src/reconcile', 'setTimeout(run, Date.now());'],
  ]) {
    it(`allow in ${folder}: ${code}`, () => expect(brokenRules(folder, code)).to.eql([]));
  }

  for (const [folder, code] of [
    ['core/src', "if (kind === 'JobSet') stop();"],
    ['kube/src', '// An MPIJob needs this.'],
  ]) {
    it(`refuse a workload kind in ${folder}: ${code}`, () => {
      expect(brokenRules(folder, code)).to.eql(['layers/no-workload-kind']);
    });
  }

  for (const [folder, code] of [
    ['plan', 'Date.now();'],
    ['plan/lifecycles', 'new Date();'],
    ['plan', 'Date();'],
    ['plan', 'Temporal.Now.instant();'],
    ['queue', 'performance.now();'],
    ['queue', 'process.hrtime.bigint();'],
    ['queue', 'setTimeout(run, 1);'],
    ['recovery', 'globalThis.setInterval(run, 1);'],
    ['recovery', 'AbortSignal.timeout(1);'],
  ]) {
    it(`refuse a clock or a timer in ${folder}: ${code}`, () => {
      expect(brokenRules(`core/src/${folder}`, code)).to.eql(['no-restricted-syntax']);
    });
  }
});
