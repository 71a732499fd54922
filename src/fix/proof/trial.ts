import type { Diagnosis } from '../../findings/finding.ts';
import { parseFile } from '../../hcl/parse.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { groupBy } from '../../text/group.ts';
import { cached } from '../../text/once.ts';
import { isHcl } from '../syntax/source.ts';
import { filesOf, type Baseline } from './baseline.ts';
import { stepsByInstance, type Candidate } from './candidate.ts';
import { Edited } from './edited.ts';
import { hasArrived, keepsValues } from './leaves.ts';
import { installKeys, instanceKey, type Rescan, type Rescanned, type ScannedInstall } from './rescan.ts';

const THOROUGHNESS = ['none', 'partial', 'full'];

/** One scan with a batch of independent fixes applied, and what it shows of each. The fixes it does not name are proved. */
export class Trial {
  readonly edited: Edited;
  readonly failed = new Set<Candidate>();
  /** Something went wrong that any of several fixes may have caused. */
  readonly suspects = new Set<Candidate>();
  /** The new faults that are each fix's doing. */
  readonly revealed = new Map<Candidate, Diagnosis[]>();
  readonly #batch: readonly Candidate[];
  readonly #baseline: Baseline;
  /** The fixes that affect each instance. */
  readonly #owners = new Map<string, Candidate[]>();

  constructor(batch: readonly Candidate[], snapshot: Snapshot, baseline: Baseline, rescan: Rescan) {
    this.#batch = batch;
    this.#baseline = baseline;
    this.edited = new Edited(batch, snapshot);
    for (const candidate of batch) {
      for (const key of candidate.steps.keys()) cached(this.#owners, key, (): Candidate[] => []).push(candidate);
    }
    const files = filesOf(batch);
    const parses = files.every((file) => !isHcl(file) || 'result' in parseFile(this.edited.snapshot.textOf(file)));
    const after = parses ? rescan(this.edited.snapshot, files) : undefined;
    // With a file or an install gone, so are its findings, and nothing can be told of any fix.
    if (!after || this.#losesInstall(after)) this.#blame(batch);
    else this.#judge(after);
  }

  #losesInstall({ installs }: Rescanned): boolean {
    const remaining = new Set(installs.map((scanned) => installKeys(scanned)[0]));
    const roots = new Set(
      this.#batch.flatMap(({ rounds }) => rounds.flat().flatMap(({ instances }) => instances.map(({ root }) => root))),
    );
    return [...this.#baseline.installs].some(([key, { root }]) => roots.has(root) && !remaining.has(key));
  }

  #judge({ diagnoses, installs }: Rescanned): void {
    const remaining = new Set(diagnoses.flatMap(({ identities }) => identities));
    const byKey = groupBy(installs, (scanned) => installKeys(scanned)[0]);
    for (const candidate of this.#batch) {
      const isMended = ({ identities }: Diagnosis): boolean => !identities.some((identity) => remaining.has(identity));
      const arrives = [...stepsByInstance(candidate.rounds.at(-1) ?? [])].every(([key, steps]) =>
        (byKey.get(key) ?? []).every(({ install }) => hasArrived(steps, install)),
      );
      if (!arrives || !candidate.rounds.flat().every(isMended)) this.failed.add(candidate);
    }
    for (const scanned of installs) this.#compare(scanned);
    for (const diagnosis of diagnoses) if (this.#baseline.isNewFault(diagnosis)) this.#attribute(diagnosis);
  }

  #compare(after: ScannedInstall): void {
    const keys = installKeys(after);
    const before = this.#baseline.installs.get(keys[0]);
    const owners = this.#ownersOf(keys);
    if (!before) return;
    const steps = owners.flatMap((owner) => keys.flatMap((key) => owner.steps.get(key) ?? []));
    const isCheckedLess = THOROUGHNESS.indexOf(after.checked) < THOROUGHNESS.indexOf(before.checked);
    const mustKeepValues = owners.every(({ reach }) => reach === 'keys');
    if (isCheckedLess || (mustKeepValues && !keepsValues(steps, before.install, after.install))) {
      this.#blame(owners.length > 0 ? owners : this.#batch);
    }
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
    else this.#blame(causes);
  }

  #ownersOf(keys: readonly string[]): Candidate[] {
    return [...new Set(keys.flatMap((key) => this.#owners.get(key) ?? []))];
  }

  #blame(causes: readonly Candidate[]): void {
    for (const cause of causes) (causes.length === 1 ? this.failed : this.suspects).add(cause);
  }
}
