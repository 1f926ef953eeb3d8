import { WorkloadError } from '@coxswain/sdk';
import { hostfile } from '@coxswain/sdk/distributed';
import { expect } from 'chai';

const options = { slots: 2, field: 'spec.nodes' };

describe('a hostfile', () => {
  it('has one line for each host, in the format of Open MPI or of Hydra', () => {
    expect(hostfile(['a', 'b'], options)).to.equal('a slots=2\nb slots=2\n');
    expect(hostfile(['a', 'b'], { ...options, format: 'hydra' })).to.equal('a:2\nb:2\n');
  });

  it('is empty without hosts', () => {
    expect(hostfile([], options)).to.equal('');
  });

  it('may fill a ConfigMap to the last byte that is not reserved', () => {
    const hosts = Array<string>(1024).fill('h'.repeat(1024 - ' slots=2\n'.length));
    expect(hostfile(hosts, options)).to.have.length(1024 * 1024);
    expect(() => hostfile(hosts, { ...options, reservedBytes: 1 })).to.throw(/after 1023 hosts/);
  });

  it('gives up on endless hosts with an error that names the field', () => {
    function* endless() {
      for (;;) yield 'host';
    }
    expect(() => hostfile(endless(), options))
      .to.throw(WorkloadError, /^spec\.nodes: .*1 MiB/)
      .with.property('reason', 'ValidationError');
  });
});
