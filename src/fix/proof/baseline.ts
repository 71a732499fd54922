import type { Diagnosis } from '../../findings/finding.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { decline, unlessDeclined } from '../decline.ts';
import type { Candidate } from './candidate.ts';
import { Dormant } from './dormant.ts';
import { Feeds, type Feed } from './feeds.ts';
import { checkReaders, type FileReaders } from './readers.ts';
import { installKeys, type ScannedInstall, type Scanner } from './rescan.ts';

/** How things stand, before any edit, in the configurations that reach the files which some fixes change. */
export class Baseline {
  /** By their own keys. */
  readonly installs: ReadonlyMap<string, ScannedInstall>;
  readonly #snapshot: Snapshot;
  readonly #faults: ReadonlySet<string>;
  readonly #feeds: Feeds;
  readonly #dormant: Dormant;
  readonly #allOn: Scanner['allOn'];
  readonly #files: FileReaders;

  constructor(
    candidates: readonly Candidate[],
    snapshot: Snapshot,
    { rescan, allOn, foldersWith, mentionsOf }: Scanner,
  ) {
    const files = filesOf(candidates);
    const { diagnoses, installs } = rescan(snapshot, files);
    // What is switched off has not read its values files, so it is found by the code that names them.
    const naming = files.flatMap(mentionsOf).flatMap(({ span, certainty }) => (certainty === 'vague' ? [] : span));
    const declaring = candidates.flatMap(({ rounds }) => rounds.flat().flatMap(({ anchors }) => anchors));
    this.#dormant = new Dormant(
      allOn(snapshot, [...files, ...[...naming, ...declaring].map(({ file }) => file)]),
      installs,
    );
    this.#files = { foldersWith, mentionsOf, evaluated: this.#dormant.evaluatedBlocks };
    this.#allOn = allOn;
    this.#snapshot = snapshot;
    this.#faults = new Set(diagnoses.flatMap(({ severity, identities }) => (severity === 'notice' ? [] : identities)));
    this.#feeds = new Feeds(installs);
    this.installs = new Map(installs.map((scanned) => [installKeys(scanned)[0], scanned]));
  }

  isNewFault({ severity, identities }: Diagnosis): boolean {
    return severity !== 'notice' && identities.some((identity) => !this.#faults.has(identity));
  }

  /** The fix as it may be tried, or undefined if its edits change more than what it is for. */
  admitted(candidate: Candidate): Candidate | undefined {
    const feeds = candidate.edits.map((edit) => this.#feeds.at(edit));
    const isOwn = ({ scanned }: Feed): boolean => installKeys(scanned).some((key) => candidate.steps.has(key));
    const has = (among: readonly Feed[], role: Feed['role']): boolean => among.some((feed) => feed.role === role);
    // Such as a chart's version that is also an image's tag.
    const isUsedTwice =
      candidate.reach !== 'anything' && feeds.some((ofEdit) => has(ofEdit, 'header') && has(ofEdit, 'values'));
    if (isUsedTwice || !feeds.flat().every(isOwn) || !this.#dormant.agreesWith(candidate)) return undefined;
    return unlessDeclined(() => {
      const { reshapesResult } = checkReaders(candidate, this.#snapshot, this.#files);
      if (reshapesResult && this.#addsClashes(candidate)) decline('the results of a conditional would differ in type');
      return has(feeds.flat(), 'header') ? { ...candidate, reach: 'anything' } : candidate;
    });
  }

  /** Terraform refuses `c ? { a = 1, b = {} } : {}`, and turns the number in `c ? { a = 1, b = "" } : {}` to a string. */
  #addsClashes(candidate: Candidate): boolean {
    const clashesIn = (snapshot: Snapshot): number => this.#allOn(snapshot, filesOf([candidate])).clashes;
    return clashesIn(this.#snapshot.withEdits(candidate.edits)) > clashesIn(this.#snapshot);
  }
}

export const filesOf = (candidates: readonly Candidate[]): string[] => [
  ...new Set(candidates.flatMap(({ edits }) => edits.map(({ file }) => file))),
];
