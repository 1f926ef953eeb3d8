import { expect } from 'chai';
import { progressEndpoint } from '../../src/progress/endpoint.ts';
import { CREATED, trainJob } from '../support/fixtures.ts';

const PATH = '/apis/trainer.kubeflow.org/v1alpha1/namespaces/ns/trainjobs/tj/status';
const REPORT = { progressPercentage: 5, lastUpdatedTime: CREATED };
const POD = {
  uid: 'pod-uid',
  creationTimestamp: CREATED,
  labels: { 'jobset.sigs.k8s.io/jobset-name': 'tj' },
};
const HOLDER = {
  username: 'system:serviceaccount:ns:default',
  extra: {
    'authentication.kubernetes.io/pod-name': ['pod'],
    'authentication.kubernetes.io/pod-uid': ['pod-uid'],
  },
};
const gives = (value) => () => Promise.resolve(value);
const fails = (code) => () => Promise.reject(Object.assign(new Error('internal detail'), { code }));

describe('the progress endpoint', () => {
  let endpoint, stored, reviews;
  beforeEach(() => ([endpoint, stored, reviews] = [progressEndpoint(0), [], 0]));

  function post({ text = JSON.stringify({ trainerStatus: REPORT }), seconds = 0, tools, ...request } = {}) {
    return endpoint.handle(
      { method: 'POST', path: PATH, bearerToken: 'token', body: gives(text), ...request },
      {
        reviewToken: () => Promise.resolve(++reviews && HOLDER),
        getWorkload: gives(trainJob()),
        getPod: gives({ metadata: POD }),
        setStatusField: (_trainJob, ...write) => Promise.resolve(stored.push(write)),
        now: () => new Date(seconds * 1000),
        ...tools,
      },
    );
  }

  it('stores and echoes the known fields, with the time as Kubernetes writes it', async () => {
    const metrics = [{ name: 'loss', value: '0.5' }];
    const sent = {
      ...REPORT,
      other: 1,
      estimatedRemainingSeconds: null,
      metrics: [{ ...metrics[0], other: 1 }],
    };
    const text = JSON.stringify({
      trainerStatus: { ...sent, lastUpdatedTime: '2026-01-01T01:00:00.25+01:00' },
    });
    expect(await post({ text })).to.eql({ code: 200, body: { trainerStatus: { ...REPORT, metrics } } });
    expect(stored).to.eql([['trainerStatus', { ...REPORT, metrics }, 'trainer-status']]);
  });

  it('writes nothing for a body without a report', async () => {
    expect(await post({ text: '{"other":1}' })).to.eql({ code: 200, body: {} });
    expect(stored).to.eql([]);
  });

  const podWith = (changes) => ({ tools: { getPod: gives({ metadata: { ...POD, ...changes } }) } });
  const reporting = (changes) => ({ text: JSON.stringify({ trainerStatus: { ...REPORT, ...changes } }) });
  for (const [what, request, code, reason] of [
    ['another method', { method: 'GET' }, 404, 'NotFound'],
    ['another path', { path: `${PATH}/more` }, 404, 'NotFound'],
    ['a path that climbs', { path: PATH.replace('/tj/', '/../') }, 404, 'NotFound'],
    ['a TrainJob that does not exist', { tools: { getWorkload: gives(undefined) } }, 404, 'NotFound'],
    [
      'a TrainJob being deleted',
      { tools: { getWorkload: gives(trainJob({}, { deletionTimestamp: CREATED })) } },
      404,
      'NotFound',
    ],
    ['a TrainJob deleted meanwhile', { tools: { setStatusField: fails(404) } }, 404, 'NotFound'],
    [
      "another namespace's account",
      { tools: { reviewToken: gives({ ...HOLDER, username: 'system:serviceaccount:ns2:a' }) } },
      403,
      'Forbidden',
    ],
    ['a pod that is gone', { tools: { getPod: gives(undefined) } }, 403, 'Forbidden'],
    ['a pod that was replaced', podWith({ uid: 'other' }), 403, 'Forbidden'],
    [
      'a pod of an earlier TrainJob of that name',
      podWith({ creationTimestamp: '2025-12-31T23:59:59Z' }),
      403,
      'Forbidden',
    ],
    ['text that is not JSON', { text: '{' }, 422, 'Invalid'],
    ['a body that is not an object', { text: 'null' }, 422, 'Invalid'],
    ['metrics that are not a list', reporting({ metrics: {} }), 422, 'Invalid'],
    ['a report without a time', reporting({ lastUpdatedTime: undefined }), 422, 'Invalid'],
    ['a time that Go cannot read', reporting({ lastUpdatedTime: '2026-01-01t00:00:00z' }), 422, 'Invalid'],
  ]) {
    it(`answers ${code} to ${what}`, async () => {
      const response = await post(request);
      expect(response.code).to.equal(code);
      expect(response.body).to.include({ kind: 'Status', status: 'Failure', code, reason });
      expect(stored).to.eql([]);
    });
  }

  it("leaves a failure that is not the caller's to the operator, which logs it and answers 500", async () => {
    for (const tools of [{ reviewToken: fails(503) }, { setStatusField: fails(403) }]) {
      expect(await post({ tools }).catch((error) => error.message)).to.equal('internal detail');
    }
  });

  async function accepted(count, requestFor) {
    const responses = await Promise.all(Array.from({ length: count }, (_, index) => post(requestFor(index))));
    return responses.filter(({ code }) => code !== 429).length;
  }

  it('slows one token down before it asks the API server, and lets it go on later', async () => {
    expect([await accepted(50, () => ({})), reviews]).to.eql([30, 30]);
    expect(await accepted(50, () => ({ seconds: 1 }))).to.equal(10);
  });

  it('slows the pods of one TrainJob down together, and no other TrainJob', async () => {
    expect(await accepted(50, (index) => ({ bearerToken: `token-${index}` }))).to.equal(30);
    expect((await post({ tools: { getWorkload: gives(trainJob({}, { uid: 'other' })) } })).code).to.equal(
      200,
    );
  });

  it('bounds the reviews that unknown callers can cause', async () => {
    await accepted(300, (index) => ({ bearerToken: `token-${index}` }));
    expect(reviews).to.equal(200);
  });
});
