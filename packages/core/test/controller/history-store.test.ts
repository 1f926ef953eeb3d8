import { ApiError } from '@coxswain/kube';
import { expect } from 'chai';
import { liveHistoryStore } from '../../src/controller/history-store.ts';
import { emptyHistory } from '../../src/recovery/history.ts';

describe('the first write of a history', () => {
  const history = emptyHistory({ apiVersion: 'a.b/v1', kind: 'Fleet', metadata: { name: 'f', uid: 'u' } });
  for (const [what, status, outcome] of [
    [
      'its namespace is going',
      { code: 403, details: { causes: [{ reason: 'NamespaceTerminating' }] } },
      'saved',
    ],
    ['its namespace has gone', { code: 404, message: 'namespaces "team" not found' }, 'saved'],
    ['there is no CRD', { code: 404 }, 'no-crd'],
    ['it is forbidden', { code: 403 }, 'refused'],
  ]) {
    it(`counts as ${outcome} where ${what}`, async () => {
      const store = liveHistoryStore({ create: () => Promise.reject(new ApiError(status)) }, ['team']);
      expect(await store.save('team', history, { writer: 'us' })).to.include({ outcome });
    });
  }
});
