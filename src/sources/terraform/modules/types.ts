import type { RemoteModuleCall } from '../../../terraform/types.ts';
import type { Plain } from '../../../value/value.ts';
import type { ReleaseRecipe } from './format.ts';

/** What one version of a module declares. Paths are as in `addons.*.timeouts`. */
export interface ModuleFacts {
  readonly version: string;
  inputs(): readonly string[];
  hasInput(name: string): boolean;
  outputs(): readonly string[];
  /** The keys that it reads in the object at that path. Undefined when any key may count. */
  keysAt(path: string): readonly string[] | undefined;
  /** Undefined when the default is not a constant, or is null or empty. */
  defaultAt(path: string): Plain | undefined;
  providerConstraint(provider: string): string | undefined;
  /** By the name of the inner module call. */
  releases(): ReadonlyMap<string, ReleaseRecipe>;
}

export interface ModuleCall {
  readonly call: RemoteModuleCall;
  /** Its address in the registry, however the source is spelt: `terraform-aws-modules/eks/aws`. */
  readonly package: string;
  /** Such as `modules/karpenter`; empty for the package's top module. */
  readonly subdirectory: string;
  /** The package's versions that we have facts on, oldest first. */
  readonly knownVersions: readonly string[];
  /** Those of them that `version`, or the git ref, allows. No lock file pins a module: a fresh init takes the newest. */
  readonly versions: readonly string[];
  /** It also allows a version newer than the data, or which it takes is unknown (a branch, a commit). */
  readonly mayBeNewer: boolean;
  /**
   * The written inputs that no known version has, when the call may take a version that we have no facts on. Such an
   * input may change anything that the module makes.
   */
  readonly newerInputs: readonly string[];
  /** Undefined for a version that lacks the subdirectory. */
  factsAt(version: string): ModuleFacts | undefined;
  /**
   * The versions that adapters go by: the allowed ones that accept the inputs as written, else all allowed ones, else
   * the nearest known one. Empty when it is older than the data, or no such version has the subdirectory.
   */
  readonly likely: readonly ModuleFacts[];
  /** Undefined when the likely versions span several. */
  readonly major?: number;
}
