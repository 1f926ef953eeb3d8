import { expect } from 'chai';
import { PredecessorPods } from '../../src/controller/predecessor-pods.ts';

const pod = (name: string, spec: object, phase = 'Running') => ({
  metadata: { namespace: 'ops', name },
  spec,
  status: { phase },
});

describe("a replaced operator's pods", () => {
  const watched = () =>
    new PredecessorPods({ labelSelector: 'app', serves: ({ spec }) => spec.kinds.includes('ours') });

  it('serve until the last that does has ended or gone', () => {
    const found = watched();
    for (const name of ['a', 'b']) found.note(pod(name, { kinds: ['ours'] }, 'Pending'), false);
    found.note(pod('c', { kinds: [] }), false);
    found.note(pod('a', { kinds: ['ours'] }, 'Failed'), false);
    expect(found.servingIn('ops')).to.equal('b');
    found.note(pod('b', { kinds: ['ours'] }), true);
    expect([found.servingIn('ops'), found.has('ops')]).to.eql([undefined, true]);
    found.note(pod('c', { kinds: [] }), true);
    expect([...found.namespaces]).to.eql([]);
  });

  it('are taken to serve when the plugin cannot tell', () => {
    const found = watched();
    found.note(pod('a', {}), false);
    expect(found.servingIn('ops')).to.equal('a');
  });
});
