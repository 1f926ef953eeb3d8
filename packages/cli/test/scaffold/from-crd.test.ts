import { expect } from 'chai';
import { parse } from 'yaml';
import { packageFromCrd } from '../../src/scaffold/from-crd/index.ts';
import { toYamlDocuments } from '../../src/yaml-documents.ts';
import { conditions, crdOf, listOf, mapOf, object, podTemplate, RENDER, version } from '../support/crds.ts';
import { scratchFolder } from '../support/scratch.ts';

const text = { type: 'string' };
const flag = { type: 'boolean' };
const SERVICE = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'a' } };
const withSpec = (fields, more) => crdOf({ properties: { ...RENDER, spec: object(fields, more) } });
const twoVersions = crdOf({
  versions: [
    version('v1', RENDER),
    version('v2', { ...RENDER, spec: object({ shot: text }) }, { storage: false }),
    version('v0', RENDER, { storage: false, served: false }),
  ],
});
const several = [
  SERVICE,
  crdOf(),
  crdOf({ kind: 'Bake' }),
  crdOf({ kind: 'Bake', group: 'oven.example.com' }),
];

describe('coxswain new-plugin --from-crd', () => {
  const write = scratchFolder();
  const make = (input, flags = {}) =>
    packageFromCrd({
      fromCrd: write(typeof input === 'string' ? input : toYamlDocuments([input].flat())),
      ...flags,
    });
  const fileOf = async (file, ...args) => (await make(...args)).files.get(file);

  it('keeps the whole CRD, less what a cluster added', async () => {
    const stored = { ...twoVersions, metadata: { ...twoVersions.metadata, uid: '1' }, status: {} };
    expect(JSON.parse(await fileOf('src/crd.json', stored))).to.eql(twoVersions);
  });

  it("leaves out a cluster's caBundle", async () => {
    const url = 'https://studio.example.com/convert';
    const conversion = { strategy: 'Webhook', webhook: { clientConfig: { url, caBundle: 'Y2E=' } } };
    const { metadata, spec } = twoVersions;
    const stored = { ...twoVersions, metadata: { ...metadata, uid: '1' }, spec: { ...spec, conversion } };
    const kept = JSON.parse(await fileOf('src/crd.json', stored));
    expect(kept.spec.conversion.webhook.clientConfig).to.eql({ url });
  });

  for (const [what, input, flags, expected] of [
    ['the one CRD among other objects', [SERVICE, crdOf()], {}, "<Render>(crd, { version: 'v1' })"],
    ['a CRD in a List', { apiVersion: 'v1', kind: 'List', items: [crdOf()] }, {}, '<Render>'],
    ['a CRD by its kind', several, { kind: 'render' }, '<Render>'],
    ['a CRD by its group', several, { group: 'oven.example.com' }, '<Bake>'],
    ['the later of two copies', [crdOf(), withSpec({ later: text })], {}, 'later?: string'],
    ['the storage version', twoVersions, {}, 'scene: string'],
    ['another version', twoVersions, { crdVersion: 'v2' }, 'shot?: string'],
    ['a CRD that its owner installs', crdOf(), { installedBy: 'owner' }, "installedBy: 'owner'"],
  ]) {
    it(`takes ${what}`, async () =>
      expect(await fileOf('src/resource.ts', input, flags)).to.include(expected));
  }

  for (const [input, flags, message] of [
    ['', {}, /holds no CustomResourceDefinition; kubectl get crd/],
    [SERVICE, {}, /holds no CustomResourceDefinition, only Service/],
    ['a: [', {}, /\.yaml:1: not valid YAML/],
    [
      several,
      {},
      /choose with --kind.*: Render in studio.example.com, Bake in studio.example.com, Bake in oven/,
    ],
    [several, { kind: 'Bake' }, /--group if need be: Bake in studio.example.com, Bake in oven.example.com$/],
    [several, { kind: 'Stew' }, /has --kind "Stew"; it holds Render in/],
    [twoVersions, { crdVersion: 'v0' }, /--crd-version: the CRD does not serve "v0"; choose from "v1", "v2"/],
    [{ ...crdOf(), apiVersion: 'apiextensions.k8s.io/v1beta1' }, {}, /yaml:2: apiVersion: is not/],
    [{ ...crdOf(), spec: undefined }, {}, /spec.group: is missing/],
    [crdOf({ kind: "It's" }), {}, /yaml:10: spec.names.kind: "It's" cannot be used/],
    [crdOf({ group: 'a.b/$(c)' }), {}, /spec.group: .* cannot be used/],
    [
      withSpec({ a: { type: 'text' } }),
      {},
      /yaml:\d\d: spec.versions\[0\].*properties.a.type: must be object,/,
    ],
    [withSpec({ a: { type: 'array' } }), {}, /properties.a.items: must be a schema/],
    [withSpec({ a: { $ref: 'other.json' } }), {}, /a.\$ref: Kubernetes allows no reference/],
    [crdOf({ scope: 'cluster' }), {}, /spec.scope: must be Namespaced or Cluster/],
    [withSpec({ a: { type: 'integer', minimum: '1' } }), {}, /a.minimum: must be a number/],
    [withSpec([]), {}, /spec.properties: must be a map/],
    [withSpec({}, { required: 'a' }), {}, /spec.required: must be a list/],
    [crdOf(), { workload: 'Farm' }, /--workload: "Farm" cannot be used: give a kind and its group/],
    [crdOf(), { workload: 'farm.example.com' }, /--workload: "farm" cannot be used/],
    [crdOf(), { workload: 'Render.studio.example.com' }, /is the CRD itself/],
  ]) {
    it(`refuses with ${message}`, async () => {
      expect(await make(input, flags).catch((error) => error.message)).to.match(message);
    });
  }

  for (const [schema, type] of [
    [{ type: 'integer' }, 'a?: number;'],
    [{ type: 'number', default: 0 }, 'a: number;'],
    [{ 'x-kubernetes-int-or-string': true }, 'a?: string | number;'],
    [{ 'x-kubernetes-preserve-unknown-fields': true }, 'a?: unknown;'],
    [{ type: 'object' }, 'a?: { [key: string]: unknown };'],
    [listOf({ ...text, enum: ['x', 'y', null], nullable: true }), "a?: ('x' | 'y' | null)[];"],
    [mapOf(listOf(flag)), 'a?: { [key: string]: boolean[] };'],
    [podTemplate, 'a?: sdk.PodTemplateSpec;'],
    [object({ spec: object({ containers: listOf(object({ name: text })) }) }), 'containers?: {'],
    [conditions, 'a?: (sdk.Condition & {'],
    [{ ...text, description: 'Two\nlines.' }, '  /**\n   * Two\n   * lines.\n   */\n  a?: string;'],
  ]) {
    it(`gives the type ${JSON.stringify(type)}`, async () => {
      expect(await fileOf('src/resource.ts', withSpec({ a: schema }))).to.include(type);
    });
  }

  for (const [fields, found] of [
    [{ suspend: flag, policy: object({ suspend: flag }) }, 'spec.suspend'],
    [{ policy: object({ paused: flag }) }, 'spec.policy.paused'],
    [{ suspend: text }, undefined],
    [{ job: object({ spec: object({ suspend: flag }) }) }, undefined],
    [{ 'a.b': object({ suspend: flag }) }, undefined],
  ]) {
    it(`suspends by ${found} among ${Object.keys(fields)}`, async () => {
      expect(/field: '(.*?)'/.exec(await fileOf('src/index.ts', withSpec(fields)))?.[1]).to.equal(found);
    });
  }

  it('writes an example with the required fields and one pod template', async () => {
    const required = {
      size: { type: 'integer', minimum: 4 },
      mode: { ...text, enum: ['on'] },
      tags: listOf(text, { minItems: 1 }),
    };
    const crd = withSpec(
      { ...required, note: text, steps: listOf(podTemplate) },
      { required: Object.keys(required) },
    );
    const { spec, ...rest } = parse(await fileOf('example.yaml', crd), { version: '1.1' });
    expect(rest).to.eql({
      apiVersion: 'studio.example.com/v1',
      kind: 'Render',
      metadata: { name: 'example' },
    });
    expect({ ...spec, steps: undefined }).to.eql({
      size: 4,
      mode: 'on',
      tags: ['example'],
      steps: undefined,
    });
    expect(spec).to.have.nested.property('steps[0].spec.containers[0].name', 'main');
  });

  for (const [what, crd, flags, kind, note] of [
    [
      'a kind with no spec',
      crdOf({ properties: { status: RENDER.status } }),
      {},
      'RenderRun',
      'has no spec object',
    ],
    ['a cluster-scoped kind', crdOf({ scope: 'Cluster' }), {}, 'RenderRun', 'is cluster-scoped'],
    [
      'a kind with no status',
      crdOf({ versions: [version('v1', RENDER, { subresources: {} })] }),
      {},
      'RenderRun',
      'has no status subresource',
    ],
    [
      'any kind, on request',
      crdOf(),
      { workload: 'Farm.example.org' },
      'Farm',
      'companion of the new kind Farm',
    ],
  ]) {
    it(`makes a companion of ${what}`, async () => {
      const { files, notes } = await make(crd, flags);
      expect(files.get('src/index.ts'))
        .to.include(`kind: '${kind}'`)
        .and.include("import { resource as companion } from './resource.ts';")
        .and.include('companions: [{ kind: companion }]');
      expect(notes.join()).to.include(note);
    });
  }

  it('speaks of a queue in the README only of a kind that is queued', async () => {
    const [plain, withCompanion] = [await make(crdOf()), await make(crdOf({ scope: 'Cluster' }))];
    expect(plain.files.get('README.md')).to.include('## Read more').and.not.match(/queue/i);
    expect(withCompanion.files.get('README.md')).to.include('## Queue it');
  });

  it("gives a built-in's namesake another name, and leaves out a built-in that has the very kind", async () => {
    const namesake = await make(crdOf({ kind: 'JobSet' }));
    expect(namesake.files.get('src/index.ts')).to.include("name: 'own-jobset'");
    expect(namesake.files.get('Dockerfile')).to.include('/opt/coxswain/plugins/own-jobset/');
    expect(namesake.notes).to.eql([]);
    const { files, notes } = await make(crdOf({ kind: 'JobSet', group: 'jobset.x-k8s.io' }));
    expect(notes.join()).to.include('The built-in plugin jobset has');
    expect(files.get('README.md')).to.include('render --plugin . --config coxswain.yaml example.yaml');
  });
});
