import type { KubeClient } from '@coxswain/kube';
import type { JsonSchema } from '../../packages/core/src/plugin/json-schema.ts';
import { DOCUMENT_PATHS, extractTypes } from './extract.ts';
import type { OpenApiDocument } from './extract.ts';

export interface PublishedTypes {
  formatVersion: 1;
  /** The major and minor version of the API server. */
  kubernetes: string;
  types: Record<string, JsonSchema>;
}

export async function readPublishedTypes(client: KubeClient): Promise<PublishedTypes> {
  const { major, minor } = await client.request<{ major: string; minor: string }>({ path: '/version' });
  const documents = await Promise.all(
    DOCUMENT_PATHS.map((path) => client.request<OpenApiDocument>({ path })),
  );
  return { formatVersion: 1, kubernetes: `${major}.${minor}`, types: extractTypes(documents) };
}
