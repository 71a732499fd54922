import type { Diagnosis } from '../../findings/finding.ts';
import type { Step } from '../../findings/intent.ts';
import { parseFile } from '../../hcl/parse.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupBy } from '../../text/group.ts';
import { cached } from '../../text/once.ts';
import { startsWithPath } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';
import { isHcl } from '../syntax/source.ts';
import type { StateBeforeFix } from './before.ts';
import { filesOf, pathsOf, stepsByInstance, type Candidate } from './candidate.ts';
import { whyBlankIsHarmful, whyDestinationMayBeTaken } from './destinations.ts';
import { Edited } from './edited.ts';
import { hasArrived, keepsValues, leavesAtNewPaths } from './leaves.ts';
import { installKeys, instanceKey, type Rescan, type Rescanned, type ScannedInstall } from './rescan.ts';

const THOROUGHNESS = ['none', 'partial', 'full'];

export interface TrialOptions {
  readonly rescan: Rescan;
  /**
   * With the `given` values of the variables, a fix must do its job and no harm. With `unknown` ones it must only do no
   * harm: a branch that is not taken today may keep its own copy of the mistake.
   */
  readonly inputs: 'given' | 'unknown';
}

/** One scan with a batch of independent fixes applied, and what it shows of each. The fixes it does not name are proved. */
export class Trial {
  readonly edited: Edited;
  /** With the reason for each. */
  readonly failed = new Map<Candidate, string>();
  /** Something went wrong that any of several fixes may have caused. */
  readonly suspects = new Set<Candidate>();
  /** The new faults that are each fix's doing. */
  readonly revealed = new Map<Candidate, Diagnosis[]>();
  readonly #batch: readonly Candidate[];
  readonly #before: StateBeforeFix;
  readonly #inputs: TrialOptions['inputs'];
  /** The fixes that affect each instance. */
  readonly #owners = new Map<string, Candidate[]>();

  constructor(
    batch: readonly Candidate[],
    snapshot: Snapshot,
    before: StateBeforeFix,
    { rescan, inputs }: TrialOptions,
  ) {
    this.#batch = batch;
    this.#before = before;
    this.#inputs = inputs;
    this.edited = new Edited(batch, snapshot);
    for (const candidate of batch) {
      for (const key of candidate.steps.keys()) cached(this.#owners, key, (): Candidate[] => []).push(candidate);
    }
    const files = filesOf(batch);
    const parses = files.every((file) => !isHcl(file) || 'result' in parseFile(this.edited.snapshot.textOf(file)));
    const after = parses ? rescan(this.edited.snapshot, files) : undefined;
    // With a file or an install gone, so are its findings, and nothing can be told of any fix.
    if (!after) this.#blame(batch, 'the edited file would not parse');
    else if (this.#losesInstall(after)) this.#blame(batch, 'the edit would remove an install or change its address');
    else this.#judge(after);
  }

  #losesInstall({ installs }: Rescanned): boolean {
    const remaining = new Set(installs.map((scanned) => installKeys(scanned)[0]));
    const roots = new Set(
      this.#batch.flatMap(({ rounds }) => rounds.flat().flatMap(({ instances }) => instances.map(({ root }) => root))),
    );
    return [...this.#before.installs].some(([key, { root }]) => roots.has(root) && !remaining.has(key));
  }

  #judge({ diagnoses, installs }: Rescanned): void {
    const remaining = new Set(diagnoses.flatMap(({ identities }) => identities));
    const byKey = groupBy(installs, (scanned) => installKeys(scanned)[0]);
    for (const candidate of this.#batch) {
      const isMended = ({ identities }: Diagnosis): boolean => !identities.some((identity) => remaining.has(identity));
      const arrives = [...stepsByInstance(candidate.rounds.at(-1) ?? [])].every(([key, steps]) =>
        (byKey.get(key) ?? []).every(({ install }) => hasArrived(steps, install)),
      );
      if (!arrives) this.#blame([candidate], 'the edited value would not reach the key that the chart reads');
      else if (this.#inputs === 'given' && !candidate.rounds.flat().every(isMended)) {
        this.#blame([candidate], 'the finding would remain after the edit');
      }
    }
    for (const scanned of installs) this.#compare(scanned);
    for (const diagnosis of diagnoses) if (this.#before.isNewFault(diagnosis)) this.#attribute(diagnosis);
  }

  #compare(after: ScannedInstall): void {
    const keys = installKeys(after);
    const before = this.#before.installs.get(keys[0]);
    const owners = this.#ownersOf(keys);
    if (!before) return;
    const steps = owners.flatMap((owner) => keys.flatMap((key) => owner.steps.get(key) ?? []));
    const causes = owners.length > 0 ? owners : this.#batch;
    if (this.#inputs === 'given' && THOROUGHNESS.indexOf(after.checked) < THOROUGHNESS.indexOf(before.checked)) {
      this.#blame(causes, 'less of the install could be checked after the edit');
    }
    if (owners.every(({ reach }) => reach === 'keys') && !keepsValues(steps, before.install, after.install)) {
      this.#blame(causes, 'the edit would also change or drop other values');
    }
    for (const leaf of leavesAtNewPaths(before.install, after.install)) {
      // Only with unknown inputs is it told which files and branches a layer can come from.
      const harm =
        whyBlankIsHarmful(leaf, after.install) ??
        (this.#inputs === 'unknown' ? whyDestinationMayBeTaken(leaf, before.install) : undefined);
      if (harm) this.#blame(this.#moversTo(leaf.path, keys) ?? causes, harm);
    }
  }

  /** The fix that moves or adds a value to this path of an install, which saves bisecting the batch. */
  #moversTo(path: KeyPath, keys: readonly string[]): Candidate[] | undefined {
    const fills = (step: Step): boolean => pathsOf(step).some((own) => startsWithPath(path, own));
    const movers = this.#ownersOf(keys).filter(({ steps }) => keys.some((key) => steps.get(key)?.some(fills)));
    return movers.length > 0 ? movers : undefined;
  }

  #attribute(fault: Diagnosis): void {
    const writers = this.edited.writersOf(fault.span);
    const keys = fault.instances.map(instanceKey);
    const [writer] = writers;
    const wroteIt = writers.length === 1 && keys.every((key) => writer?.steps.has(key));
    const owners = wroteIt ? writers : this.#ownersOf(keys);
    const causes = owners.length > 0 ? owners : this.#batch;
    const [cause] = causes;
    if (cause && causes.length === 1) cached(this.revealed, cause, (): Diagnosis[] => []).push(fault);
    else this.#blame(causes, 'the edit would bring in a new finding');
  }

  #ownersOf(keys: readonly string[]): Candidate[] {
    return [...new Set(keys.flatMap((key) => this.#owners.get(key) ?? []))];
  }

  #blame(causes: readonly Candidate[], reason: string): void {
    for (const cause of causes) {
      if (causes.length > 1) this.suspects.add(cause);
      else if (!this.failed.has(cause)) this.failed.set(cause, reason);
    }
  }
}
