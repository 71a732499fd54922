import type { FixImpact, FixPlan } from '../../findings/finding.ts';
import type { FixStep } from '../../findings/intent.ts';
import type { TextEdit } from '../../text/edits.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { partitionPoint } from '../../util/search.ts';
import type { KeyPath } from '../../value/value.ts';
import { rangesTouch } from '../ranges.ts';
import { pathKey, listStepPaths } from './candidate.ts';

/** What the fixes in a batch do to one instance. */
interface ClaimedPaths {
  readonly impact: FixImpact;
  readonly paths: Set<string>;
  /** The ancestors of `paths`. */
  readonly parents: Set<string>;
}

const listParentKeys = (path: KeyPath): string[] => path.map((_, depth) => pathKey(path.slice(0, depth)));

/** Fixes that change different text, and of which none can cause or hide what another does. */
class Batch<Plan extends FixPlan> {
  readonly members: Plan[] = [];
  readonly #claims = new Map<string, ClaimedPaths>();
  /** Each file's edits, sorted by position. */
  readonly #edits = new Map<string, TextEdit[]>();

  isIndependentOf({ edits, steps, impact }: Plan): boolean {
    const isApart = (edit: TextEdit): boolean => {
      const next = this.#edits.get(edit.file)?.[this.#findEditIndex(edit)];
      return !next || !rangesTouch(next, edit);
    };
    const isIndependent = ([instance, own]: [string, readonly FixStep[]]): boolean => {
      const claims = this.#claims.get(instance);
      if (!claims) return true;
      const isClaimed = (path: KeyPath): boolean =>
        claims.parents.has(pathKey(path)) ||
        [...listParentKeys(path), pathKey(path)].some((key) => claims.paths.has(key));
      return impact === claims.impact && impact !== 'anything' && !own.flatMap(listStepPaths).some(isClaimed);
    };
    return edits.every(isApart) && [...steps].every(isIndependent);
  }

  add(candidate: Plan): void {
    const { edits, steps, impact } = candidate;
    this.members.push(candidate);
    for (const edit of edits) {
      const inFile = getOrCreate(this.#edits, edit.file, (): TextEdit[] => []);
      const place = partitionPoint(inFile, ({ start }) => start <= edit.start);
      inFile.splice(place, 0, edit);
    }
    for (const [instance, own] of steps) {
      const claims = getOrCreate(this.#claims, instance, (): ClaimedPaths => ({
        impact,
        paths: new Set(),
        parents: new Set(),
      }));
      for (const path of own.flatMap(listStepPaths)) {
        claims.paths.add(pathKey(path));
        for (const parent of listParentKeys(path)) claims.parents.add(parent);
      }
    }
  }

  #findEditIndex(edit: TextEdit): number {
    return partitionPoint(this.#edits.get(edit.file) ?? [], ({ end }) => end < edit.start);
  }
}

/** Puts each fix in the first batch that it is independent of. */
export function batchIndependentFixes<Plan extends FixPlan>(candidates: readonly Plan[]): Plan[][] {
  const batches: Batch<Plan>[] = [];
  for (const candidate of candidates) {
    const batch = batches.find((each) => each.isIndependentOf(candidate)) ?? new Batch<Plan>();
    if (batch.members.length === 0) batches.push(batch);
    batch.add(candidate);
  }
  return batches.map(({ members }) => members);
}

/** Splits into even and odd positions. That separates neighbours, which are the likeliest to share an install. */
export const splitAlternately = <Item>(items: readonly Item[]): Item[][] =>
  [0, 1].map((half) => items.filter((_, index) => index % 2 === half)).filter((half) => half.length > 0);
