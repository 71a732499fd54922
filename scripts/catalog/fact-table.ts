import { factPath } from '../../src/catalog/fact-reader.ts';
import { RANGE_MARK, type FactTable, type ShortFact } from '../../src/catalog/format.ts';
import type { ChartFact } from '../../src/helm/chart/types.ts';
import { compareText, groupBy } from '../../src/util/group.ts';

function shortened(fact: ChartFact, previous: ChartFact | undefined): ChartFact | ShortFact {
  const [tag, , ...details] = fact;
  const path = factPath(fact);
  const previousPath = previous && factPath(previous);
  if (!path || !previousPath || tag !== previous[0]) return fact;
  const differs = path.findIndex((step, at) => step !== previousPath[at]);
  const shared = differs < 0 ? path.length : differs;
  return [shared, path.slice(shared), ...details];
}

/** Gathers the facts of each release, oldest first. Facts are given as JSON, which is what makes two of them equal. */
export class FactTableBuilder {
  readonly #versions: string[] = [];
  readonly #runs = new Map<string, { first: number; last: number }[]>();

  /** A release that was not analysed is left out, so that it breaks no range. */
  add(version: string, facts: Iterable<string>): void {
    const position = this.#versions.push(version) - 1;
    for (const fact of facts) {
      const runs = this.#runs.get(fact) ?? [];
      const run = runs.at(-1);
      if (run && run.last >= position - 1) run.last = position;
      else runs.push({ first: position, last: position });
      this.#runs.set(fact, runs);
    }
  }

  table(): FactTable {
    const facts = Array.from(this.#runs, ([fact, runs]) => ({ fact, runs }));
    const groups = groupBy(facts, ({ runs }) => runs.map((run) => this.#rangeOf(run)).join(' '));
    const ordered = [...groups].toSorted(
      ([a, [inA]], [b, [inB]]) => (inA.runs[0]?.first ?? 0) - (inB.runs[0]?.first ?? 0) || compareText(a, b),
    );
    return Object.fromEntries(
      ordered.map(([ranges, group]) => {
        const sorted = group.map(({ fact }) => fact).toSorted(compareText);
        const parsed = sorted.map((fact): ChartFact => JSON.parse(fact));
        return [ranges, parsed.map((fact, at) => shortened(fact, parsed[at - 1]))];
      }),
    );
  }

  /** A range that reaches the newest release has no end, so that a new release rewrites only what it changed. */
  #rangeOf({ first, last }: { first: number; last: number }): string {
    if (last === this.#versions.length - 1) return `${this.#versions[first]}${RANGE_MARK}`;
    return first === last ? `${this.#versions[first]}` : `${this.#versions[first]}${RANGE_MARK}${this.#versions[last]}`;
  }
}
