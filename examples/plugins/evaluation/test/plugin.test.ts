import { readFileSync } from 'node:fs';
import { observe, renderChildren } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import plugin from '../src/index.ts';

const example = parse(readFileSync(new URL('../example.yaml', import.meta.url), 'utf8'));
const evaluation = { ...example, metadata: { name: 'model', namespace: 'default', uid: '1' } };

const server = (status, metadata = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name: 'model-server', ...metadata },
  status,
});
const client = (type) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'model-client' },
  status: { conditions: [{ type, status: 'True' }] },
});

describe('an Evaluation', () => {
  it('gets its client only once its server is ready', () => {
    const kindsWith = (status) =>
      renderChildren(plugin, evaluation, {
        children: [server({ conditions: [{ type: 'Ready', status }] })],
      }).map(({ kind }) => kind);
    expect(kindsWith('False')).to.deep.equal(['Service', 'Pod']);
    expect(kindsWith('True')).to.deep.equal(['Service', 'Pod', 'Job']);
  });

  for (const [when, children, reasons] of [
    ['its client succeeds', [server({ phase: 'Failed' }), client('Complete')], ['ClientSucceeded']],
    ['its client fails', [server({ phase: 'Running' }), client('Failed')], ['ClientFailed']],
    ['its server ends first', [server({ phase: 'Succeeded' })], ['ServerEnded']],
    [
      'its server is stopped',
      [server({ phase: 'Failed' }, { deletionTimestamp: '2030-01-01T00:00:00Z' })],
      [],
    ],
  ]) {
    it(`${reasons.length > 0 ? 'ends' : 'goes on'} when ${when}`, () => {
      const { conditions } = plugin.status(evaluation, observe(plugin, evaluation, { children }));
      expect(conditions.map(({ reason }) => reason)).to.deep.equal(reasons);
    });
  }
});
