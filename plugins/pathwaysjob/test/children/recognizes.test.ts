import { expect } from 'chai';
import plugin from '../../src/index.ts';
import { storedJob } from '../support/fixtures.ts';

describe('recognizing a child', () => {
  const workload = storedJob();
  const rows: [isRecognized: boolean, kind: string, name: string][] = [
    [true, 'JobSet', 'train'],
    [false, 'JobSet', 'train-evaluation'],
    [false, 'Job', 'train'],
    [false, 'Pod', 'train'],
  ];
  for (const [isRecognized, kind, name] of rows) {
    it(`${isRecognized ? 'claims' : 'leaves'} ${kind} ${name}`, () => {
      expect(plugin.recognizes(workload, { kind, metadata: { name } })).to.equal(isRecognized);
    });
  }
});
