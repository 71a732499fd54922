import type { Model } from '../../model/model.ts';
import { EKS_MODULE } from '../../sources/terraform/modules/packages.ts';
import { string } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

/** From version 19 on, the EKS module's `cluster_id` has a value only for a cluster on Outposts. */
export function isEmptyClusterId({ kind, reference }: Value, { moduleCalls }: Model): boolean {
  if (kind !== 'unknown' || reference?.path.join() !== 'cluster_id') return false;
  const module = moduleCalls.find(({ call }) => call.address === reference.address);
  if (module?.package !== EKS_MODULE || module.subdirectory !== '' || (module.major ?? 0) < 19) return false;
  return !module.call.members.some(({ name }) => name === 'outpost_config');
}

/** The values as the chart gets them. */
export function withEmptyOutputs(value: Value, model: Model): Value {
  if (value.kind !== 'map') return isEmptyClusterId(value, model) ? string('', { assumed: value.assumed }) : value;
  const entries = Array.from(
    value.entries,
    ([name, { key, value: item }]) => [name, { key, value: withEmptyOutputs(item, model) }] as const,
  );
  return { ...value, entries: new Map(entries) };
}
