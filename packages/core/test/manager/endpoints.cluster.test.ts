import { readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { eventually } from '@coxswain/testkit';
import { expect } from 'chai';
import { parse, stringify } from 'yaml';
import { processPermissionsOf } from '../../src/index.ts';
import { call } from '../support/http.ts';
import { Harbour } from './harbour.ts';

/** Stores the body of `POST /NAMESPACE/NAME` in the workload's status, for a token of the audience `reports`. */
const reports = {
  name: 'reports',
  port: 0,
  async handle({ path, bearerToken, body }, tools) {
    const caller = await tools.reviewToken(bearerToken ?? '', 'reports');
    if (!caller) return { code: 403, body: 'who?' };
    const [, namespace, name] = path.split('/');
    const [buoy, pod] = await Promise.all([
      tools.getWorkload(namespace, name),
      tools.getPod(namespace, name),
    ]);
    if (!buoy || pod) return { code: 404, body: 'where?' };
    const text = await body(64);
    if (text === undefined) return { code: 413, body: 'too much' };
    await tools.setStatusField(buoy, 'report', JSON.parse(text), 'reporter');
    return { code: 200, body: caller.username };
  },
};

const rbac = (kind) => ({
  group: 'rbac.authorization.k8s.io',
  version: 'v1',
  kind,
  plural: `${kind.toLowerCase()}s`,
  clusterScoped: kind.startsWith('Cluster'),
});

describe('an operator that has only the permissions it asks for', () => {
  let harbour, operator, ca;

  const tokenOf = async (account, ...flags) =>
    (
      await harbour.cluster.kubectl('create', 'token', account, `--namespace=${harbour.namespace}`, ...flags)
    ).trim();
  const as = (token) => ({ ca, headers: token ? { authorization: `bEaReR ${token}` } : {} });
  const report = (path, token, body) =>
    call(`https://127.0.0.1:${operator.ports.reports}/${path}`, { ...as(token), method: 'POST', body });

  async function accountWith(account, permissions) {
    await harbour.cluster.kubectl('create', 'serviceaccount', account, `--namespace=${harbour.namespace}`);
    const subjects = [{ kind: 'ServiceAccount', name: account, namespace: harbour.namespace }];
    for (const [namespace, rules] of Map.groupBy(permissions, (each) => each.namespace)) {
      const kind = namespace ? 'Role' : 'ClusterRole';
      const metadata = { namespace, name: `${harbour.namespace}-${account}` };
      await harbour.client.create(rbac(kind), { metadata, rules });
      await harbour.client.create(rbac(`${kind}Binding`), {
        metadata,
        subjects,
        roleRef: { kind, name: metadata.name },
      });
    }
    return tokenOf(account);
  }

  before(async () => {
    harbour = await Harbour.open({ services: [reports] });
    const options = {
      namespaces: [harbour.namespace],
      perPlugin: { [harbour.plugin.name]: { controller: false } },
      metrics: { address: '127.0.0.1:0', authenticate: true },
      name: harbour.namespace,
    };
    const settings = parse(await readFile(harbour.cluster.operatorKubeconfig, 'utf8'));
    settings.users[0].user = {
      token: await accountWith('operator', processPermissionsOf(harbour.options(options))),
    };
    const kubeconfig = join(dirname(harbour.cluster.operatorKubeconfig), `${harbour.namespace}.kubeconfig`);
    await writeFile(kubeconfig, stringify(settings));
    operator = await harbour.start({ ...options, kubeconfig });
    harbour.configurationName = `${harbour.namespace}-${harbour.plugin.name}`;
    ca = await harbour.caBundle();
  });
  after(() => Harbour.closeAll());

  it('shows its metrics only to those who may get them', async () => {
    const scrape = (token) => call(`https://127.0.0.1:${operator.ports.metrics}/metrics`, as(token));
    const scraper = await accountWith('scraper', [{ nonResourceURLs: ['/metrics'], verbs: ['get'] }]);
    await eventually(async () =>
      (await scrape(scraper)).text.includes('coxswain_certificate_expiry_timestamp_seconds{'),
    );
    const refused = await Promise.all([undefined, 'nonsense', await tokenOf('default')].map(scrape));
    expect(refused.map(({ code }) => code)).to.deep.equal([401, 401, 403]);
    expect((await call(`http://127.0.0.1:${operator.ports.health}/metrics`)).code).to.equal(404);
  });

  it("serves a plugin's endpoint, which replaces a status field whole", async () => {
    const token = await tokenOf('default', '--audience=reports');
    const { metadata } = await harbour.create({});
    const path = `${metadata.namespace}/${metadata.name}`;
    expect(JSON.parse((await report(path, token, '{"a":"1"}')).text)).to.equal(
      `system:serviceaccount:${harbour.namespace}:default`,
    );
    await report(path, token, '{"b":"2"}');
    expect((await harbour.client.get(harbour.kind, metadata)).status).to.deep.equal({ report: { b: '2' } });
  });

  it('lets that endpoint refuse bad callers, names and bodies, and answers 500 when it throws', async () => {
    const token = await tokenOf('default', '--audience=reports');
    const elsewhere = await harbour.create({}, { namespace: await harbour.cluster.createNamespace() });
    const path = `${harbour.namespace}/${(await harbour.create({})).metadata.name}`;
    const replies = await Promise.all([
      report(path, await tokenOf('default'), '{}'),
      report(path, undefined, '{}'),
      report(`${harbour.namespace}/a%2Fb`, token, '{}'),
      report(`${elsewhere.metadata.namespace}/${elsewhere.metadata.name}`, token, '{}'),
      report(path, token, ' '.repeat(65)),
      report(path, token, '{'),
    ]);
    expect(replies.map(({ code }) => code)).to.deep.equal([403, 403, 404, 404, 413, 500]);
    expect(JSON.parse(replies.at(-1).text)).to.include({ kind: 'Status', reason: 'InternalError' });
  });
});
