import {
  type ApiKind,
  apiVersionOf,
  isJsonObject,
  type KubeObject,
  type Manifest,
  type ObjectMeta,
} from '@coxswain/sdk';
import type { Connection } from '../connection/connection.ts';
import { ApiError, asError, hasCause, isConflict, isNotFound } from '../errors.ts';
import { acceptOf, PATCH_CONTENT_TYPES, pinnedToUid, withKind } from './formats.ts';
import type {
  ApiRequest,
  ClientOptions,
  DeleteOptions,
  GetOptions,
  ListOptions,
  OpenStream,
  Patch,
  PatchOptions,
  UpdateOptions,
  WriteOptions,
} from './options.ts';
import { collectionPath, objectPath, type ObjectRef } from './paths.ts';
import { type JsonReply, ReplyTooLargeError } from './reply.ts';
import { type LazyRequest, Requester } from './requester.ts';

const DEFAULT_PAGE_SIZE = 500;
/** A page is held and parsed whole, which blocks the process meanwhile. It takes five times its size in memory. */
const MAX_PAGE_BYTES = 4 * 2 ** 20;
/** What the next page should take, if its items are like the last. */
const PAGE_BYTES = 2 ** 20;
const PAGE_SIZE_STEP = 4;
const MAX_LIST_RESTARTS = 3;

/** The items of one page, and the version of the list that they belong to. */
export type Page<T> = T[] & { readonly resourceVersion: string };

type NewObject = Manifest | { metadata: Partial<ObjectMeta> };

interface ListReply {
  metadata: { resourceVersion: string; continue?: string };
  items?: unknown[] | null;
}

/** Reads and writes objects as plain JSON, so fields that it does not know pass through untouched. */
export class KubeClient {
  readonly #requester: Requester;
  readonly #fieldManager: string;

  constructor(connection: Connection, options: ClientOptions = {}) {
    this.#requester = new Requester(connection, options);
    this.#fieldManager = options.fieldManager ?? 'coxswain';
  }

  /** A consistent read. Gives `undefined` if there is no such object. */
  async get<T extends KubeObject>(
    kind: ApiKind<T>,
    ref: ObjectRef,
    options: GetOptions = {},
  ): Promise<T | undefined> {
    const path = objectPath(kind, ref, options.subresource);
    const request = { ...options, path, accept: acceptOf(options.metadataOnly) };
    const omitManagedFields =
      options.withManagedFields === undefined ? undefined : !options.withManagedFields;
    try {
      return withKind(kind, (await this.#requester.json(request, { omitManagedFields })).value);
    } catch (error) {
      if (isNotFound(error)) return undefined;
      throw error;
    }
  }

  /** A consistent list. It starts over if its snapshot expires between two pages. */
  async list<T extends KubeObject>(kind: ApiKind<T>, options: ListOptions = {}): Promise<T[]> {
    for (let restarts = 0; ; restarts++) {
      try {
        return (await Array.fromAsync(this.pages(kind, options))).flat();
      } catch (error) {
        if (!(error instanceof ApiError && error.code === 410) || restarts === MAX_LIST_RESTARTS) throw error;
      }
    }
  }

  /**
   * A consistent list, a page at a time. Pages hold fewer items where those are large. It fails with code 410 if
   * its snapshot expires on the way.
   */
  async *pages<T extends KubeObject>(kind: ApiKind<T>, options: ListOptions = {}): AsyncIterable<Page<T>> {
    const { namespace, labelSelector, fieldSelector, pageSize = DEFAULT_PAGE_SIZE } = options;
    const path = collectionPath(kind, namespace);
    const accept = acceptOf(options.metadataOnly, 'List');
    let token: string | undefined;
    let limit = pageSize;
    // Whoever asks for larger pages has the memory and the time for them.
    const allowance = Math.max(1, pageSize / DEFAULT_PAGE_SIZE);
    for (;;) {
      const query = { labelSelector, fieldSelector, limit, continue: token };
      const page = await this.#page(
        { ...options, path, query, accept },
        limit > 1 ? allowance * MAX_PAGE_BYTES : undefined,
      );
      if (!page) {
        limit = Math.ceil(limit / PAGE_SIZE_STEP);
        continue;
      }
      const { metadata, items } = page.value as ListReply;
      const objects = (items ?? []).map((item) => (isJsonObject(item) ? withKind(kind, item) : (item as T)));
      yield Object.assign(objects, { resourceVersion: metadata.resourceVersion });
      token = metadata.continue;
      if (!token) return;
      // A few large objects must not cost small pages for all the rest.
      limit = Math.min(
        pageSize,
        limit * PAGE_SIZE_STEP,
        Math.ceil((limit * allowance * PAGE_BYTES) / page.bytes),
      );
    }
  }

  async create<T extends KubeObject>(
    kind: ApiKind<T>,
    manifest: NewObject,
    options: WriteOptions = {},
  ): Promise<T> {
    const path = collectionPath(kind, manifest.metadata.namespace ?? '');
    return this.#write(kind, { method: 'POST', path, body: withType(kind, manifest) }, options);
  }

  /**
   * A create that holds no body while it waits. `render` is called when the request gets its turn, and again for
   * each retry. If it throws, the create fails unsent with that error.
   */
  async createLazily<T extends KubeObject>(
    kind: ApiKind<T>,
    namespace: string,
    render: () => NewObject | Promise<NewObject>,
    options: WriteOptions = {},
  ): Promise<T> {
    const path = collectionPath(kind, namespace);
    return this.#write(
      kind,
      { method: 'POST', path, render: async () => withType(kind, await render()) },
      options,
    );
  }

