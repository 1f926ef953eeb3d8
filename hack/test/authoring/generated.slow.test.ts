import { globSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineResource, schema } from '@coxswain/sdk';
import { expect } from 'chai';
import { referenceOf } from '../../generated/crd-reference.ts';
import { GENERATED } from '../../generated/folders.ts';
import { ROOT } from '../../pack/workspace.ts';

describe('what is generated from the source', () => {
  for (const [folder, { target, files }] of GENERATED) {
    it(`is up to date in ${folder}/`, () => {
      const wanted = files();
      const fix = `if the change is meant, run 'make ${target}'`;
      const stored = readdirSync(join(ROOT, folder)).map((file) => `${folder}/${file}`);
      expect(stored, fix).to.have.members([...wanted.keys()]);
      for (const [file, text] of wanted) {
        expect(readFileSync(join(ROOT, file), 'utf8'), `${file}: ${fix}`).to.equal(text);
      }
    });
  }

  it('shows a doc comment on every export of the sdk', () => {
    const reports = globSync('api/sdk*.md', { cwd: ROOT }).map((file) =>
      readFileSync(join(ROOT, file), 'utf8'),
    );
    const exported = [...reports.join('').matchAll(/^\/\/ @public(.*)\nexport (.+)/gm)];
    expect(exported).to.have.length.above(100);
    const bare = exported.filter(([, remarks]) => remarks.includes('(undocumented)'));
    expect(bare.map(([, , declaration]) => declaration)).to.eql([]);
  });

  it('gives each field of a CRD a row, down to the types of Kubernetes', () => {
    const step = schema.object({
      name: schema.string({ pattern: 'a|b' }),
      pod: schema.kubernetes('PodTemplateSpec'),
    });
    const spec = schema.partial({
      steps: schema.keyedList('name', step),
      mode: schema.oneOf(['A'], { default: 'A' }),
    });
    const page = referenceOf(
      defineResource({ group: 'example.com', version: 'v1', kind: 'Plan', spec }),
      'plan',
    );
    expect(page.split('\n').filter((line) => line.startsWith('| `spec.'))).to.deep.equal([
      '| `spec.steps` | list of object | Unique by `name`. |',
      '| `spec.steps[].name` | string | **Required.** Pattern: `a\\|b`. |',
      '| `spec.steps[].pod` | PodTemplateSpec | **Required.** |',
      '| `spec.mode` | string | One of `A`. Default: `A`. |',
    ]);
  });
});
