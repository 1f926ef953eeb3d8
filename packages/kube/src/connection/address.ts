import { isIP } from 'node:net';

/** A URL has an IPv6 address in brackets, and a socket takes it without. */
export function unbracketed(host: string): string {
  return host.replace(/^\[|\]$/g, '');
}

/** The name to ask for in a TLS handshake. An address has none. */
export function tlsNameOf({ hostname }: URL): string | undefined {
  return isIP(unbracketed(hostname)) ? undefined : hostname;
}
