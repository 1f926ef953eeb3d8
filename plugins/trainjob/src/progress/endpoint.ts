import { hash } from 'node:crypto';
import { getPath } from '@coxswain/sdk';
import type { HttpService, ServiceRequest, ServiceResponse, ServiceTools } from '@coxswain/sdk';
import type { TrainJob } from '../resource.ts';
import { audienceOf, parsePath, type TrainJobName } from './address.ts';
import { RateLimit } from './rate-limit.ts';
import { Refusal } from './refusal.ts';
import { parseReport } from './report.ts';

const MAX_BODY_BYTES = 65_536;
const ONE_REPORTER = { perSecond: 10, burst: 30 };
const ALL_REPORTERS = { perSecond: 100, burst: 200 };

type Tools = ServiceTools<TrainJob>;

/** Takes progress reports from a TrainJob's own pods, and stores the latest in its status. */
export function progressEndpoint(port: number): HttpService<TrainJob> {
  // The first two bound what callers can make us ask the API server before we know who they are.
  const perToken = new RateLimit(ONE_REPORTER);
  const overall = new RateLimit(ALL_REPORTERS);
  const perTrainJob = new RateLimit(ONE_REPORTER);

  async function receive(request: ServiceRequest, tools: Tools): Promise<ServiceResponse> {
    const throttle = (limit: RateLimit, key: string): void => {
      if (!limit.allows(key, tools.now())) throw new Refusal(429, 'too many reports; send them less often');
    };

    const target = request.method === 'POST' ? parsePath(request.path) : undefined;
    if (!target) throw new Refusal(404, 'no such path or method');
    const body = await request.body(MAX_BODY_BYTES);
    if (body === undefined) throw new Refusal(413, `the body must be at most ${MAX_BODY_BYTES} bytes`);
    if (!request.bearerToken) throw new Refusal(403, 'a bearer token is required');

    throttle(perToken, hash('sha256', request.bearerToken));
    throttle(overall, '');
    const trainJob = await authorize(request.bearerToken, target, tools);
    throttle(perTrainJob, trainJob.metadata.uid);

    const trainerStatus = parseReport(body);
    if (trainerStatus) await store(trainJob, trainerStatus, tools);
    return { code: 200, body: trainerStatus ? { trainerStatus } : {} };
  }

  return {
    name: 'status-server',
    port,
    handle: (request, tools) =>
      receive(request, tools).catch((error: unknown) => {
        if (error instanceof Refusal) return error.response;
        throw error;
      }),
  };
}

async function authorize(token: string, target: TrainJobName, tools: Tools): Promise<TrainJob> {
  const { namespace, name } = target;
  const holder = await tools.reviewToken(token, audienceOf(target));
  if (!holder?.username.startsWith(`system:serviceaccount:${namespace}:`)) {
    throw new Refusal(403, 'the token is not valid for this TrainJob');
  }
  const trainJob = await tools.getWorkload(namespace, name);
  if (!trainJob || trainJob.metadata.deletionTimestamp) throw gone(target);

  // Any pod in the namespace can ask for the audience, so the pod that the token is bound to has to be ours.
  const [podName] = holder.extra['authentication.kubernetes.io/pod-name'] ?? [];
  const [podUid] = holder.extra['authentication.kubernetes.io/pod-uid'] ?? [];
  const pod = podName === undefined ? undefined : (await tools.getPod(namespace, podName))?.metadata;
  const isOwnPod =
    pod?.labels?.['jobset.sigs.k8s.io/jobset-name'] === name &&
    pod.uid === podUid &&
    // An older pod is left over from an earlier TrainJob of this name.
    pod.creationTimestamp >= trainJob.metadata.creationTimestamp;
  if (!isOwnPod) throw new Refusal(403, 'the token is not bound to a pod of this TrainJob');
  return trainJob;
}

async function store(trainJob: TrainJob, trainerStatus: object, tools: Tools): Promise<void> {
  try {
    await tools.setStatusField(trainJob, 'trainerStatus', trainerStatus, 'trainer-status');
  } catch (error) {
    const code = getPath(error, ['code']);
    if (code === 404) throw gone(trainJob.metadata);
    if ((code === 400 || code === 422) && error instanceof Error) throw new Refusal(422, error.message);
    throw error;
  }
}

function gone({ namespace, name }: TrainJobName): Refusal {
  return new Refusal(404, `TrainJob ${namespace}/${name} does not exist`);
}
