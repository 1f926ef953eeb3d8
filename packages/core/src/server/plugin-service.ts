import type { KubeClient, Patch } from '@coxswain/kube';
import { dns1123LabelFault, dns1123SubdomainFault, pods } from '@coxswain/sdk';
import type { HttpService, ServiceTools, Workload } from '@coxswain/sdk';
import { Pointer } from 'rfc6902';
import { internalError } from './refusals.ts';
import type { ActivePlugin } from '../plugin/active-plugin.ts';
import type { Logger } from '../base/logger.ts';
import { faultFields } from '../base/logger.ts';
import { bearerTokenOf, pathOf, readBody, sendJson } from './http.ts';
import type { Handler } from './http.ts';
import { reviewToken } from './reviews.ts';

/** A merge patch would keep keys of the old value, and a JSON patch cannot reach into an absent status. */
function statusFieldPatch(workload: Workload, field: string, value: unknown): Patch {
  return workload.status
    ? { type: 'json', body: [{ op: 'add', path: new Pointer(['', 'status', field]).toString(), value }] }
    : { type: 'merge', body: { status: { [field]: value } } };
}

/** Objects outside `namespaces` are another operator's, and read as absent. */
export function serviceToolsOf(
  { plugin, configuration }: ActivePlugin,
  client: KubeClient,
  namespaces: readonly string[] | undefined,
): ServiceTools<Workload> {
  const mayExist = (namespace: string, name: string): boolean =>
    !dns1123LabelFault(namespace) &&
    !dns1123SubdomainFault(name) &&
    (namespaces?.includes(namespace) ?? true);
  return {
    ...configuration,
    now: () => new Date(),
    async reviewToken(token, audience) {
      const caller = await reviewToken(client, token, audience);
      return caller && { username: caller.username, extra: caller.extra ?? {} };
    },
    getWorkload: async (namespace, name) =>
      mayExist(namespace, name) ? await client.get(plugin.resource, { namespace, name }) : undefined,
    getPod: async (namespace, name) =>
      mayExist(namespace, name)
        ? await client.get(pods, { namespace, name }, { metadataOnly: true })
        : undefined,
    async setStatusField(workload, field, value, fieldManager) {
      const options = { subresource: 'status', fieldManager, metadataOnly: true, unfenced: true };
      await client.patch(
        plugin.resource,
        workload.metadata,
        statusFieldPatch(workload, field, value),
        options,
      );
    },
  };
}

export function serviceHandler(
  service: HttpService<Workload>,
  tools: ServiceTools<Workload>,
  logger: Logger,
): Handler {
  return async (request, response) => {
    let text: Promise<string | undefined> | undefined;
    const body = (limit: number): Promise<string | undefined> => (text ??= readBody(request, limit));
    const given = {
      method: request.method ?? 'GET',
      path: pathOf(request),
      bearerToken: bearerTokenOf(request),
      body,
    };
    try {
      const reply = await service.handle(given, tools);
      sendJson(response, reply.code, reply.body);
    } catch (error) {
      if (request.socket.destroyed) return;
      logger.error('A service failed', { service: service.name, ...faultFields(error) });
      sendJson(response, 500, { apiVersion: 'v1', kind: 'Status', ...internalError('internal error') });
    }
  };
}
