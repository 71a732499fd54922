// What a way of declaring add-ons, such as Terraform or Flux, must give the engine. Each has a folder beside this file
// and a line in index.ts.
import type { Catalog } from '../catalog/types.ts';
import type { Model } from '../model/model.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Configuration, Project, ProjectOptions, WrapperUse } from '../terraform/types.ts';
import type { Span } from '../text/span.ts';

/**
 * What is deployed as one, such as a Terraform root in one environment. Within its source, `folder` and `varFiles`
 * identify it, across versions of the repository too. The engine copies it, so it must be a plain object.
 */
export interface Unit {
  /** Findings and add-ons show it as their `root`. */
  readonly folder: string;
  /** The files that tell it from the other units of its folder. */
  readonly varFiles: readonly string[];
  /** We guessed that it is deployed like this, so none of its findings is an error. */
  readonly guessed?: boolean;
  /** It counts only if no other source reads this file. */
  readonly fallbackFor?: string;
  /** Set if Terraform evaluates the unit. Its model is then a `TerraformModel`. */
  readonly configuration?: Configuration;
  /** The engine calls it at most once, and only if it needs the unit. */
  readonly model: () => Model;
  /** Every path that it has looked for so far, found or not. The engine asks after it has built the model. */
  readonly filesReached: () => ReadonlySet<string>;
  /** The folders in which a new or deleted file can change it. With a `configuration`, only Terraform's files count. */
  readonly foldersReached: () => ReadonlySet<string>;
  /**
   * Whether the source has followed all that this file declares and names, apart from what `unread` lists. Such a file
   * is not searched for unread installers, and does not block a fix to a file that it names.
   */
  readonly understands?: (file: string) => boolean;
  /** Whether it follows what is declared here: the header of a Terraform block, or the `kind` line of an object. */
  readonly follows?: (span: Span) => boolean;
  /** The folder of the module that it deploys, if this file is that module's code and none of the unit's own. */
  readonly findModuleFolder?: (file: string) => string | undefined;
  /** What may install add-ons and could not be followed. `what` is a noun phrase, and `reason` follows "because". */
  readonly unread?: () => readonly { readonly span: Span; readonly what: string; readonly reason: string }[];
}

/** What one source finds in a snapshot. The optional members are described at `Project`. */
export interface SourceContents extends Partial<Omit<Project, 'configurations'>> {
  readonly units: readonly Unit[];
  /** Whether its units stand for this unit of another source, as those of Terragrunt do for the module they deploy. */
  readonly replaces?: (other: Unit) => boolean;
  /** The Terragrunt units that may evaluate a file, in any branch of their conditions. */
  readonly findWrapperUses?: (file: string) => readonly WrapperUse[];
}

/** A source may ignore `isSelected`. One that heeds it must answer `affectsUnselectedRoots`. */
export interface SourceOptions extends ProjectOptions {
  readonly catalog: Catalog;
  /**
   * Set when a fix is tried on folders that hold only units which Terraform evaluates. A source may then give no
   * units, unless one of those hands it something to deploy.
   */
  readonly onlyTerraformUnits?: boolean;
  /** The selected units of the Terraform source, for a source that builds on them. */
  readonly terraformUnits?: readonly Unit[];
}

export interface Source {
  /** As messages spell it: "Terraform". */
  readonly name: string;
  /**
   * Finds the units. It runs again for each trial of a fix, so it should leave the work to `Unit.model`. A file that is
   * not loaded yet must give unknowns: the scan loads it and calls again.
   */
  readonly read: (snapshot: Snapshot, options: SourceOptions) => SourceContents;
}
