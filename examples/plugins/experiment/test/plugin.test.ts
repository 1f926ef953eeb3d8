import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { outlookOf } from '@coxswain/core/internal';
import { checkConversions, observe } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import { dueAction } from '../../../../packages/cli/src/why/operator-causes.ts';
import { rendered } from '../../../../packages/cli/test/support/scratch.ts';
import plugin from '../src/index.ts';

const file = fileURLToPath(new URL('../example.yaml', import.meta.url));
const experiment = {
  ...parse(readFileSync(file, 'utf8')),
  metadata: { name: 'e', namespace: 'a', uid: '1' },
};

describe('an Experiment', () => {
  it('converts between its versions and loses nothing', () => checkConversions(plugin, { runs: 30 }));

  it('shows its outside calls in render, which makes none', async () => {
    let calls = 0;
    const register = { ...plugin.actions.register, run: async () => ({ run: String(++calls) }) };
    const { titles, remarks } = await rendered([file], { plugins: [{ ...plugin, actions: { register } }] });
    expect([titles, calls]).to.eql([['Job/baseline'], 0]);
    expect(remarks).to.eql([
      '1 note: Experiment baseline: the action register would run at once',
      '1 note: Experiment baseline: the probe result may run later',
      '1 note: Experiment baseline: the finalize step would run at its deletion, behind a finalizer',
    ]);
  });

  it('is explained by its failing action', () => {
    const warnings = [{ message: 'The action register failed, and is tried again: refused' }];
    expect(dueAction({ outlook: outlookOf(plugin, experiment, {}), warnings })).to.eql({
      name: 'action',
      predicate: `waits for its action register: ${warnings[0].message}`,
    });
  });

  for (const [when, type, result] of [
    ['takes its score once its Job has ended', 'Complete', { score: 1 }],
    ['takes no score before that', 'Suspended', undefined],
  ]) {
    it(when, () => {
      const registered = { ...experiment, status: { run: 'r' } };
      const status = { conditions: [{ type, status: 'True' }] };
      const children = [{ apiVersion: 'batch/v1', kind: 'Job', metadata: { name: 'e' }, status }];
      const observed = observe(plugin, registered, {
        children,
        probes: { result: { r: { value: { score: 1 } } } },
      });
      expect(plugin.status(registered, observed).result).to.eql(result);
    });
  }
});
