import type { Diagnosis } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import type { Candidate } from './candidate.ts';
import { Feeds, type Feed } from './feeds.ts';
import { installKeys, type Rescanned, type ScannedInstall } from './rescan.ts';

/** The installs and findings, before any edit, of the configurations that reach the files which some fixes change. */
export class StateBeforeFix {
  /** By their own keys. */
  readonly installs: ReadonlyMap<string, ScannedInstall>;
  readonly #faults: ReadonlySet<string>;
  readonly #feeds: Feeds;

  constructor({ diagnoses, installs }: Rescanned) {
    this.#faults = new Set(diagnoses.flatMap(({ severity, identities }) => (severity === 'notice' ? [] : identities)));
    this.#feeds = new Feeds(installs);
    this.installs = new Map(installs.map((scanned) => [installKeys(scanned)[0], scanned]));
  }

  isNewFault({ severity, identities }: Diagnosis): boolean {
    return severity !== 'notice' && identities.some((identity) => !this.#faults.has(identity));
  }

  /** Declines a fix whose edits reach an install that it is not for. Otherwise gives it back, with its true reach. */
  admit(candidate: Candidate): Candidate {
    const feeds = candidate.edits.map((edit) => this.#feeds.at(edit));
    const has = (among: readonly Feed[], role: Feed['role']): boolean => among.some((feed) => feed.role === role);
    // A chart's version can also be an image's tag, for example.
    if (candidate.reach !== 'anything' && feeds.some((ofEdit) => has(ofEdit, 'header') && has(ofEdit, 'values'))) {
      decline('the same text both chooses the chart or names the release, and is one of its values');
    }
    const other = feeds.flat().find(({ scanned }) => !installKeys(scanned).some((key) => candidate.steps.has(key)));
    if (other) decline(`${describe(other.scanned)} reads the same text and is not known to need the same edit`);
    return has(feeds.flat(), 'header') ? { ...candidate, reach: 'anything' } : candidate;
  }
}

function describe({ install, root, varFiles }: ScannedInstall): string {
  const place = varFiles.at(-1) ?? root;
  return place === '.' ? code(install.address) : `${code(install.address)} (${code(place)})`;
}
