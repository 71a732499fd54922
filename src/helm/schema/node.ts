import { groupBy } from '../../util/group.ts';
import { arrayItems, stringItems } from '../../value/plain.ts';
import type { Plain } from '../../value/value.ts';
import type { ChartFact } from '../chart/types.ts';
import { ANY_TYPE, ENUM_FACT, LIMIT_FACT, REQUIRED_FACT } from './facts.ts';
import type { SchemaLimit } from './limits.ts';

/** What a schema says at one path, from the facts about it and what is below it. */
export class SchemaNode {
  readonly types?: readonly string[];
  readonly strings?: readonly string[];
  readonly required?: readonly string[];
  readonly limits: SchemaLimit[] = [];
  readonly #below: ChartFact[] = [];
  readonly #depth: number;
  #children: ReadonlyMap<Plain | undefined, SchemaNode> | undefined;

  constructor(facts: readonly ChartFact[], depth: number) {
    this.#depth = depth;
    for (const fact of facts) {
      if (arrayItems(fact[1]).length > depth) {
        this.#below.push(fact);
        continue;
      }
      const texts = stringItems(fact.slice(2));
      if (fact[0] === ENUM_FACT) this.strings = texts;
      else if (fact[0] === LIMIT_FACT) this.limits.push([fact[2], fact[3]]);
      else if (fact[0] === REQUIRED_FACT) this.required = texts;
      else if (texts[0] !== ANY_TYPE) this.types = texts[0] ? texts[0].split('|') : [];
    }
  }

  /** Sorted out when they are first asked for: values touch little of a large schema. */
  get children(): ReadonlyMap<Plain | undefined, SchemaNode> {
    return (this.#children ??= new Map(
      Array.from(
        groupBy(this.#below, (fact) => arrayItems(fact[1])[this.#depth]),
        ([step, facts]) => [step, new SchemaNode(facts, this.#depth + 1)],
      ),
    ));
  }
}
