import type { UnprovedFinding } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import type { CandidateFix } from './candidate.ts';
import { InstallInputIndex, type InstallInput } from './install-inputs.ts';
import { installKeys, type RescanResult, type ScannedInstall } from './rescan.ts';

/** The installs and findings, before any edit, of the configurations that reach the files which some fixes change. */
export class StateBeforeFix {
  /** By their own keys. */
  readonly installs: ReadonlyMap<string, ScannedInstall>;
  readonly #faults: ReadonlySet<string>;
  readonly #installInputs: InstallInputIndex;

  constructor({ findings, installs }: RescanResult) {
    this.#faults = new Set(findings.flatMap(({ severity, identities }) => (severity === 'notice' ? [] : identities)));
    this.#installInputs = new InstallInputIndex(installs);
    this.installs = new Map(installs.map((scanned) => [installKeys(scanned)[0], scanned]));
  }

  isNewFault({ severity, identities }: UnprovedFinding): boolean {
    return severity !== 'notice' && identities.some((identity) => !this.#faults.has(identity));
  }

  /** Declines a fix whose edits reach an install that it is not for. Otherwise gives it back, with its true reach. */
  checkAffectedInstalls(candidate: CandidateFix): CandidateFix {
    const inputsByEdit = candidate.edits.map((edit) => this.#installInputs.at(edit));
    const has = (among: readonly InstallInput[], role: InstallInput['role']): boolean =>
      among.some((input) => input.role === role);
    // A chart's version can also be an image's tag, for example.
    if (
      candidate.impact !== 'anything' &&
      inputsByEdit.some((ofEdit) => has(ofEdit, 'header') && has(ofEdit, 'values'))
    ) {
      decline('the same text both chooses the chart or names the release, and is one of its values');
    }
    const other = inputsByEdit
      .flat()
      .find(({ scanned }) => !installKeys(scanned).some((key) => candidate.steps.has(key)));
    if (other) decline(`${describeInstall(other.scanned)} reads the same text and is not known to need the same edit`);
    return has(inputsByEdit.flat(), 'header') ? { ...candidate, impact: 'anything' } : candidate;
  }
}

function describeInstall({ install, root, varFiles }: ScannedInstall): string {
  const place = varFiles.at(-1) ?? root;
  return place === '.' ? code(install.address) : `${code(install.address)} (${code(place)})`;
}
