import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import ipaddr from 'ipaddr.js';

/** A request that our own limits stopped: trying again will not help. */
export class RequestRefusedError extends Error {}

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

export const systemResolver: Resolver = (hostname) => lookup(hostname, { all: true });

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** False for loopback, private, link-local and every other special range, also when wrapped in IPv6. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.process(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** The addresses of a host, which may be an address itself. Refuses unless all of them are public. */
export async function resolvePublicAddresses(hostname: string, resolve: Resolver): Promise<LookupAddress[]> {
  const addresses = await resolve(hostname.replace(/^\[|\]$/g, ''));
  if (!addresses.every(({ address }) => isPublicAddress(address))) {
    throw new RequestRefusedError(`${hostname} is a private address`);
  }
  return addresses;
}
