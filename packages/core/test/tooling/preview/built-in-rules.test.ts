import { expect } from 'chai';
import { checkBuiltIn } from '../../../src/tooling/preview/built-in-rules.ts';

const containers = [{ name: 'main', image: 'server:1' }];
const labels = { app: 'a' };

for (const kind of ['Deployment', 'StatefulSet']) {
  describe(`the preview of a ${kind}`, () => {
    for (const [what, pod, selector, fields] of [
      ['nothing in a good one', { containers }, { matchLabels: labels }, []],
      ['a missing selector', { containers }, undefined, ['spec.selector']],
      [
        'a selector that misses its pods',
        { containers },
        { matchLabels: { app: 'b' } },
        ['spec.template.metadata.labels[app]'],
      ],
      [
        'pods that would end',
        { containers, restartPolicy: 'Never' },
        { matchLabels: labels },
        ['spec.template.spec.restartPolicy'],
      ],
      [
        'a missing image',
        { containers: [{ name: 'main' }] },
        { matchLabels: labels },
        ['spec.template.spec.containers[0].image'],
      ],
    ]) {
      it(`finds ${what}`, () => {
        const spec = { selector, template: { metadata: { labels }, spec: pod } };
        const findings = checkBuiltIn({ apiVersion: 'apps/v1', kind, metadata: { name: 'a' }, spec });
        expect([...findings].map(({ field }) => field)).to.eql(fields);
      });
    }
  });
}
