import type { Model } from '../../model/model.ts';
import { string } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

/** The values as the chart gets them. */
export function withEmptyOutputs(value: Value, model: Model): Value {
  if (value.kind !== 'map') return model.isEmptyClusterId(value) ? string('', { assumed: value.assumed }) : value;
  const entries = Array.from(
    value.entries,
    ([name, { key, value: item }]) => [name, { key, value: withEmptyOutputs(item, model) }] as const,
  );
  return { ...value, entries: new Map(entries) };
}
