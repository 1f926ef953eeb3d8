import { isIPv6 } from 'node:net';
import { StartupError } from '../base/errors.ts';

export interface Address {
  /** Absent for every interface. */
  readonly host?: string;
  readonly port: number;
}

const HOST_AND_PORT = /^(?:\[(?<bracketed>[\da-f:.]+)\]|(?<plain>[\w.-]*)):(?<port>\d{1,5})$/i;

/** Reads `host:port`, `[::1]:port` or `:port`. `field` names the setting in an error. */
export function parseAddress(text: string, field: string): Address {
  const parts = HOST_AND_PORT.exec(text)?.groups;
  const port = Number(parts?.port);
  if (!parts || port > 65535) {
    throw new StartupError(
      `${field}: ${JSON.stringify(text)} is not an address such as 127.0.0.1:8081 or :8081, with a port up to 65535`,
    );
  }
  const host = parts.bracketed ?? parts.plain;
  return host ? { host, port } : { port };
}

export function formatAddress({ host = '', port }: Address): string {
  return `${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

/** Without the brackets of an IPv6 address. */
export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, '');
}
