import { getOrCreate } from '../../util/memoize.ts';
import type { Value } from '../../value/value.ts';
import type { LazyValue } from '../evaluate/evaluation.ts';
import type { EvaluationScope } from '../evaluate/scope.ts';
import { type SourceAttribute, attributeValueSpan } from '../source/blocks.ts';
import type { ConfigurationState } from './state.ts';

/** The lazily computed values of one module or block. A value computed with `defaultsAreUnknown` is cached separately. */
export class LazyValueCache {
  readonly #run: ConfigurationState;
  readonly #values = new Map<unknown, LazyValue>();
  readonly #valuesWithUnknownDefaults = new Map<unknown, LazyValue>();

  constructor(run: ConfigurationState) {
    this.#run = run;
  }

  value(key: unknown, defaultsAreUnknown: boolean, create: () => LazyValue): Value {
    const cache = defaultsAreUnknown ? this.#valuesWithUnknownDefaults : this.#values;
    return this.#run.evaluation.force(getOrCreate(cache, key, create));
  }

  attribute(attribute: SourceAttribute, name: string, scope: EvaluationScope, defaultsAreUnknown: boolean): Value {
    return this.value(attribute, defaultsAreUnknown, () => ({
      name,
      span: attributeValueSpan(attribute),
      compute: () => scope.with({ file: attribute.file, defaultsAreUnknown }).evaluate(attribute.syntax.value),
    }));
  }
}
