import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installOf } from '@coxswain/core';
import * as sdk from '@coxswain/sdk';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse } from 'yaml';
import { NAMESPACE, scratchFile } from '../support/deploy-tools.ts';
import { blocksOf, read } from '../support/markdown.ts';
import { outfit, PARTS } from '../support/outfit.ts';
import { startStrictCluster } from '../support/release.ts';

async function documentedModules() {
  const folder = mkdtempSync(join(tmpdir(), 'coxswain-page-'));
  const modules = blocksOf(read('docs/plugins/child-kinds-and-permissions.md')).map(({ text }, index) => {
    const file = join(folder, `${index}.mts`);
    writeFileSync(file, text.replaceAll('@coxswain/sdk', import.meta.resolve('@coxswain/sdk')));
    return import(file);
  });
  return Promise.all(modules).finally(() => rmSync(folder, { recursive: true }));
}

/** Whether everything in `wanted` is in `stored`, beside what the API server adds. */
const holds = (stored, wanted) =>
  typeof wanted === 'object'
    ? Object.entries(wanted).every(([key, value]) => holds(stored?.[key], value))
    : String(stored) === String(wanted);

describe('the kinds that run no pod, under an operator that has only the generated Roles', () => {
  let cluster, options, operator, scout, rebinder, hasClaims;
  const namespaces = {};

  const create = (plugin, namespace, name, spec) =>
    cluster.client.create(plugin.resource, { metadata: { namespace, name }, spec });
  const patch = (kind, { metadata: { namespace, name } }, body) =>
    cluster.kubectl(
      'patch',
      sdk.qualifiedPluralOf(kind),
      name,
      `--namespace=${namespace}`,
      '--type=merge',
      `--patch=${JSON.stringify(body)}`,
    );
  const edit = async (workload, spec) => {
    await patch(outfit.resource, workload, { spec });
    await eventually(async () => {
      const { metadata, status } = await cluster.client.get(outfit.resource, workload.metadata);
      return status?.seen === metadata.generation;
    });
  };
  const warningOn = (workload, text) =>
    eventually(async () => {
      const warnings = (await cluster.events(workload)).filter(({ type }) => type === 'Warning');
      expect(warnings.map(({ message }) => message).join('\n')).to.match(text);
    });

  before(async () => {
    cluster = await startStrictCluster();
    hasClaims = (await cluster.kubectl('api-versions')).split('\n').includes('resource.k8s.io/v1');
    const [first, { binding }] = await documentedModules();
    scout = first.default;
    rebinder = sdk.definePlugin({
      resource: { ...scout.resource, kind: 'Rebinder', plural: 'rebinders' },
      owns: [sdk.roleBindings],
      permissions: [
        { apiGroups: [sdk.roles.group], resources: ['roles'], resourceNames: ['a', 'b'], verbs: ['bind'] },
      ],
      children: ({ spec }, observed) => [binding('rebound', spec.image, observed)],
      status: () => ({}),
    });
    for (const use of [...Object.keys(PARTS), 'scout', 'greedy'])
      namespaces[use] = await cluster.createNamespace();
    options = { plugins: [outfit, scout, rebinder], namespaces: Object.values(namespaces) };

    const install = await installOf({ operator: options, image: 'none', configurationFile: () => '' });
    const access = install.operator.filter(({ kind }) => /Role|ServiceAccount/.test(kind));
    await cluster.apply(
      scratchFile({ apiVersion: 'v1', kind: 'List', items: [...install.namespaces, ...access] }),
    );
    const kubeconfig = parse(readFileSync(cluster.kubeconfig, 'utf8'));
    const token = await cluster.kubectl('create', 'token', 'coxswain', `--namespace=${NAMESPACE}`);
    kubeconfig.users[0].user = { token: token.trim() };
    options.kubeconfig = scratchFile(kubeconfig);
    operator = await cluster.startOperator(options);
  });
  after(() => cluster?.stop());

  for (const [part, [field, bodyOf]] of Object.entries(PARTS)) {
    it(`creates, keeps in step, leaves quiet and removes ${part}`, async () => {
      const [kind, namespace] = [sdk[part], namespaces[part]];
      const others = part === 'roleBindings' ? ['roles'] : [];
      const workload = await create(outfit, namespace, 'outfit', { size: 1, parts: [...others, part] });
      const stored = () => cluster.client.get(kind, { namespace, name: 'outfit' });
      const reaches = (size) => eventually(async () => holds(await stored(), bodyOf(size)) && stored());
      // Every other test shows that the plugin goes on working on such a cluster.
      if (part === 'resourceClaimTemplates' && !hasClaims)
        return warningOn(workload, /ResourceClaimTemplate/);

      const made = await reaches(1);
      expect(sdk.controllerUidOf(made)).to.equal(workload.metadata.uid);
      await edit(workload, { size: 2 });
      const edited = await reaches(2);
      expect(edited.metadata.uid === made.metadata.uid, 'it was changed in place').to.equal(Boolean(field));
      if (field) {
        await patch(kind, edited, bodyOf(1));
        await reaches(2);
      }

      await edit(workload, { suspend: true });
      const writes = () => cluster.writes({ namespace, resource: kind.plural });
      const before = writes();
      await operator.stop();
      operator = await cluster.startOperator(options);
      await edit(workload, { suspend: false });
      await edit(workload, { suspend: true });
      expect(writes()).to.eql(before);
      expect((await stored()).metadata.uid).to.equal(edited.metadata.uid);

      await edit(workload, { parts: others });
      await eventually(async () => (await stored()) === undefined);
      expect(cluster.requests({ namespace, code: 403 })).to.eql([]);
    });
  }

  it('says which rule the operator lacks when a Role grants more than `permissions`', async () => {
    const namespace = namespaces.greedy;
    const workload = await create(outfit, namespace, 'outfit', { size: 3, parts: ['roles', 'roleBindings'] });
    await warningOn(workload, /not currently held.*endpoints.*delete/s);
    expect(await cluster.client.get(sdk.roleBindings, { namespace, name: 'outfit' })).to.equal(undefined);
  });

  it("runs the manual's plugin, whose pods may list pods and no more", async () => {
    const namespace = namespaces.scout;
    await create(scout, namespace, 'scout', { image: 'scout:1' });
    const [pod] = await eventually(async () => {
      const found = await cluster.client.list(sdk.pods, { namespace });
      return found.length > 0 && found;
    });
    expect(pod.spec.containers[0].resources.limits).to.eql({ 'nvidia.com/gpu': '8' });
    const account = `system:serviceaccount:${namespace}:${pod.spec.serviceAccountName}`;
    const asPod = (resource) =>
      cluster.kubectl('get', resource, `--namespace=${namespace}`, `--as=${account}`);
    expect(await asPod('pods')).to.include(pod.metadata.name);
    expect(await asPod('secrets').catch(String)).to.include('Forbidden');
    const { spec } = await cluster.client.get(sdk.networkPolicies, { namespace, name: 'scout' });
    expect(spec.ingress).to.eql([{ from: [{ podSelector: spec.podSelector }] }]);
  });

  it('points a RoleBinding elsewhere as the manual says', async () => {
    const namespace = namespaces.scout;
    const pointsAt = (role) =>
      eventually(async () => {
        const stored = await cluster.client.get(sdk.roleBindings, { namespace, name: 'rebound' });
        expect(stored?.roleRef.name).to.equal(role);
      });
    const workload = await create(rebinder, namespace, 'rebinder', { image: 'a' });
    await pointsAt('a');
    await patch(rebinder.resource, workload, { spec: { image: 'b' } });
    await pointsAt('b');
  });
});
