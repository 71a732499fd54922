import type { Snapshot } from '../../snapshot/snapshot.ts';
import { decline } from '../decline.ts';
import { filesOf, type Candidate } from './candidate.ts';
import { Dormant } from './dormant.ts';
import { checkReaders } from './readers.ts';
import type { ScannedInstall, Scanner } from './rescan.ts';
import { checkUnfollowedReaders } from './unfollowed-readers.ts';

/**
 * The edited files, with those that name them or declare the installs. An install that is switched off, or that reads
 * another file today, has not read the edited one, so it is found by the code that could name it.
 */
export function filesAround(candidates: readonly Candidate[], { mentionsOf }: Scanner): string[] {
  const files = filesOf(candidates);
  const naming = files.flatMap(mentionsOf).flatMap(({ span, certainty }) => (certainty === 'vague' ? [] : span));
  const declaring = candidates.flatMap(({ rounds }) => rounds.flat().flatMap(({ anchors }) => anchors));
  return [...new Set([...files, ...[...naming, ...declaring].map(({ file }) => file)])];
}

/** A check that declines one of these fixes if its text has a reader that a new scan would not show. */
export function otherReadersCheck(
  candidates: readonly Candidate[],
  live: readonly ScannedInstall[],
  snapshot: Snapshot,
  scanner: Scanner,
): (candidate: Candidate) => void {
  const { allOn, foldersWith, mentionsOf } = scanner;
  const dormant = new Dormant(allOn(snapshot, filesAround(candidates, scanner)), live);
  return (candidate) => {
    checkUnfollowedReaders(candidate, snapshot);
    if (!dormant.agreesWith(candidate)) {
      decline('an install that is switched off would read the same text, and is not known to need the same edit');
    }
    const files = { foldersWith, mentionsOf, evaluated: dormant.evaluatedBlocks };
    const { reshapesResult } = checkReaders(candidate, snapshot, files);
    // Terraform refuses `c ? { a = 1, b = {} } : {}`, and turns the number in `c ? { a = 1, b = "" } : {}` to a string.
    const clashesIn = (version: Snapshot): number => allOn(version, filesOf([candidate])).clashes;
    if (reshapesResult && clashesIn(snapshot.withEdits(candidate.edits)) > clashesIn(snapshot)) {
      decline('the two results of a conditional would then differ in type');
    }
  };
}
