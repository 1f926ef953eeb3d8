import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import ts from 'typescript';
import { packageFromCrd } from '../../../packages/cli/src/scaffold/from-crd/index.ts';
import { fillerFor } from '../../../packages/cli/src/scaffold/placeholders.ts';
import { readTemplate } from '../../../packages/cli/src/scaffold/scaffold.ts';
import { coxswain } from '../../../packages/cli/test/support/command-process.ts';
import {
  conditions,
  crdOf,
  listOf,
  mapOf,
  object,
  podTemplate,
  RENDER,
  version,
} from '../../../packages/cli/test/support/crds.ts';
import {
  layOut,
  MOCHA,
  renderExample,
  runIn,
  runOfflineTests,
  typeErrorsIn,
} from '../../parity/scaffolded.ts';

const text = { type: 'string' };
const AWKWARD = [
  "it's `a` ${b} \\ $& mykind",
  '*/ export const leaked = 1; /*',
  '@ts-expect-error',
  'one\u2028two\rthree\nfour\u202e',
  '__proto__',
  'constructor',
  '',
];
const awkwardFields = Object.fromEntries(
  AWKWARD.map((name) => [name, { ...text, description: name, enum: AWKWARD }]),
);

const CRDS = {
  roles: crdOf(),
  awkward: crdOf({
    kind: 'Object',
    properties: {
      spec: object(
        {
          ...awkwardFields,
          "pod's": mapOf(listOf(object({ 'a b': podTemplate }, { nullable: true }))),
          head: { ...podTemplate, nullable: true },
        },
        { description: AWKWARD[1], required: [AWKWARD[0]] },
      ),
      status: object({ ...awkwardFields, conditions }, { required: AWKWARD }),
    },
  }),
  open: crdOf({
    kind: 'PodTemplate',
    versions: [
      version(
        'v1',
        {},
        { schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } } },
      ),
    ],
  }),
  companion: crdOf({ scope: 'Cluster', properties: { data: mapOf(text), spec: RENDER.spec } }),
  rival: crdOf({ kind: 'JobSet', group: 'jobset.x-k8s.io' }),
};

describe('a package from new-plugin', function () {
  // One step is a whole conformance suite.
  this.timeout(900_000);
  let scratch, errors;
  const folderOf = (name) => join(scratch, name);

  before(async () => {
    scratch = mkdtempSync(join(tmpdir(), 'coxswain-from-crd-'));
    for (const [name, crd] of Object.entries(CRDS)) {
      const file = folderOf(`${name}.json`);
      writeFileSync(file, JSON.stringify(crd));
      await layOut(folderOf(name), (await packageFromCrd({ fromCrd: file })).files);
    }
    errors = typeErrorsIn(Object.keys(CRDS).map(folderOf));
  });
  after(() => rmSync(scratch, { recursive: true }));

  for (const [index, name] of Object.keys(CRDS).entries()) {
    it(`type-checks, passes its tests and renders its example, for the ${name} CRD`, async () => {
      expect(errors[index]).to.eql([]);
      expect(await runOfflineTests(folderOf(name))).to.include('✔ loads with nothing beside it');
      const children = await renderExample(folderOf(name));
      expect(children.includes('kind: Job\n')).to.equal(name !== 'open');
    });
  }

  it("keeps the CRD's names, values and descriptions as text", async () => {
    const file = join(folderOf('awkward'), 'src/resource.ts');
    expect(await import(file)).to.have.all.keys('resource');
    const { statements } = ts.createSourceFile(file, readFileSync(file, 'utf8'), ts.ScriptTarget.Latest);
    const members = statements
      .find(({ name }) => name?.text === 'ObjectSpec')
      .members.slice(0, AWKWARD.length);
    expect(members.map(({ name }) => name.text)).to.eql(AWKWARD);
    expect(members[0].type.types.map(({ literal }) => literal.text)).to.eql(AWKWARD);
  });

  it('passes the conformance suite if its CRD has templates, a suspend field and conditions', async () => {
    expect(await runIn(folderOf('roles'), MOCHA, '--fgrep=bundle', '--invert'))
      .to.match(/✔ Fresh placement/)
      .and.not.match(/\d+ pending/);
  });

  it('otherwise says what to fill in', async () => {
    expect(await runIn(folderOf('open'), MOCHA, '--fgrep=TODO')).to.include(
      'TODO: write `children`; write `status`; declare `suspension`',
    );
  });

  it('has a bundle that loads with a CommonJS dependency in it', async () => {
    const files = await readTemplate(fillerFor({ kind: 'Sweep', group: 'example.com' }));
    const source = files.get('src/index.ts').replace("plural: 'sweeps'", "plural: parse('[from-yaml]')[0]");
    files.set('src/index.ts', `import { parse } from 'yaml';\n${source}`);
    await layOut(folderOf('plain'), files);
    await runIn(folderOf('plain'), 'build.js');
    mkdirSync(folderOf('alone'));
    copyFileSync(join(folderOf('plain'), 'dist/index.mjs'), folderOf('alone/index.mjs'));
    const { stdout, stderr } = await coxswain([
      'manifests',
      '--crds',
      '--plugins=sweep',
      `--plugin=${folderOf('alone')}`,
    ]).exited;
    expect(stdout, stderr).to.include('name: from-yaml.example.com');
  });

  for (const [flags, message] of [
    [['--group=example.com'], "required option '--kind <name>' not specified"],
    [['--kind=Sweep'], "required option '--group <domain>' not specified"],
    [['--kind=Sweep', '--group=example.com', '--installed-by=owner'], 'need --from-crd'],
    [['--from-crd=none.yaml'], 'none.yaml: there is no such file'],
  ]) {
    it(`is not written for ${flags.join(' ')}`, async () => {
      const { code, stderr } = await coxswain(['new-plugin', folderOf('refused'), ...flags]).exited;
      expect([code, stderr.includes(message)], stderr).to.eql([1, true]);
    });
  }
});
