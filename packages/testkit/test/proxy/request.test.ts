import { expect } from 'chai';
import { parseRequest } from '../../src/proxy/request.ts';

describe('a request through the proxy', () => {
  it('is a dry run only if its query says so', () => {
    const create = (query) => parseRequest('POST', `/apis/batch/v1/namespaces/a/jobs?${query}`, '{}');
    expect(create('fieldManager=m&dryRun=All')).to.include({ verb: 'create', isWrite: true, isDryRun: true });
    expect(create('fieldManager=dryRun')).not.to.have.property('isDryRun');
  });
});
