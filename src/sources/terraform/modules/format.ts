// The files in catalog/modules/, which scripts/module-facts/ writes.
import type { Plain } from '../../../value/value.ts';

/** Runs of versions, as first and last index into the file's `versions`, with what holds for each run. */
export type Timeline<Fact> = readonly (readonly [first: number, last: number, fact: Fact])[];

/** How a module works a value out from its inputs, as far as we follow it. */
export type Recipe =
  | { readonly value: Plain }
  /** An input, and keys inside it. */
  | { readonly input: readonly string[] }
  /** The first that is given. */
  | { readonly first: readonly Recipe[] }
  | { readonly all: readonly Recipe[] }
  | { readonly nonEmpty: Recipe }
  | { readonly test: Recipe; readonly yes: Recipe; readonly no: Recipe }
  /** A template's parts. */
  | { readonly join: readonly Recipe[] }
  /** An entry of a constant map. */
  | { readonly table: Readonly<Record<string, string>>; readonly key: Recipe }
  | { readonly computed: true };

export const RELEASE_ARGUMENTS = [
  'create',
  'create_release',
  'name',
  'namespace',
  'chart',
  'chart_version',
  'repository',
  'values',
  'wait',
  'create_role',
  'set_irsa_names',
] as const;

export type ReleaseArgument = (typeof RELEASE_ARGUMENTS)[number];

/** A Helm release that a module can install. */
export interface ReleaseRecipe {
  /** The input that holds its settings. */
  readonly input: string;
  readonly arguments: Readonly<Partial<Record<ReleaseArgument, Recipe>>>;
  /** The `set` entries that the module puts before the user's. One whose value is null is left out. */
  readonly sets: readonly { readonly name: Recipe; readonly value: Recipe }[];
  /** The service accounts that its role trusts. */
  readonly accounts: readonly Recipe[];
}

/** A path is an input's name and the keys inside it, joined by dots, with `*` for any key or index. */
export interface Facts {
  readonly inputs: true;
  readonly outputs: true;
  /** By path. Listed only under a parent whose keys are all known. */
  readonly keys: true;
  /** By path. Constants only. */
  readonly defaults: Plain;
  /** The version constraint, by provider. */
  readonly providers: string;
  /** By the name of the inner module call. */
  readonly releases: ReleaseRecipe;
}

export type FolderFacts = { readonly exists: Timeline<true> } & {
  readonly [Section in keyof Facts]: Readonly<Record<string, Timeline<Facts[Section]>>>;
};

export interface PackageFacts {
  readonly source: string;
  /** Oldest first, without a `v`. */
  readonly versions: readonly string[];
  /** By subdirectory; the top one is the empty string. */
  readonly folders: Readonly<Record<string, FolderFacts>>;
}
