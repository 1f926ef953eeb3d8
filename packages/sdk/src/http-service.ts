import type { Configuration } from './observed.ts';
import type { KubeObject } from './wire.ts';

/** A request to an `HttpService`. Nobody has checked its token yet. */
export interface ServiceRequest {
  readonly method: string;
  readonly path: string;
  readonly bearerToken?: string;
  /** Reads the body as text. Resolves to `undefined`, reading no more, once it is over `limit` bytes. */
  body(limit: number): Promise<string | undefined>;
}

/** What an `HttpService` answers: an HTTP status and a body. */
export interface ServiceResponse {
  code: number;
  /** Sent as JSON. */
  body: unknown;
}

/** The I/O that a service may do. A refusal by the API server rejects with an error that has its `code`. */
export interface ServiceTools<T extends KubeObject, Settings = unknown> extends Configuration<Settings> {
  /** Asks the API server who holds a token. `undefined` unless it is valid for `audience`. */
  reviewToken(
    token: string,
    audience: string,
  ): Promise<{ username: string; extra: Record<string, string[]> } | undefined>;
  getWorkload(namespace: string, name: string): Promise<T | undefined>;
  /** Reads the metadata of a Pod. */
  getPod(namespace: string, name: string): Promise<KubeObject | undefined>;
  /** Replaces one top-level field of the workload's status. */
  setStatusField(workload: T, field: string, value: unknown, fieldManager: string): Promise<void>;
  now(): Date;
}

/** An HTTPS endpoint that every replica serves with the webhook certificate. */
export interface HttpService<T extends KubeObject = KubeObject, Settings = unknown> {
  /** Names the port in the Service, so at most 15 characters. */
  readonly name: string;
  readonly port: number;
  handle(request: ServiceRequest, tools: ServiceTools<T, Settings>): Promise<ServiceResponse>;
}
