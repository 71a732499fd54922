import type { Install } from '../../model/install.ts';
import type { Manifest } from '../../model/objects.ts';
import type { AffectedInstance, UnprovedFinding } from '../../findings/finding.ts';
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

export interface ScannedManifest extends AffectedInstance {
  readonly manifest: Manifest;
}

export interface RescanResult {
  /** The roots that were scanned again. */
  readonly roots: readonly string[];
  /** All of them: suppressed ones, and those that the base has too. */
  readonly findings: readonly UnprovedFinding[];
  readonly installs: readonly ScannedInstall[];
  /** Only a fix that edits an object's fields asks for them. */
  readonly manifests: () => readonly ScannedManifest[];
}

/** Scans again every configuration that reaches one of the files. */
export type Rescan = (edited: Snapshot, files: string[]) => RescanResult;

export interface ForcedBranchesScan {
  readonly installs: readonly ScannedInstall[];
  readonly findings: () => readonly UnprovedFinding[];
  /** In how many places the two results of a conditional differ in type. */
  readonly branchTypeMismatches: number;
}

export interface VariableName {
  readonly file: string;
  readonly name: string;
}

export interface ProofScanner {
  /** The folder of the mounted module, if any, that the call with this label in this folder leads to. */
  readonly findMountedCallee: (folder: string, label: string) => string | undefined;
  readonly rescan: Rescan;
  /**
   * Scans the roots that reach one of the files, in all their environments and with unknown variables, except for
   * the one named in `keptDefault`.
   */
  readonly withUnknownInputs: (files: string[], keptDefault?: VariableName) => (snapshot: Snapshot) => RescanResult;
  /** The configurations that reach one of the files, with nothing in them switched off or filtered out. */
  readonly forceAllBranches: (snapshot: Snapshot, files: string[]) => ForcedBranchesScan;
  /** The modules that a file is part of or, for a var file, the roots that read it. */
  readonly foldersWith: (file: string) => readonly string[];
  /** The Terragrunt units that may evaluate a file, with all their files and the module that gets their inputs. */
  readonly findWrapperUses: (file: string) => readonly {
    root: string;
    files: readonly string[];
    addedCode: readonly string[];
    module: { folder: string } | 'remote' | 'unknown';
  }[];
  /** Whether a source follows every path in the file, so that a new scan shows what it does with the files it names. */
  readonly isUnderstood: (file: string) => boolean;
  /** The expressions that may name a values file. A `vague` one could name any. */
  readonly findFileMentions: (
    file: string,
  ) => readonly { folder: string; span: Span; certainty: 'exact' | 'possible' | 'vague' }[];
}

export const instanceKey = ({ root, varFiles, address }: AffectedInstance): string =>
  JSON.stringify([root, varFiles, address]);

/** The names that a finding may know an install by: its own address, and that of the module call that makes it. */
export const installKeys = ({ root, varFiles, install }: ScannedInstall): [string, string] => [
  instanceKey({ root, varFiles, address: install.address }),
  instanceKey({ root, varFiles, address: install.block.address }),
];
