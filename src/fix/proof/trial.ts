import type { UnprovedFinding } from '../../findings/finding.ts';
import { isFieldStep, type FixStep } from '../../findings/intent.ts';
import { parseFile } from '../../hcl/parse.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { isTerraformInstall } from '../../sources/terraform/model.ts';
import type { TextEdit } from '../../text/edits.ts';
import type { Range, Span } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { getOrCreate } from '../../util/memoize.ts';
import { partitionPoint } from '../../util/search.ts';
import { startsWithPath } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';
import { groupEditsByFile, composeEdits, lengthChange, rangesAfterEdits, shiftRange, minimiseEdits } from '../edits.ts';
import { findOverlapping } from '../ranges.ts';
import { isHcl } from '../syntax/source.ts';
import type { StateBeforeFix } from './before.ts';
import { listEditedFiles, listStepPaths, groupStepsByInstance, type CandidateFix } from './candidate.ts';
import {
  explainHarmfulBlank,
  explainOccupiedDestination,
  valuesReachDestinations,
  preservesValues,
  findLeavesAtNewPaths,
} from './leaves.ts';
import { explainUnintendedChange } from './manifests.ts';
import {
  installKeys,
  instanceKey,
  type Rescan,
  type RescanResult,
  type ScannedInstall,
  type ScannedManifest,
} from './rescan.ts';

const CHECK_DEPTHS = ['none', 'partial', 'full'];

const editsFields = ({ steps }: CandidateFix): boolean => [...steps.values()].flat().some(isFieldStep);

export interface TrialOptions {
  readonly rescan: Rescan;
  /**
   * With the `given` values of the variables, a fix must do its job and no harm. With `unknown` ones it must only do no
   * harm: a branch that is not taken today may keep its own copy of the mistake.
   */
  readonly inputs: 'given' | 'unknown';
}

/** One scan with a batch of independent fixes applied, and what it shows of each. The fixes it does not name are proved. */
export class BatchTrial {
  readonly edited: EditedSnapshot;
  /** The fixes that are refused, with the reason for each. */
  readonly failed = new Map<CandidateFix, string>();
  /** Something went wrong that any of several fixes may have caused. */
  readonly suspects = new Set<CandidateFix>();
  /** The new faults that can be traced to a single fix. */
  readonly revealed = new Map<CandidateFix, UnprovedFinding[]>();
  readonly #batch: readonly CandidateFix[];
  readonly #before: StateBeforeFix;
  readonly #inputs: TrialOptions['inputs'];
  /** The fixes that affect each instance. */
  readonly #fixesByInstance = new Map<string, CandidateFix[]>();

