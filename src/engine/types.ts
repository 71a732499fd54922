import type { Config } from '../config/types.ts';
import type { Finding } from '../findings/finding.ts';
import type { ModuleFinder } from '../modules/finder.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { PlanFile } from '../terraform/plan/types.ts';
import type { Span } from '../text/span.ts';
import type { RepositoryAnalysis } from './analyse.ts';
import type { ScanOptions } from './options.ts';

/** A pull request, or `--base`. */
export interface Change {
  /** The merge base. */
  readonly base: Snapshot;
  /** Every path that was added, changed or removed. */
  readonly files: readonly string[];
  /** Maps the new path of each renamed file to its old one. */
  readonly renames: ReadonlyMap<string, string>;
  /** `new`: what the change introduces. `all`: everything in the modules it affects. */
  readonly report: 'new' | 'all';
  /** Where scans with the same options share their analyses of a base. */
  readonly analysedBases?: WeakMap<Snapshot, RepositoryAnalysis>;
}

/** Here `paths` and `varFiles` run from the snapshot's root. A path may be a glob, and must match some file. */
export interface ScanRequest extends ScanOptions {
  readonly snapshot: Snapshot;
  readonly config: Config;
  readonly change?: Change;
  /** Without it, no module is mounted. */
  readonly modules?: ModuleFinder;
  readonly plans?: readonly PlanFile[];
  readonly onProgress?: (done: number, total: number) => void;
}

export interface AddonStatus {
  /** The tool that declares it, in lower case and without spaces. */
  readonly source: string;
  readonly root: string;
  readonly address: string;
  readonly span: Span;
  readonly kind: 'helm' | 'managed';
  readonly name: string | null;
  readonly version: string | null;
  readonly checked: 'full' | 'partial' | 'none';
  readonly reason: string | null;
  /** Where it is installed. There are several if the root's environments differ in that and agree on the rest. */
  readonly clusters: readonly AddonCluster[];
  /** The `download` option would try to get its chart. */
  readonly isDownloadable?: boolean;
  /** Set on the installs that the change adds or alters, compared with the base. */
  readonly change?: InstallChange;
}

/** Each field is null when it is unknown or sensitive. */
export interface AddonCluster {
  readonly name: string | null;
  readonly kubernetesVersion: string | null;
}

export interface InstallChange {
  readonly kind: 'added' | 'changed';
  /** The version in the base, which may equal the current one. Null when it is unknown or the install is new. */
  readonly previousVersion: string | null;
}

/** Something that may install add-ons, and that the scan could not look into. */
export interface UnreadInstaller {
  readonly span: Span;
  /** A noun phrase, such as "the module call `module.addons`" or "the Flux HelmRelease `karpenter`". */
  readonly what: string;
  /** A clause that follows "because". */
  readonly reason: string;
  /** The `download` option would try to get it. */
  readonly isDownloadable?: boolean;
}

export interface ScanResult {
  /** What the spans point into. */
  readonly snapshot: Snapshot;
  /** In order of file and position. */
  readonly findings: readonly Finding[];
  /** With `report: new`, the findings that are left out because the base has them too. Their only fixes are imports. */
  readonly preexisting: readonly Finding[];
  readonly addons: readonly AddonStatus[];
  /** With a change: whether it adds, removes or alters an install. Without: whether there is one. */
  readonly touchesAddons: boolean;
  readonly skipped: readonly { readonly file: string; readonly reason: string }[];
  readonly unread: readonly UnreadInstaller[];
  /** The folders of the top modules that were scanned. */
  readonly roots: readonly string[];
  /** Where sensitive values are typed. No output may show this text, be it in an excerpt, a diff or a suggestion. */
  readonly secrets: readonly Span[];
}
