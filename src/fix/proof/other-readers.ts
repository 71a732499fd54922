// Checks for readers of the edited text that a rescan would not show: disabled installs, other blocks and scripts.
import type { UnprovedFinding } from '../../findings/finding.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { spanKey } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { once } from '../../util/memoize.ts';
import { decline } from '../decline.ts';
import { listEditedFiles, type CandidateFix, findingLocationKey } from './candidate.ts';
import { InstallInputIndex } from './before.ts';
import { checkReaders } from './readers.ts';
import { type ScannedInstall, type ProofScanner, installKeys, instanceKey, type ForcedBranchesScan } from './rescan.ts';
import { checkTerragruntSteps } from './terragrunt.ts';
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
  const { forceAllBranches, foldersWith, findFileMentions, findWrapperUses, findMountedCallee } = scanner;
  const disabledInstalls = new DisabledInstalls(
    forceAllBranches(snapshot, listRelatedFiles(candidates, scanner)),
    enabled,
  );
  return (candidate) => {
    checkTerragruntSteps(candidate);
    checkUnfollowedReaders(candidate, snapshot, scanner.isUnderstood);
    if (!disabledInstalls.needSameFix(candidate)) {
      decline('an install that is switched off would read the same text, and is not known to need the same edit');
    }
    const files = {
      foldersWith,
      findFileMentions,
      findWrapperUses,
      findMountedCallee,
      evaluated: disabledInstalls.evaluatedBlocks,
    };
    const { reshapesResult } = checkReaders(candidate, snapshot, files);
    // Terraform refuses `c ? { a = 1, b = {} } : {}`, and turns the number in `c ? { a = 1, b = "" } : {}` to a string.
    const countTypeMismatches = (version: Snapshot): number =>
      forceAllBranches(version, listEditedFiles([candidate])).branchTypeMismatches;
    if (reshapesResult && countTypeMismatches(snapshot.withEdits(candidate.edits)) > countTypeMismatches(snapshot)) {
      decline('the two results of a conditional would then differ in type');
    }
  };
}

/** Includes the name, because forcing a filter on shifts the indexes: `helm_release.x[0]` may then be another chart. */
const installIdentity = (scanned: ScannedInstall): string => `${installKeys(scanned)[0]} ${scanned.install.name}`;

/** The installs that are switched off or filtered out. They will read the edited text once someone enables them. */
class DisabledInstalls {
  /** The blocks whose installs, on or off, have all their values in view. */
  readonly evaluatedBlocks: ReadonlySet<string>;
  readonly #installInputs: InstallInputIndex;
  readonly #findings: () => ReadonlyMap<string, readonly UnprovedFinding[]>;

  constructor({ installs, findings }: ForcedBranchesScan, enabled: readonly ScannedInstall[]) {
    const known = new Set(enabled.map(installIdentity));
    const byBlock = [...groupBy(installs, ({ install }) => spanKey(install.block.span))];
    const isInView = ({ install }: ScannedInstall): boolean => install.values.gaps.length === 0;
    this.evaluatedBlocks = new Set(byBlock.flatMap(([block, made]) => (made.every(isInView) ? block : [])));
    this.#installInputs = new InstallInputIndex(installs.filter((scanned) => !known.has(installIdentity(scanned))));
    this.#findings = once(() => groupBy(findings(), findingLocationKey));
  }

  /** Whether each disabled install that reads the edited text would have the same findings, with the same remedy. */
  needSameFix({ edits, rounds: [reported = []] }: CandidateFix): boolean {
    const readers = new Set(edits.flatMap((edit) => this.#installInputs.at(edit)).map(({ scanned }) => scanned));
    return [...readers].every((reader) => reported.every((finding) => this.#hasSameFinding(reader, finding)));
  }

  #hasSameFinding(reader: ScannedInstall, finding: UnprovedFinding): boolean {
    const keys = installKeys(reader);
    return (this.#findings().get(findingLocationKey(finding)) ?? []).some(({ instances, intents }) =>
      instances.some(
        (instance, at) => keys.includes(instanceKey(instance)) && intents[at]?.title === finding.intents[0]?.title,
      ),
    );
  }
}