  constructor(
    batch: readonly CandidateFix[],
    snapshot: Snapshot,
    before: StateBeforeFix,
    { rescan, inputs }: TrialOptions,
  ) {
    this.#batch = batch;
    this.#before = before;
    this.#inputs = inputs;
    this.edited = new EditedSnapshot(batch, snapshot);
    for (const candidate of batch) {
      for (const key of candidate.steps.keys())
        getOrCreate(this.#fixesByInstance, key, (): CandidateFix[] => []).push(candidate);
    }
    const files = listEditedFiles(batch);
    const parses = files.every((file) => !isHcl(file) || 'result' in parseFile(this.edited.snapshot.textOf(file)));
    const after = parses ? rescan(this.edited.snapshot, files) : undefined;
    // If a file or an install disappears, its findings do too, and every fix would look successful.
    if (!after) this.#rejectOrSuspect(batch, 'the edited file would not parse');
    else if (this.#losesInstall(after))
      this.#rejectOrSuspect(batch, 'the edit would remove an install or change its address');
    else this.#checkResults(after);
  }

  #losesInstall({ installs }: RescanResult): boolean {
    const remaining = new Set(installs.map((scanned) => installKeys(scanned)[0]));
    const roots = new Set(this.#listFaultyRoots());
    return [...this.#before.installs].some(([key, { root }]) => roots.has(root) && !remaining.has(key));
  }

  #listFaultyRoots(): string[] {
    return this.#batch.flatMap(({ rounds }) =>
      rounds.flat().flatMap(({ instances }) => instances.map(({ root }) => root)),
    );
  }

  #checkResults({ roots, findings, installs, manifests }: RescanResult): void {
    const remaining = new Set(findings.flatMap(({ identities }) => identities));
    const byKey = groupBy(installs, (scanned) => installKeys(scanned)[0]);
    for (const candidate of this.#batch) {
      const isFixed = ({ identities }: UnprovedFinding): boolean =>
        !identities.some((identity) => remaining.has(identity));
      const arrives = [...groupStepsByInstance(candidate.rounds.at(-1) ?? [])].every(([key, steps]) =>
        (byKey.get(key) ?? []).every(({ install }) => valuesReachDestinations(steps, install)),
      );
      if (!arrives) this.#rejectOrSuspect([candidate], 'the edited value would not reach the key that the chart reads');
      else if (this.#inputs === 'given' && !candidate.rounds.flat().every(isFixed)) {
        this.#rejectOrSuspect([candidate], 'the finding would remain after the edit');
      }
    }
    for (const scanned of installs) this.#compareInstall(scanned);
    if (this.#batch.some(editsFields)) this.#compareManifests(manifests(), roots);
    for (const finding of findings) if (this.#before.isNewFault(finding)) this.#attributeNewFault(finding);
  }

  #compareManifests(after: readonly ScannedManifest[], rescannedRoots: readonly string[]): void {
    const identify = (scanned: ScannedManifest): string => `${instanceKey(scanned)} ${scanned.manifest.key}`;
    const remaining = new Map(after.map((scanned) => [identify(scanned), scanned.manifest]));
    // A fix to a release's values also changes the HelmRelease or ConfigMap that holds them, so it is tried apart.
    const mixesKinds = !this.#batch.every(editsFields);
    // The state before also covers the roots of other batches, which this scan left out.
    const roots = new Set([...rescannedRoots, ...this.#listFaultyRoots()]);
    for (const before of this.#before.manifests().filter(({ root }) => roots.has(root))) {
      const key = instanceKey(before);
      const owners = this.#findFixesAffecting([key]);
      const steps = owners.flatMap((owner) => owner.steps.get(key) ?? []);
      const harm = explainUnintendedChange(before.manifest, remaining.get(identify(before)), steps);
      if (harm) this.#rejectOrSuspect(owners.length > 0 && !mixesKinds ? owners : this.#batch, harm);
    }
  }

  #compareInstall(after: ScannedInstall): void {
    const keys = installKeys(after);
    const before = this.#before.installs.get(keys[0]);
    const owners = this.#findFixesAffecting(keys);
    if (!before) return;
    const steps = owners.flatMap((owner) => keys.flatMap((key) => owner.steps.get(key) ?? []));
    const causes = owners.length > 0 ? owners : this.#batch;
    if (this.#inputs === 'given' && CHECK_DEPTHS.indexOf(after.checked) < CHECK_DEPTHS.indexOf(before.checked)) {
      this.#rejectOrSuspect(causes, 'less of the install could be checked after the edit');
    }
    if (owners.every(({ impact }) => impact === 'keys') && !preservesValues(steps, before.install, after.install)) {
      this.#rejectOrSuspect(causes, 'the edit would also change or drop other values');
    }
    for (const leaf of findLeavesAtNewPaths(before.install, after.install)) {
      // Only the scan with unknown inputs lists all the files and branches that a layer can come from.
      const harm =
        explainHarmfulBlank(leaf, after.install) ??
        (this.#inputs === 'unknown' ? explainOccupiedDestination(leaf, before.install) : undefined);
      const writers = this.#findFixesWritingPath(leaf.path, keys);
      if (harm) this.#rejectOrSuspect(writers ?? causes, harm);
      // An overlay that deletes a wrong key does not read its text, but it would get the key under its new name.
      else if (!writers && !isTerraformInstall(after.install) && owners.every(({ impact }) => impact === 'keys')) {
        this.#rejectOrSuspect(this.#batch, 'the edit would also give the value to an install that lacks it today');
      }
    }
  }

  /** The fix that moves or adds a value to this path of an install, which saves bisecting the batch. */
  #findFixesWritingPath(path: KeyPath, keys: readonly string[]): CandidateFix[] | undefined {
    const fills = (step: FixStep): boolean => listStepPaths(step).some((own) => startsWithPath(path, own));
    const movers = this.#findFixesAffecting(keys).filter(({ steps }) =>
      keys.some((key) => steps.get(key)?.some(fills)),
    );
    return movers.length > 0 ? movers : undefined;
  }

  #attributeNewFault(fault: UnprovedFinding): void {
    const writers = this.edited.findFixesTouching(fault.span);
    const keys = fault.instances.map(instanceKey);
    const [writer] = writers;
    const wroteIt = writers.length === 1 && keys.every((key) => writer?.steps.has(key));
    const owners = wroteIt ? writers : this.#findFixesAffecting(keys);
    const causes = owners.length > 0 ? owners : this.#batch;
    const [cause] = causes;
    if (cause && causes.length === 1) getOrCreate(this.revealed, cause, (): UnprovedFinding[] => []).push(fault);
    else this.#rejectOrSuspect(causes, 'the edit would bring in a new finding');
  }

