import type { UnprovedFinding } from '../../findings/finding.ts';
import { groupBy } from '../../util/group.ts';
import { once } from '../../util/memoize.ts';
import { spanKey } from '../../text/span.ts';
import { findingLocationKey, type CandidateFix } from './candidate.ts';
import { InstallInputIndex } from './install-inputs.ts';
import { installKeys, instanceKey, type ForcedBranchesScan, type ScannedInstall } from './rescan.ts';

/** With a filter gone, an index can stand for another install. */
const installIdentity = (scanned: ScannedInstall): string => `${installKeys(scanned)[0]} ${scanned.install.name}`;

/** The installs that are switched off or filtered out. What is edited today is what they get once they are on. */
export class DisabledInstalls {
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

  /** Whether each one that reads the edited text would have the same findings, with the same remedy. */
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
