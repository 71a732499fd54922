import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { unknown } from '../../value/access.ts';
import type { UnknownValue, Value } from '../../value/value.ts';
import { EvaluationError, LimitError } from '../failure.ts';
import { LIMITS, pastLimit } from '../limits.ts';

/** Past this depth the stack is unwound before another named value is started. */
const UNWIND_DEPTH = 150;

/** A named value that is computed at most once: a local, a variable, an output, an attribute. */
export interface Cell {
  readonly name: string;
  readonly span: Span;
  readonly compute: () => Value;
  value?: Value;
  busy?: boolean;
}

class ComputeFirst {
  readonly cell: Cell;

  constructor(cell: Cell) {
    this.cell = cell;
  }
}

export const failed = (error: EvaluationError, origin: Span): UnknownValue =>
  unknown(`Terraform would fail on it: ${error.message}`, { origin });

/** Computes one configuration's cells within the limits. */
export class Evaluation {
  readonly #refuse: (span: Span, reason: string) => void;
  #running = false;
  #depth = 0;
  #deepest: number = LIMITS.expressionDepth;
  #stepsLeft = 0;
  #stepsInAll = 0;
  #stepsPerValue: number = LIMITS.stepsPerValue;

  constructor(refuse: (span: Span, reason: string) => void) {
    this.#refuse = refuse;
  }

  valueOf(cell: Cell): Value {
    if (cell.value) return cell.value;
    if (cell.busy) return unknown(`${code(cell.name)} depends on itself`, { origin: cell.span });
    if (!this.#running) return this.#computeOutermost(cell);
    if (this.#depth > UNWIND_DEPTH) throw new ComputeFirst(cell);
    return this.#compute(cell);
  }

  charge(steps: number): void {
    this.#stepsInAll += Math.min(steps, LIMITS.stepsPerValue);
    this.#stepsLeft -= steps;
    if (this.#stepsLeft >= 0) return;
    if (this.#exhausted) {
      throw new LimitError(pastLimit(LIMITS.stepsPerConfiguration, 'evaluation steps for one root module'));
    }
    const limit = this.#stepsPerValue;
    // So that any number of runaway values take little longer than two.
    this.#stepsPerValue = Math.max(Math.floor(limit / 2), LIMITS.stepsWhenExhausted);
    throw new LimitError(pastLimit(limit, 'evaluation steps'));
  }

  /** Takes one step, one level down. */
  nested<Result>(work: () => Result): Result {
    this.charge(1);
    if (this.#depth >= this.#deepest) throw new LimitError(pastLimit(LIMITS.expressionDepth, 'nested expressions'));
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  get #exhausted(): boolean {
    return this.#stepsInAll > LIMITS.stepsPerConfiguration;
  }

  /** A long chain of cells would overflow the stack, so its far end is computed first and the near end again. */
  #computeOutermost(outermost: Cell): Value {
    const waiting: Cell[] = [];
    let cell = outermost;
    this.#running = true;
    try {
      for (;;) {
        try {
          const value = this.#compute(cell);
          const next = waiting.pop();
          if (!next) return value;
          cell = next;
        } catch (signal) {
          if (!(signal instanceof ComputeFirst)) throw signal;
          cell.busy = true;
          waiting.push(cell);
          cell = signal.cell;
        }
      }
    } finally {
      this.#running = false;
    }
  }

  #compute(cell: Cell): Value {
    const [depth, deepest, stepsLeft] = [this.#depth, this.#deepest, this.#stepsLeft];
    this.#depth++;
    this.#deepest = this.#depth + LIMITS.expressionDepth;
    this.#stepsLeft = this.#exhausted ? LIMITS.stepsWhenExhausted : this.#stepsPerValue;
    cell.busy = true;
    try {
      cell.value = cell.compute();
    } catch (error) {
      cell.value = this.#recover(cell, error);
    } finally {
      cell.busy = false;
      [this.#depth, this.#deepest, this.#stepsLeft] = [depth, deepest, stepsLeft];
    }
    return cell.value;
  }

  #recover({ name, span }: Cell, error: unknown): Value {
    if (error instanceof EvaluationError) return failed(error, span);
    if (!(error instanceof LimitError)) throw error;
    const reason = `${code(name)}${error.message.startsWith('is ') ? '' : ':'} ${error.message}`;
    this.#refuse(span, reason);
    return unknown(reason, { origin: span });
  }
}
