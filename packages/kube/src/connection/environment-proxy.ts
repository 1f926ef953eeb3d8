import { BlockList, isIP } from 'node:net';
import { unbracketed } from './address.ts';

const NEVER_PROXIED = ['127.0.0.0/8', '::1'];

/** The proxy that a Go client would take from the environment to reach this server. */
export function environmentProxy(server: URL, env: NodeJS.ProcessEnv): string | undefined {
  const read = (name: string): string => env[name] || env[name.toLowerCase()] || '';
  const isSecure = server.protocol === 'https:';
  const proxy = read(isSecure ? 'HTTPS_PROXY' : 'HTTP_PROXY');
  const host = unbracketed(server.hostname);
  if (!proxy || host === 'localhost') return undefined;

  const port = server.port || (isSecure ? '443' : '80');
  const exemptions = [...NEVER_PROXIED, ...read('NO_PROXY').toLowerCase().split(',')];
  if (exemptions.some((entry) => exempts(entry.trim(), host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

function exempts(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (name === '' || onlyPort !== port) return false;
  if (isIP(host)) return isInRange(host, unbracketed(name));
  // `example.com` stands for that name and those below it; `.example.com` and `*.example.com` for the latter only.
  return host === name || host.endsWith(`.${name.replace(/^\*?\./, '')}`);
}

/** `range` is an address, with or without the length of a prefix. Anything else holds no address. */
function isInRange(address: string, range: string): boolean {
  const [, network = range, prefix] = /^(.*)\/(\d+)$/.exec(range) ?? [];
  const [family, bits] = isIP(address) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
  const length = Number(prefix ?? bits);
  if (isIP(network) !== isIP(address) || length > bits) return false;
  const list = new BlockList();
  list.addSubnet(network, length, family);
  return list.check(address, family);
}