  /**
   * If `ref` has a uid, as an object's metadata does, the patch cannot land on a namesake. The status of a
   * custom resource ignores the uid in a merge patch, so use a JSON patch there, or name the version.
   */
  async patch<T extends KubeObject>(
    kind: ApiKind<T>,
    ref: ObjectRef & { readonly uid?: string },
    patch: Patch,
    options: PatchOptions = {},
  ): Promise<T> {
    const request: ApiRequest = {
      method: 'PATCH',
      path: objectPath(kind, ref, options.subresource),
      query: { force: patch.type === 'apply' ? options.force : undefined },
      contentType: PATCH_CONTENT_TYPES[patch.type],
      body: ref.uid === undefined ? patch.body : pinnedToUid(patch, ref.uid),
    };
    return this.#write(kind, request, options);
  }

  /** Fails with a conflict unless the object's `resourceVersion` is the stored one. */
  async replace<T extends KubeObject>(
    kind: ApiKind<T>,
    object: NoInfer<T>,
    options: UpdateOptions = {},
  ): Promise<T> {
    const path = objectPath(kind, object.metadata, options.subresource);
    return this.#write(kind, { method: 'PUT', path, body: object }, options);
  }

  /** Gives the object if it lingers, for a finalizer or a grace period, and `undefined` if that uid is gone. */
  async delete<T extends KubeObject>(
    kind: ApiKind<T>,
    ref: ObjectRef & { readonly uid: string },
    options: DeleteOptions,
  ): Promise<T | undefined> {
    if (!ref.uid) throw new RangeError(`deleting ${kind.kind} ${ref.name} needs its uid`);
    const body = {
      apiVersion: 'v1',
      kind: 'DeleteOptions',
      preconditions: { uid: ref.uid, resourceVersion: options.resourceVersion },
      propagationPolicy: options.propagation,
      gracePeriodSeconds: options.gracePeriodSeconds,
      dryRun: options.dryRun ? ['All'] : undefined,
    };
    const request = { path: objectPath(kind, ref), body, accept: acceptOf(options.metadataOnly) };
    try {
      const reply = withKind(kind, await this.request({ ...options, ...request, method: 'DELETE' }));
      return lingers(reply) ? reply : undefined;
    } catch (error) {
      const isNamesake =
        !options.resourceVersion && isConflict(error) && /precondition/i.test(asError(error).message);
      if (isNotFound(error) || isNamesake) return undefined;
      throw error;
    }
  }

  /** Any other request whose reply is JSON. */
  async request<Reply = unknown>(request: ApiRequest): Promise<Reply> {
    return (await this.#requester.json(request)).value as Reply;
  }

  /** A request whose reply is text, such as `/readyz` or a pod's log. */
  requestText(request: ApiRequest): Promise<string> {
    return this.#requester.text({ accept: '*/*', ...request });
  }

  /** A request whose reply does not end, such as a watch. It resolves when the reply begins. */
  stream(request: ApiRequest): Promise<OpenStream> {
    return this.#requester.stream(request);
  }

  /** Fails every request in flight and every later one. */
  close(): void {
    this.#requester.close();
  }

  /** Gives `undefined` for a page that is too large. One that cannot be made smaller has no `maxBytes`. */
  async #page(request: ApiRequest, maxBytes: number | undefined): Promise<JsonReply | undefined> {
    try {
      return await this.#requester.json(request, { maxBytes });
    } catch (error) {
      if (maxBytes !== undefined && isTooLarge(error)) return undefined;
      throw error;
    }
  }

  async #write<T extends KubeObject>(
    kind: ApiKind<T>,
    request: LazyRequest,
    options: WriteOptions,
  ): Promise<T> {
    const { fieldManager = this.#fieldManager, dryRun, metadataOnly } = options;
    const query = { ...request.query, fieldManager, dryRun: dryRun ? 'All' : undefined };
    const reply = await this.#requester.json({
      ...options,
      ...request,
      query,
      accept: acceptOf(metadataOnly),
    });
    return withKind(kind, reply.value);
  }
}

function withType(kind: ApiKind, manifest: NewObject): object {
  return { apiVersion: apiVersionOf(kind), kind: kind.kind, ...manifest };
}

/** The server may time out on a page before any of it arrives. A cache that lags answers 504 too. */
function isTooLarge(error: unknown): boolean {
  const isTimeout =
    error instanceof ApiError && error.code === 504 && !hasCause(error, 'ResourceVersionTooLarge');
  return isTimeout || asError(error).cause instanceof ReplyTooLargeError;
}

/** A Pod that is removed at once also comes back with a deletion time, but with nothing left to wait for. */
function lingers(reply: {
  metadata?: Partial<ObjectMeta> & { deletionGracePeriodSeconds?: number };
}): boolean {
  const { deletionTimestamp, deletionGracePeriodSeconds, finalizers = [] } = reply.metadata ?? {};
  return deletionTimestamp !== undefined && (finalizers.length > 0 || deletionGracePeriodSeconds !== 0);
}
