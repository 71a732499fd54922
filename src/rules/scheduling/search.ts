import type { Install } from '../../eks/model.ts';
import { partsOf } from '../../value/parts.ts';
import type { Value } from '../../value/value.ts';

/** An install's values, at any depth, whose own key fits the pattern. */
export const valuesNamed = ({ values }: Install, pattern: RegExp): Value[] =>
  [...partsOf(values.effective)].filter(({ path }) => pattern.test(String(path.at(-1)))).map(({ value }) => value);
