// The evaluator is lazy and partial: it computes a named value on first use, and gives an unknown for what the source does
// not decide. value/value.ts describes unknowns and marks.
//
// For example, asking for a release's `values = [yamlencode(local.a)]` forces `local.a` and what that refers to, but no other
// local. The result is memoised. A value that refers to itself, fails in Terraform or runs out of steps becomes an unknown
// with that reason, and evaluation goes on.
import { code } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { unknown } from '../../value/access.ts';
import type { UnknownValue, Value } from '../../value/value.ts';
import { EvaluationError, LimitError } from '../failure.ts';
import { LIMITS, formatLimitExceeded } from '../limits.ts';

/** Past this depth the stack is unwound before another named value is started. */
const UNWIND_DEPTH = 150;

/** A named value that is computed at most once: a local, a variable, an output, an attribute. */
export interface LazyValue {
  readonly name: string;
  readonly span: Span;
  readonly compute: () => Value;
  value?: Value;
  inProgress?: boolean;
}

class UnwindSignal {
  readonly lazyValue: LazyValue;

  constructor(lazyValue: LazyValue) {
    this.lazyValue = lazyValue;
  }
}

export const unknownFromError = (error: EvaluationError, origin: Span): UnknownValue => ({
  ...unknown(`Terraform would fail on it: ${error.message}`, { origin }),
  templateFault: error.templateFault,
});

/** Computes one configuration's lazy values within the limits. */
export class LazyEvaluator {
  readonly #reportLimit: (span: Span, reason: string) => void;
  #running = false;
  #depth = 0;
  #maxDepth: number = LIMITS.expressionDepth;
  #stepsLeft = 0;
  #totalSteps = 0;
  #stepsPerValue: number = LIMITS.stepsPerValue;

  constructor(reportLimit: (span: Span, reason: string) => void) {
    this.#reportLimit = reportLimit;
  }

  force(lazyValue: LazyValue): Value {
    if (lazyValue.value) return lazyValue.value;
    if (lazyValue.inProgress) return unknown(`${code(lazyValue.name)} depends on itself`, { origin: lazyValue.span });
    if (!this.#running) return this.#computeOutermost(lazyValue);
    if (this.#depth > UNWIND_DEPTH) throw new UnwindSignal(lazyValue);
    return this.#compute(lazyValue);
  }

  spendSteps(steps: number): void {
    this.#totalSteps += Math.min(steps, LIMITS.stepsPerValue);
    this.#stepsLeft -= steps;
    if (this.#stepsLeft >= 0) return;
    if (this.#exhausted) {
      throw new LimitError(formatLimitExceeded(LIMITS.stepsPerConfiguration, 'evaluation steps for one root module'));
    }
    const limit = this.#stepsPerValue;
    // Halving the budget each time bounds the total: all runaway values together cost about twice the first.
    this.#stepsPerValue = Math.max(Math.floor(limit / 2), LIMITS.stepsWhenExhausted);
    throw new LimitError(formatLimitExceeded(limit, 'evaluation steps'));
  }

  /** Takes one step, one level down. */
  nested<Result>(work: () => Result): Result {
    this.spendSteps(1);
    if (this.#depth >= this.#maxDepth)
      throw new LimitError(formatLimitExceeded(LIMITS.expressionDepth, 'nested expressions'));
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  get #exhausted(): boolean {
    return this.#totalSteps > LIMITS.stepsPerConfiguration;
  }

  /** A long chain of references would overflow the stack. So the stack is unwound, the deep value computed, and the outer retried. */
  #computeOutermost(outermost: LazyValue): Value {
    const waiting: LazyValue[] = [];
    let lazyValue = outermost;
    this.#running = true;
    try {
      for (;;) {
        try {
          const value = this.#compute(lazyValue);
          const next = waiting.pop();
          if (!next) return value;
          lazyValue = next;
        } catch (signal) {
          if (!(signal instanceof UnwindSignal)) throw signal;
          lazyValue.inProgress = true;
          waiting.push(lazyValue);
          lazyValue = signal.lazyValue;
        }
      }
    } finally {
      this.#running = false;
    }
  }

  #compute(lazyValue: LazyValue): Value {
    const [depth, deepest, stepsLeft] = [this.#depth, this.#maxDepth, this.#stepsLeft];
    this.#depth++;
    this.#maxDepth = this.#depth + LIMITS.expressionDepth;
    this.#stepsLeft = this.#exhausted ? LIMITS.stepsWhenExhausted : this.#stepsPerValue;
    lazyValue.inProgress = true;
    try {
      lazyValue.value = lazyValue.compute();
    } catch (error) {
      lazyValue.value = this.#recover(lazyValue, error);
    } finally {
      lazyValue.inProgress = false;
      [this.#depth, this.#maxDepth, this.#stepsLeft] = [depth, deepest, stepsLeft];
    }
    return lazyValue.value;
  }

  #recover({ name, span }: LazyValue, error: unknown): Value {
    if (error instanceof EvaluationError) return unknownFromError(error, span);
    if (!(error instanceof LimitError)) throw error;
    const reason = `${code(name)}${error.message.startsWith('is ') ? '' : ':'} ${error.message}`;
    this.#reportLimit(span, reason);
    return unknown(reason, { origin: span });
  }
}
