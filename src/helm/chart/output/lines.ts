import { type StepBudget, UnanalysableChartError } from '../limits.ts';
import { isOperation, matchOperator, notTerm, getOperands, memoizeByTerm, type Term } from './term.ts';

/** Conditions that must all hold. */
export type Guard = readonly Term[];

export interface GuardedTerm {
  readonly term: Term;
  readonly guard: Guard;
}

/** A line that a template may print. Its first piece is not blank. */
export interface OutputLine {
  readonly indent: number;
  readonly guard: Guard;
  readonly pieces: GuardedTerm[];
}

/** Where the next text goes. After a condition it may be in several places. */
interface Cursor {
  readonly lines: readonly OutputLine[];
  /** The width of the indentation so far, on a line that has nothing else yet. */
  readonly blank?: number;
  /** At the start of trimmed text. */
  readonly trimming?: boolean;
}

const MAX_CONDITIONS = 100;
const LAYOUT_OPERATORS = new Set(['cat', 'if', 'trim']);

const spansLines = (term: Term): boolean =>
  isOperation(term) ? operationSpansLines(term) : String(term).includes('\n');

const operationSpansLines = memoizeByTerm(
  (term): boolean => term[0] === 'indent' || (LAYOUT_OPERATORS.has(term[0]) && getOperands(term).some(spansLines)),
);

class LineWriter {
  readonly lines: OutputLine[] = [];
  private readonly budget: StepBudget;
  private cursor: Cursor = { lines: [], blank: 0 };

  constructor(budget: StepBudget) {
    this.budget = budget;
  }

  /** `margin` is what `indent` adds to each new line. */
  write(term: Term, guard: Guard, margin: number): void {
    if (!isOperation(term)) return this.text(String(term ?? ''), guard, margin);
    const [operator, ...operands] = term;
    const startsLine = this.cursor.blank !== undefined && LAYOUT_OPERATORS.has(operator);
    if (!startsLine && !spansLines(term)) return this.append(term, guard);
    this.budget.nested(() => {
      const [first = null, second = null, third = null] = operands;
      if (operator === 'if') return this.branches(first, second, third, guard, margin);
      if (operator === 'indent') {
        this.text(' '.repeat(Number(first)), guard, margin);
        return this.write(second, guard, margin + Number(first));
      }
      if (operator === 'trim') this.cursor = { ...this.cursor, trimming: true };
      for (const part of operands) this.write(part, guard, margin);
      if (operator === 'trim') this.cursor = { ...this.cursor, trimming: false };
    });
  }

  private branches(condition: Term, then: Term, otherwise: Term, guard: Guard, margin: number): void {
    const before = this.cursor;
    const conditions = [...guard, ...(matchOperator('all', condition) ?? [condition])];
    if (conditions.length > MAX_CONDITIONS) throw new UnanalysableChartError('a line of it has too many conditions');
    this.write(then, conditions, margin);
    const afterThen = this.cursor;
    this.cursor = before;
    this.write(otherwise, [...guard, notTerm(condition)], margin);
    const lines = [...new Set([...afterThen.lines, ...this.cursor.lines])];
    this.budget.spend(lines.length + guard.length);
    this.cursor = { ...this.cursor, lines, blank: this.cursor.blank ?? afterThen.blank };
  }

  private text(text: string, guard: Guard, margin: number): void {
    const runs = (this.cursor.trimming ? text.trimStart() : text).split('\n');
    this.budget.spend(runs.length);
    for (const [at, run] of runs.entries()) {
      if (at > 0) this.cursor = { lines: [], blank: margin };
      if (run !== '') this.append(run, guard);
    }
  }

  private append(term: Term, guard: Guard): void {
    const { lines, blank } = this.cursor;
    for (const line of lines) line.pieces.push({ term, guard });
    if (blank === undefined) {
      this.cursor = { lines };
      return;
    }
    const content = typeof term === 'string' ? term.trimStart() : term;
    const indent = typeof term === 'string' ? blank + term.length - term.trimStart().length : blank;
    if (content === '') {
      this.cursor = { lines, blank: indent };
      return;
    }
    const line = { indent, guard, pieces: [{ term: content, guard }] };
    this.lines.push(line);
    this.cursor = { lines: [...lines, line] };
  }
}

/** Every line that the output may have, in order, each with the conditions under which it is printed. */
export function splitOutputLines(output: Term, budget: StepBudget): OutputLine[] {
  const writer = new LineWriter(budget);
  writer.write(output, [], 0);
  return writer.lines;
}
