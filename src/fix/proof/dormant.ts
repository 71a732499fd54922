import type { Diagnosis } from '../../findings/finding.ts';
import { groupBy } from '../../text/group.ts';
import { once } from '../../text/once.ts';
import { spanKey } from '../../text/span.ts';
import { placeKey, type Candidate } from './candidate.ts';
import { Feeds } from './feeds.ts';
import { installKeys, instanceKey, type AllOn, type ScannedInstall } from './rescan.ts';

/** With a filter gone, an index can stand for another install. */
const identityOf = (scanned: ScannedInstall): string => `${installKeys(scanned)[0]} ${scanned.install.name}`;

/** The installs that are switched off or filtered out. What is edited today is what they get once they are on. */
export class Dormant {
  /** The blocks whose installs, on or off, have all their values in view. */
  readonly evaluatedBlocks: ReadonlySet<string>;
  readonly #feeds: Feeds;
  readonly #diagnoses: () => ReadonlyMap<string, readonly Diagnosis[]>;

  constructor({ installs, diagnoses }: AllOn, live: readonly ScannedInstall[]) {
    const known = new Set(live.map(identityOf));
    const byBlock = [...groupBy(installs, ({ install }) => spanKey(install.declaredBy.span))];
    const isInView = ({ install }: ScannedInstall): boolean => install.values.gaps.length === 0;
    this.evaluatedBlocks = new Set(byBlock.flatMap(([block, made]) => (made.every(isInView) ? block : [])));
    this.#feeds = new Feeds(installs.filter((scanned) => !known.has(identityOf(scanned))));
    this.#diagnoses = once(() => groupBy(diagnoses(), placeKey));
  }

  /** Whether each one that reads the edited text would have the same findings, with the same remedy. */
  agreesWith({ edits, rounds: [reported = []] }: Candidate): boolean {
    const readers = new Set(edits.flatMap((edit) => this.#feeds.at(edit)).map(({ scanned }) => scanned));
    return [...readers].every((reader) => reported.every((diagnosis) => this.#shares(reader, diagnosis)));
  }

  #shares(reader: ScannedInstall, diagnosis: Diagnosis): boolean {
    const keys = installKeys(reader);
    return (this.#diagnoses().get(placeKey(diagnosis)) ?? []).some(({ instances, intents }) =>
      instances.some(
        (instance, at) => keys.includes(instanceKey(instance)) && intents[at]?.title === diagnosis.intents[0]?.title,
      ),
    );
  }
}
