import type { Manifest } from '../../model/objects.ts';
import { groupBy } from '../../util/group.ts';
import { describeValue } from '../../value/strings.ts';

/**
 * Equal for the variants of one object. A template with a condition that is unknown gives a manifest for each branch,
 * and they share most of their text.
 */
export const identifyVariants = ({ address, key, kind, name, body }: Manifest): string =>
  `${address} ${body.conditional ? `${kind}/${describeValue(name)}` : key}`;

/** Keeps one of the faults that several variants of an object have in common. */
export function dropRepeatsInVariants<Fault extends { readonly manifest: Manifest }>(
  faults: readonly Fault[],
  identify: (fault: Fault) => string,
): Fault[] {
  const groups = groupBy(faults, (fault) => `${identifyVariants(fault.manifest)} ${identify(fault)}`);
  return Array.from(groups.values(), ([first]) => first);
}
