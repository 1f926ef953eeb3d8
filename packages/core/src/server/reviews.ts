import type { KubeClient } from '@coxswain/kube';

export interface Caller {
  username: string;
  uid?: string;
  groups?: string[];
  extra?: Record<string, string[]>;
}

/** A review stores nothing, so any replica may ask for one. */
async function review<Status>(
  client: KubeClient,
  apiVersion: string,
  kind: string,
  spec: object,
): Promise<Status> {
  const path = `/apis/${apiVersion}/${kind.toLowerCase()}s`;
  const body = { apiVersion, kind, spec };
  const reply = await client.request<{ status: Status }>({ method: 'POST', path, body, unfenced: true });
  return reply.status;
}

/** Who holds the token, if it is valid. Without an `audience`, it must be one for the API server itself. */
export async function reviewToken(
  client: KubeClient,
  token: string,
  audience?: string,
): Promise<Caller | undefined> {
  if (!token) return undefined;
  const { authenticated, audiences, user } = await review<{
    authenticated?: boolean;
    audiences?: string[];
    user?: Caller;
  }>(client, 'authentication.k8s.io/v1', 'TokenReview', {
    token,
    audiences: audience === undefined ? undefined : [audience],
  });
  // An authenticator that knows nothing of audiences vouches for the token and leaves this check to us.
  return authenticated && (audience === undefined || audiences?.includes(audience)) ? user : undefined;
}

export async function mayGetPath(
  client: KubeClient,
  { username, uid, groups, extra }: Caller,
  path: string,
): Promise<boolean> {
  const spec = { user: username, uid, groups, extra, nonResourceAttributes: { verb: 'get', path } };
  const { allowed } = await review<{ allowed: boolean }>(
    client,
    'authorization.k8s.io/v1',
    'SubjectAccessReview',
    spec,
  );
  return allowed;
}
