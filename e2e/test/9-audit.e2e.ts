import { AuditLog } from '@coxswain/testkit';
import { expect } from 'chai';
import { setting } from './support/cluster.ts';

// This file runs last, so the log covers every other test.
describe('The audit log', () => {
  it('shows no request of the operator that was forbidden', () => {
    const log = new AuditLog(setting('E2E_AUDIT_LOG'));
    expect(log.read({ resource: 'leases', code: 200 }), "the operator's requests").not.to.be.empty;
    expect(log.read({ code: 403 }).map(({ verb, uri }) => `${verb} ${uri}`)).to.eql([]);
  });
});
