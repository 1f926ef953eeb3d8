import { getPath, parseJson } from '@coxswain/sdk';

/** A request on its way through the proxy, in the terms of an audit log. */
export interface ProxiedRequest {
  verb: 'get' | 'list' | 'watch' | 'create' | 'update' | 'patch' | 'delete';
  isWrite: boolean;
  /** Present on a write that asks for a dry run in its query, and so stores nothing. */
  isDryRun?: true;
  /** The plural, such as `jobs`. Empty for a request that names no resource. */
  resource: string;
  subresource?: string;
  /** Absent for a request that spans namespaces, such as the watch of an operator that serves all. */
  namespace?: string;
  name?: string;
  body?: unknown;
}

/** Every request with these properties, or a predicate. */
export type RequestMatch = Partial<Omit<ProxiedRequest, 'body'>> | ((request: ProxiedRequest) => boolean);

const WRITE_VERBS: Record<string, ProxiedRequest['verb']> = {
  POST: 'create',
  PUT: 'update',
  PATCH: 'patch',
  DELETE: 'delete',
};

const RESOURCE_PATH =
  /^\/(?:api|apis\/[^/]+)\/[^/]+(?:\/namespaces\/(?<namespace>[^/]+))?\/(?<resource>[^/]+)(?:\/(?<name>[^/]+)(?:\/(?<subresource>[^/]+))?)?$/;

export function parseRequest(method: string, target: string, text: string): ProxiedRequest {
  const [path = '', query] = target.split('?');
  const { namespace, resource = '', name, subresource } = RESOURCE_PATH.exec(path)?.groups ?? {};
  const parameters = new URLSearchParams(query);
  const isWatch = ['true', '1'].includes(parameters.get('watch') ?? '');
  const body = jsonIn(text);
  return {
    verb: WRITE_VERBS[method] ?? (isWatch ? 'watch' : resource && !name ? 'list' : 'get'),
    isWrite: method in WRITE_VERBS,
    ...(parameters.has('dryRun') && { isDryRun: true }),
    resource,
    subresource,
    namespace,
    name: name ?? (getPath(body, ['metadata', 'name']) as string | undefined),
    body,
  };
}

/** A body that is not JSON is left for the API server to refuse. */
function jsonIn(text: string): unknown {
  try {
    return text === '' ? undefined : parseJson(text);
  } catch {
    return undefined;
  }
}

export function isMatch(match: RequestMatch, request: ProxiedRequest): boolean {
  if (typeof match === 'function') return match(request);
  return Object.entries(match).every(([key, value]) => request[key as keyof ProxiedRequest] === value);
}
