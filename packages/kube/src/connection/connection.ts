import type { Agent } from 'node:http';

export interface TlsSettings {
  readonly ca?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly servername?: string;
  readonly rejectUnauthorized?: boolean;
}

/** What a request needs to be let in, as of now. */
export interface Credentials {
  /** With lower-case names. */
  readonly headers: Readonly<Record<string, string>>;
  readonly tls: TlsSettings;
  /** Set when the server is behind a proxy. */
  readonly newProxyAgent?: () => Promise<Agent>;
}

/** Where an API server is and how to authenticate to it. It holds no socket. */
export interface Connection {
  /** A URL without a trailing slash. It may have a path. */
  readonly server: string;
  /** The context's or the pod's; otherwise `default`. */
  readonly namespace: string;
  credentials(): Promise<Credentials>;
  /** The server refused the credentials, or TLS failed: the next request reads them afresh. */
  invalidate(): void;
}
