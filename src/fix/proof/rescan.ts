import type { Install } from '../../eks/model.ts';
import type { AffectedInstance, Diagnosis } from '../../findings/finding.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Span } from '../../text/span.ts';

export interface ScannedInstall {
  readonly root: string;
  readonly varFiles: readonly string[];
  readonly install: Install;
  readonly checked: 'full' | 'partial' | 'none';
  /** Why it is not checked in full. */
  readonly reason: string | null;
}

export interface Rescanned {
  /** All of them: suppressed ones, and those that the base has too. */
  readonly diagnoses: readonly Diagnosis[];
  readonly installs: readonly ScannedInstall[];
}

/** Examines again every configuration that reaches one of the files. */
export type Rescan = (edited: Snapshot, files: string[]) => Rescanned;

export interface AllOn {
  readonly installs: readonly ScannedInstall[];
  readonly diagnoses: () => readonly Diagnosis[];
  /** In how many places the two results of a conditional differ in type. */
  readonly clashes: number;
}

export interface VariableName {
  readonly file: string;
  readonly name: string;
}

export interface Scanner {
  readonly rescan: Rescan;
  /**
   * Examines the roots that reach one of the files, in all their environments and with unknown variables, except for
   * the one named in `keptDefault`.
   */
  readonly withUnknownInputs: (files: string[], keptDefault?: VariableName) => (snapshot: Snapshot) => Rescanned;
  /** The configurations that reach one of the files, with nothing in them switched off or filtered out. */
  readonly allOn: (snapshot: Snapshot, files: string[]) => AllOn;
  /** The modules that a file is part of or, for a var file, the roots that read it. */
  readonly foldersWith: (file: string) => readonly string[];
  /** The expressions that may name a values file. A `vague` one could name any. */
  readonly mentionsOf: (
    file: string,
  ) => readonly { folder: string; span: Span; certainty: 'exact' | 'possible' | 'vague' }[];
}

export const instanceKey = ({ root, varFiles, address }: AffectedInstance): string =>
  JSON.stringify([root, varFiles, address]);

/** The names that a finding may know an install by: its own address, and that of the module call that makes it. */
export const installKeys = ({ root, varFiles, install }: ScannedInstall): [string, string] => [
  instanceKey({ root, varFiles, address: install.address }),
  instanceKey({ root, varFiles, address: install.declaredBy.address }),
];