  #findFixesAffecting(keys: readonly string[]): CandidateFix[] {
    return [...new Set(keys.flatMap((key) => this.#fixesByInstance.get(key) ?? []))];
  }

  #rejectOrSuspect(causes: readonly CandidateFix[], reason: string): void {
    for (const cause of causes) {
      if (causes.length > 1) this.suspects.add(cause);
      else if (!this.failed.has(cause)) this.failed.set(cause, reason);
    }
  }
}

interface AppliedEdit extends Range {
  readonly edit: TextEdit & { readonly writer: CandidateFix };
}

/** A snapshot with a batch of fixes applied, and where the text of each has landed in it. */
class EditedSnapshot {
  readonly snapshot: Snapshot;
  readonly #original: Snapshot;
  readonly #appliedEdits = new Map<string, AppliedEdit[]>();

  constructor(batch: readonly CandidateFix[], original: Snapshot) {
    const edits = batch.flatMap((writer) => writer.edits.map((edit) => ({ ...edit, writer })));
    this.#original = original;
    this.snapshot = original.withEdits(edits);
    for (const [file, inFile] of groupBy(edits, (edit) => edit.file))
      this.#appliedEdits.set(file, rangesAfterEdits(inFile));
  }

  /** The fixes whose text overlaps or meets the span. */
  findFixesTouching({ file, start, end }: Span): CandidateFix[] {
    const near = findOverlapping(this.#appliedEdits.get(file) ?? [], { start: start - 1, end: end + 1 });
    return [...new Set(near.map(({ edit }) => edit.writer))];
  }

  /** Edits to the original that do what one fix does, and then these edits. Undefined if they touch another fix's text. */
  composeWithFix(candidate: CandidateFix, edits: readonly TextEdit[]): TextEdit[] | undefined {
    if (edits.some((edit) => this.findFixesTouching(edit).some((writer) => writer !== candidate))) return undefined;
    const own = groupEditsByFile(candidate.edits);
    const next = groupEditsByFile(
      edits.map((edit) => shiftRange(edit, -this.#shiftByOtherFixes(edit, own.get(edit.file) ?? []))),
    );
    const composed = [...new Set([...own.keys(), ...next.keys()])].flatMap((file) =>
      composeEdits(this.#original.textOf(file), own.get(file) ?? [], next.get(file) ?? []),
    );
    return minimiseEdits(composed, this.#original);
  }

  /** How far the other fixes have pushed a span along. */
  #shiftByOtherFixes({ file, start }: Span, own: readonly TextEdit[]): number {
    const all = this.#appliedEdits.get(file) ?? [];
    const last = all[partitionPoint(all, ({ end }) => end <= start) - 1];
    if (!last) return 0;
    const ownGrowth = own.reduce((sum, edit) => sum + (edit.end <= last.edit.end ? lengthChange(edit) : 0), 0);
    return last.end - last.edit.end - ownGrowth;
  }
}
