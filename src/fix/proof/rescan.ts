import type { Install } from '../../eks/model.ts';
import type { AffectedInstance, Diagnosis } from '../../findings/finding.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';

export interface ScannedInstall {
  readonly root: string;
  readonly varFiles: readonly string[];
  readonly install: Install;
  readonly checked: 'full' | 'partial' | 'none';
}

export interface Rescanned {
  /** All of them: suppressed ones, and those that the base has too. */
  readonly diagnoses: readonly Diagnosis[];
  readonly installs: readonly ScannedInstall[];
}

/** Examines again every configuration that reaches one of the files. */
export type Rescan = (edited: Snapshot, files: string[]) => Rescanned;

export const instanceKey = ({ root, varFiles, address }: AffectedInstance): string =>
  JSON.stringify([root, varFiles, address]);

/** The names that a finding may know an install by: its own address, and that of the module call that makes it. */
export const installKeys = ({ root, varFiles, install }: ScannedInstall): [string, string] => [
  instanceKey({ root, varFiles, address: install.address }),
  instanceKey({ root, varFiles, address: install.declaredBy.address }),
];
