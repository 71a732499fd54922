import type { Snapshot } from '../../snapshot/snapshot.ts';
import { decline } from '../decline.ts';
import { listEditedFiles, type CandidateFix } from './candidate.ts';
import { DisabledInstalls } from './disabled-installs.ts';
import { checkReaders } from './readers.ts';
import type { ScannedInstall, ProofScanner } from './rescan.ts';
import { checkUnfollowedReaders } from './unfollowed-readers.ts';

/**
 * The edited files, with those that name them or declare the installs. An install that is switched off, or that reads
 * another file today, has not read the edited one, so it is found by the code that could name it.
 */
export function listRelatedFiles(candidates: readonly CandidateFix[], { findFileMentions }: ProofScanner): string[] {
  const files = listEditedFiles(candidates);
  const naming = files.flatMap(findFileMentions).flatMap(({ span, certainty }) => (certainty === 'vague' ? [] : span));
  const declaring = candidates.flatMap(({ rounds }) => rounds.flat().flatMap(({ declaringBlocks }) => declaringBlocks));
  return [...new Set([...files, ...[...naming, ...declaring].map(({ file }) => file)])];
}

/** A check that declines one of these fixes if its text has a reader that a new scan would not show. */
export function createOtherReadersCheck(
  candidates: readonly CandidateFix[],
  enabled: readonly ScannedInstall[],
  snapshot: Snapshot,
  scanner: ProofScanner,
): (candidate: CandidateFix) => void {
  const { forceAllBranches, foldersWith, findFileMentions } = scanner;
  const disabledInstalls = new DisabledInstalls(
    forceAllBranches(snapshot, listRelatedFiles(candidates, scanner)),
    enabled,
  );
  return (candidate) => {
    checkUnfollowedReaders(candidate, snapshot, scanner.isUnderstood);
    if (!disabledInstalls.needSameFix(candidate)) {
      decline('an install that is switched off would read the same text, and is not known to need the same edit');
    }
    const files = { foldersWith, findFileMentions, evaluated: disabledInstalls.evaluatedBlocks };
    const { reshapesResult } = checkReaders(candidate, snapshot, files);
    // Terraform refuses `c ? { a = 1, b = {} } : {}`, and turns the number in `c ? { a = 1, b = "" } : {}` to a string.
    const countTypeMismatches = (version: Snapshot): number =>
      forceAllBranches(version, listEditedFiles([candidate])).branchTypeMismatches;
    if (reshapesResult && countTypeMismatches(snapshot.withEdits(candidate.edits)) > countTypeMismatches(snapshot)) {
      decline('the two results of a conditional would then differ in type');
    }
  };
}
