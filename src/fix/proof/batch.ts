import type { Step } from '../../findings/intent.ts';
import type { TextEdit } from '../../text/edits.ts';
import { cached } from '../../text/once.ts';
import { countWhile } from '../../text/search.ts';
import type { KeyPath } from '../../value/value.ts';
import { touches } from '../ranges.ts';
import { pathKey, pathsOf, type Candidate, type Reach } from './candidate.ts';

/** What the fixes in a batch do to one instance. */
interface Claims {
  readonly reach: Reach;
  readonly paths: Set<string>;
  /** The paths above those. */
  readonly parents: Set<string>;
}

const parentsOf = (path: KeyPath): string[] => path.map((_, depth) => pathKey(path.slice(0, depth)));

/** Fixes that change different text, and of which none can cause or hide what another does. */
class Batch {
  readonly members: Candidate[] = [];
  readonly #claims = new Map<string, Claims>();
  /** In order, for each file. */
  readonly #edits = new Map<string, TextEdit[]>();

  admits({ edits, steps, reach }: Candidate): boolean {
    const isApart = (edit: TextEdit): boolean => {
      const next = this.#edits.get(edit.file)?.[this.#placeOf(edit)];
      return !next || !touches(next, edit);
    };
    const isIndependent = ([instance, own]: [string, readonly Step[]]): boolean => {
      const claims = this.#claims.get(instance);
      if (!claims) return true;
      const isClaimed = (path: KeyPath): boolean =>
        claims.parents.has(pathKey(path)) || [...parentsOf(path), pathKey(path)].some((key) => claims.paths.has(key));
      return reach === claims.reach && reach !== 'anything' && !own.flatMap(pathsOf).some(isClaimed);
    };
    return edits.every(isApart) && [...steps].every(isIndependent);
  }

  add(candidate: Candidate): void {
    const { edits, steps, reach } = candidate;
    this.members.push(candidate);
    for (const edit of edits) {
      const inFile = cached(this.#edits, edit.file, (): TextEdit[] => []);
      const place = countWhile(inFile, ({ start }) => start <= edit.start);
      inFile.splice(place, 0, edit);
    }
    for (const [instance, own] of steps) {
      const claims = cached(this.#claims, instance, (): Claims => ({ reach, paths: new Set(), parents: new Set() }));
      for (const path of own.flatMap(pathsOf)) {
        claims.paths.add(pathKey(path));
        for (const parent of parentsOf(path)) claims.parents.add(parent);
      }
    }
  }

  #placeOf(edit: TextEdit): number {
    return countWhile(this.#edits.get(edit.file) ?? [], ({ end }) => end < edit.start);
  }
}

/** Puts each fix in the first batch that it is independent of. */
export function batchesOf(candidates: readonly Candidate[]): Candidate[][] {
  const batches: Batch[] = [];
  for (const candidate of candidates) {
    const batch = batches.find((each) => each.admits(candidate)) ?? new Batch();
    if (batch.members.length === 0) batches.push(batch);
    batch.add(candidate);
  }
  return batches.map(({ members }) => members);
}

/** Takes turns, so that neighbours, which are the likeliest to share an install, are parted. */
export const halvesOf = <Item>(items: readonly Item[]): Item[][] =>
  [0, 1].map((half) => items.filter((_, index) => index % 2 === half)).filter((half) => half.length > 0);
