import type { InstanceMetadataAccess } from '../../model/cluster.ts';
import { textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

/** EC2's metadata options, which launch templates and node classes spell differently. */
interface MetadataOptions {
  readonly hopLimit?: Value;
  readonly endpoint?: Value;
  readonly tokens?: Value;
}

/** Only the answer to a request for a token is cut off by the hop limit, so it matters only if tokens are required. */
export function toMetadataAccess({ hopLimit, endpoint, tokens }: MetadataOptions): InstanceMetadataAccess {
  const hops = Number(textOf(hopLimit));
  const isCertain = ![hopLimit, endpoint, tokens].some((value) => value?.assumed);
  if (isCertain && textOf(endpoint) === 'disabled') return { hopLimit, reachable: false };
  if (isCertain && hops === 1 && textOf(tokens) === 'required') return { hopLimit, reachable: false };
  const isEnabled = endpoint === undefined || textOf(endpoint) === 'enabled';
  return { hopLimit, reachable: isEnabled && (hops > 1 || textOf(tokens) === 'optional') ? true : undefined };
}
