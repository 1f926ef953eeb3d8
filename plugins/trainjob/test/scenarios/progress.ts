import { sign } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:https';
import { json } from 'node:stream/consumers';
import { jobSets } from '@coxswain/plugin-jobset';
import { configMaps, pods } from '@coxswain/sdk';
import { expect } from 'chai';
import { trainJobs } from '../../src/index.ts';
import { counts, CREATED, podIn } from '../support/fixtures.ts';
import { Scenario } from '../support/scenario.ts';

const REPORT = {
  progressPercentage: 40,
  metrics: [{ name: 'loss', value: '0.3' }],
  lastUpdatedTime: CREATED,
};

export function describeProgress(operator) {
  let s, audience, authority, ownToken;

  /** A token as the kubelet would ask for it, for a pod of the JobSet `jobSet`, or bound to no pod. */
  async function tokenFor(jobSet, audiences = [audience]) {
    const metadata = { generateName: 'pod-', labels: { 'jobset.sigs.k8s.io/jobset-name': jobSet } };
    const pod =
      jobSet && (await s.create(pods, { metadata, spec: { containers: [{ name: 'node', image: 'x' }] } }));
    const boundObjectRef = pod && {
      apiVersion: 'v1',
      kind: 'Pod',
      name: pod.metadata.name,
      uid: pod.metadata.uid,
    };
    const path = `/api/v1/namespaces/${s.namespace}/serviceaccounts/default/token`;
    return (await s.client.request({ method: 'POST', path, body: { spec: { audiences, boundObjectRef } } }))
      .status.token;
  }

  /** No token is issued for under ten minutes, so this signs one with the test cluster's own key. */
  function expiringIn(seconds) {
    const [header, payload] = ownToken.split('.');
    const now = Math.floor(Date.now() / 1000);
    const claims = {
      ...JSON.parse(Buffer.from(payload, 'base64url')),
      iat: now - 7200,
      nbf: now - 7200,
      exp: now + seconds,
    };
    const signed = `${header}.${Buffer.from(JSON.stringify(claims)).toString('base64url')}`;
    const key = readFileSync(s.cluster.controlPlane.layout.serviceAccountKey);
    return `${signed}.${sign('sha256', Buffer.from(signed), { key, dsaEncoding: 'ieee-p1363' }).toString('base64url')}`;
  }

  async function post(token, trainerStatus = REPORT, padding = 0) {
    const port = operator.current.operator.ports['status-server'];
    const headers = token ? { authorization: `bEaReR ${token}` } : {};
    const sent = request({
      host: '127.0.0.1',
      port,
      method: 'POST',
      path: `/apis/${audience}`,
      ca: authority,
      headers,
      agent: false,
    });
    sent.end(JSON.stringify({ trainerStatus }).padEnd(padding));
    const [response] = await once(sent, 'response');
    return { code: response.statusCode, body: await json(response) };
  }

  const reported = async () => (await s.get(trainJobs)).status?.trainerStatus;
  const setJobSetStatus = (status) => s.patch(jobSets, 'tj', { status }, { subresource: 'status' });

  before(async () => {
    s = await Scenario.start();
    await s.submit();
    const { volumes } = podIn(await s.jobSet());
    ({ audience } = volumes[0].projected.sources[0].serviceAccountToken);
    authority = (await s.get(configMaps, 'tj-tls-config')).data['ca.crt'];
    ownToken = await tokenFor('tj');
  });

  for (const [what, token] of [
    ['no token', () => undefined],
    ['text that is no token', () => 'nonsense'],
    ['an expired token', () => expiringIn(-3600)],
    ['a token for the API server', () => tokenFor('tj', [])],
    [
      "a token for another TrainJob's audience",
      () => tokenFor('other', [audience.replace('/tj/', '/other/')]),
    ],
    ["a token with the right audience from another TrainJob's pod", () => tokenFor('other')],
    ['a token that is bound to no pod', () => tokenFor(undefined)],
  ]) {
    it(`refuses a report with ${what}`, async () => {
      const { code, body } = await post(await token(), { ...REPORT, progressPercentage: 99 });
      expect([code, body.kind, body.reason]).to.eql([403, 'Status', 'Forbidden']);
      expect((await reported())?.progressPercentage).not.to.equal(99);
    });
  }

  it('stores a report from its own pod, and replaces it whole with the next', async () => {
    expect(await post(ownToken)).to.eql({ code: 200, body: { trainerStatus: REPORT } });
    expect(await reported()).to.eql(REPORT);
    const next = { estimatedRemainingSeconds: 0, lastUpdatedTime: CREATED };
    expect((await post(expiringIn(3600), next)).code).to.equal(200);
    expect(await reported()).to.eql(next);
  });

  it('takes a body of 65,536 bytes and no more', async () => {
    expect((await post(ownToken, REPORT, 65_536)).code).to.equal(200);
    expect((await post(ownToken, REPORT, 65_537)).body).to.include({
      code: 413,
      reason: 'RequestEntityTooLarge',
    });
  });

  it('refuses a report that breaks the schema, naming the field', async () => {
    for (const bad of [
      { progressPercentage: 101 },
      { estimatedRemainingSeconds: 'soon' },
      { metrics: [{ name: 'a' }] },
    ]) {
      const { body } = await post(ownToken, { ...REPORT, ...bad });
      expect(body).to.include({ code: 422, reason: 'Invalid' });
      expect(body.message).to.contain(Object.keys(bad)[0]);
    }
  });

  it("follows a JobSet that another controller runs, and keeps the trainer's report", async () => {
    await post(ownToken);
    await setJobSetStatus({ replicatedJobsStatus: [counts('node', { active: 1 })] });
    await s.counts({ active: 1 });
    await s.edit({ suspend: true });
    await s.jobSet(({ spec }) => spec.suspend);
    await s.conditions('Suspended=True Suspended');
    await setJobSetStatus({ replicatedJobsStatus: [counts('node', { suspended: 1 })] });
    await s.edit({ suspend: false });
    await s.jobSet(({ spec }) => !spec.suspend);
    await s.conditions('Suspended=False Resumed');
    await setJobSetStatus({
      conditions: [
        { type: 'Completed', status: 'True', reason: 'Done', message: '', lastTransitionTime: CREATED },
      ],
    });
    await s.conditions('Suspended=False Resumed', 'Complete=True Done');
    expect(await reported()).to.eql(REPORT);
    expect(s.writes({ resource: 'jobs' })).to.eql([]);
  });
}
