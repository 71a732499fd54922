import { cached } from '../../text/once.ts';
import type { Value } from '../../value/value.ts';
import type { Cell } from '../evaluate/evaluation.ts';
import type { Scope } from '../evaluate/scope.ts';
import { type SourceAttribute, valueSpanOf } from '../source/blocks.ts';
import type { Run } from './run.ts';

/** The lazily computed values of one module or block. A sceptical reading of a value is kept apart from the plain one. */
export class Cells {
  readonly #run: Run;
  readonly #cells = new Map<unknown, Cell>();
  readonly #scepticalCells = new Map<unknown, Cell>();

  constructor(run: Run) {
    this.#run = run;
  }

  value(key: unknown, sceptical: boolean, create: () => Cell): Value {
    const cells = sceptical ? this.#scepticalCells : this.#cells;
    return this.#run.evaluation.valueOf(cached(cells, key, create));
  }

  attribute(attribute: SourceAttribute, name: string, scope: Scope, sceptical: boolean): Value {
    return this.value(attribute, sceptical, () => ({
      name,
      span: valueSpanOf(attribute),
      compute: () => scope.with({ file: attribute.file, sceptical }).evaluate(attribute.syntax.value),
    }));
  }
}
