import type { MissingModule } from '../snapshot/mounts.ts';
import type { Span } from '../text/span.ts';
import type { Value } from '../value/value.ts';
import type { RootPlan } from './plan/root-plan.ts';

/** A block whose attributes are evaluated when they are asked for, with override files applied. */
export interface BlockView {
  /** The whole block; for one made by `dynamic`, its `content`. */
  readonly span: Span;
  /** Its type and labels. */
  readonly header: Span;
  /** Made by `dynamic`. */
  readonly dynamic: boolean;
  /** It stands for any number of blocks, none included: its `for_each` is unknown. */
  readonly conditional: boolean;
  /** Every attribute and nested block as written, unevaluated; a `dynamic` block goes by its label. */
  readonly members: readonly BlockMember[];
  /** Undefined when it is not written. */
  attribute(name: string): Value | undefined;
  /** With `dynamic` blocks expanded. A `json` member answers both here and to `attribute`. */
  blocks(type: string): readonly BlockView[];
  /** Which blocks of this type there are rests on an unconfirmed default. */
  areBlocksAssumed(type: string): boolean;
  /** An attribute's expression, fit to be copied within its module. Undefined in JSON, or when it holds a heredoc. */
  attributeSourceText(name: string): string | undefined;
  /** The items of `depends_on` or `ignore_changes`, which are names and not values. A bare `all` is one item. */
  listedNames(name: string): readonly string[] | undefined;
}

export interface BlockMember {
  readonly name: string;
  /** `json`: written in `.tf.json`, where attributes and blocks look alike. */
  readonly form: 'attribute' | 'block' | 'dynamic' | 'json';
  readonly span: Span;
  readonly nameSpan: Span;
  /** An attribute's expression. */
  readonly valueSpan?: Span;
}

/** One instance of a resource, a data source or a module call. None is made for `count = 0`. */
export interface Instance extends BlockView {
  /** In full: `module.a["x"].helm_release.b[0]`. An unknown key is `[*]`. */
  readonly address: string;
  /** The block's own label. */
  readonly name: string;
  /** The module that declares it. */
  readonly module: ModuleInstance;
  /** Its `count` or `for_each`, or that of a module around it, is unknown. */
  readonly conditional: boolean;
  /** Whether it exists rests on an unconfirmed default. */
  readonly assumed: boolean;
  /**
   * What it waits for, by reference or `depends_on`, through locals, variables and outputs: addresses without keys.
   * A remote module's output is `module.eks.cluster_name`; a bare `module.eks` is the whole module.
   */
  dependencies(): readonly string[];
  /** The top module's variables, and the loop variables, that an attribute reads, directly or not: `var.chart.name`. */
  variablesIn(attribute: string): readonly string[];
  /**
   * For this instance, or a block that one of its `dynamic` blocks made: the variables that could switch it on.
   * Empty unless it is off by an unconfirmed default.
   */
  variablesEnabling(block: BlockView): readonly string[];
  /** Whether one of those variables is an empty map, so that a caller can only add keys to it. */
  isEmptyMap(variable: string): boolean;
}

export interface ResourceInstance extends Instance {
  readonly mode: 'resource' | 'data';
  readonly type: string;
  /** The provider configuration it uses, through `provider`, `providers` and inheritance. */
  provider(): ProviderConfiguration | undefined;
  /** What a plan has for one of its arguments, or for its nested blocks of one type. */
  plannedArgument(name: string): Value | undefined;
}

/** A call of a module that is not in the repository. Its outputs are symbols. */
export interface MountedModule {
  readonly address: string;
  readonly folder: string;
  /** The call in the repository's own files that leads to it. */
  readonly call: Instance;
  /** Its source names one version, tag or commit. */
  readonly isPinned: boolean;
}

export interface RemoteModuleCall extends Instance {
  /** Why its source is not mounted. */
  explainUnmounted(): MissingModule;
  readonly source: string;
  /** The `version` constraint. */
  readonly version?: Value;
  /** It stands for a module that Terragrunt runs as the root. Inputs that the module does not declare are then ignored. */
  readonly isWrapped: boolean;
  provider(name: string): ProviderConfiguration | undefined;
}

export interface ProviderConfiguration extends BlockView {
  readonly name: string;
  readonly alias?: string;
  /** Tells apart the instances of a block with OpenTofu's `for_each`. */
  readonly instanceKey?: string;
  readonly module: ModuleInstance;
  /** What its settings refer to, in the form of `Instance.dependencies`. */
  dependencies(): readonly string[];
}

export interface ModuleInstance {
  /** Empty for the top module. */
  readonly address: string;
  readonly folder: string;
  /** The call that made it. */
  readonly call?: Instance;
  /** Some file of it could not be read, so it may declare more than we see. */
  readonly incomplete: boolean;
  /**
   * Top-level blocks without an API of their own: `provider`, `import`, `removed`, `moved`, `terraform`.
   * Their `to` and `from` are symbols whose `reference.address` is the address written.
   */
  blocks(type: string): readonly BlockView[];
  /** The blocks of this type that an empty `for_each` leaves without an instance. */
  blocksWithoutInstances(type: string): readonly BlockView[];
  /** The header of the block with that name (`helm_release.a`, `module.b`), whether or not it has instances. */
  findBlockHeader(name: string): Span | undefined;
  /** Its variables and locals that nothing refers to, as `var.a` and `local.b`. Empty when that cannot be told. */
  unusedNames(): readonly { readonly name: string; readonly span: Span; readonly isRetired?: boolean }[];
  /** Undefined when it has no such output. */
  findOutput(name: string): Value | undefined;
  /** The headers of all its top-level blocks. A file that has none counts with its start. */
  blockHeaders(): readonly Span[];
  /** The types of its resources and data sources, whether or not they have instances. */
  resourceTypes(): readonly string[];
  /** The configuration that `kubernetes` or `kubernetes.eu` means here. */
  providerFor(name: string): ProviderConfiguration | undefined;
  /**
   * The expression given to the key at that span, or the `value` of the `set` entry there. Undefined unless it stands
   * in the owner block or in a local, outside any loop or branch.
   */
  sourceTextForKey(key: Span, owner: Span): string | undefined;
}

/** What the constraints of all modules, and the lock file, say of a version. */
export interface VersionRequirement {
  readonly locked?: { readonly version: string; readonly span: Span };
  /** `range` is the constraint in the notation of the `semver` package. */
  readonly constraints: readonly { readonly text: string; readonly range: string; readonly span: Span }[];
  /** There is a further constraint, which cannot be evaluated. */
  readonly hasUnknownConstraint?: boolean;
}

/** One top module under one set of var files. */
export interface Configuration {
  readonly folder: string;
  /** A library is evaluated on its own only when nothing here but its examples calls it. */
  readonly role: 'root' | 'library';
  /** The var files that make up the environment. Those that Terraform loads by itself are not listed. */
  readonly varFiles: readonly string[];
  /** We guessed which var files go together. */
  readonly guessed: boolean;
  readonly top: ModuleInstance;
  /** Some module could not be read in full, so more may be declared than we see. */
  incomplete(): boolean;
  /** Other Terragrunt units depend on this one, and may add to the cluster that it defines. */
  hasDependents(): boolean;
  /** Undefined unless Terragrunt runs it. */
  runOrder(): RunOrder | undefined;
  /** Instances of these types in all modules. Modules that hold none are not evaluated. */
  resources(types: readonly string[], mode?: 'resource' | 'data'): readonly ResourceInstance[];
  /** Blocks of these types that have no instance because they are switched off. */
  disabledResources(types: readonly string[]): readonly { readonly address: string; readonly block: BlockView }[];
  remoteModules(matches: (source: string) => boolean): readonly RemoteModuleCall[];
  /** Its instances of modules that are read from a mount. A caller comes before what it calls. */
  mountedModules(): readonly MountedModule[];
  /** The instance that a value's `reference.address` names. */
  instanceAt(address: string): ResourceInstance | RemoteModuleCall | undefined;
  /** The instance of a local module with that address. */
  moduleAt(address: string): ModuleInstance | undefined;
  /** The variables, in all modules, that certainly fail a `validation`. Each comes with the header of that block. */
  failedValidations(): readonly { readonly name: string; readonly span: Span }[];
  terraformVersion(): VersionRequirement;
  providerVersion(name: string): VersionRequirement;
  /** Every path it has looked for so far, found or not: var files, lock file, `file()`, symlinks and their targets. */
  filesReached(): ReadonlySet<string>;
  /** With `forceAllBranches`: in how many places so far the two results of a conditional differ in type. */
  branchTypeMismatches(): number;
  /** The same module and var files, evaluated with `forceAllBranches`: what it declares, whether or not that is switched on. */
  withAllBranchesForced(): Configuration;
  /** The folders of its modules. */
  foldersReached(): ReadonlySet<string>;
  /** The configurations of its project that reach a module's folder, this one included. The same array each time. */
  configurationsReaching(folder: string): readonly Configuration[];
}

export interface SkippedFile {
  readonly file: string;
  readonly reason: string;
}

/** An expression that may name a file. `vague`: it could be any file, and what it reads is decoded. */
export interface FileMention {
  readonly folder: string;
  readonly span: Span;
  readonly certainty: 'exact' | 'possible' | 'vague';
}

/** A Terragrunt unit, as the proof of a fix needs it to follow edited text into the unit's module. */
export interface WrapperUse {
  readonly root: string;
  /** The Terragrunt files that it evaluates. */
  readonly files: readonly string[];
  /** The files whose code it copies or generates into its module. */
  readonly addedCode: readonly string[];
  /** Where its inputs go: into a folder of the repository, to a remote module, or nowhere that we can tell. */
  readonly module: { readonly folder: string } | 'remote' | 'unknown';
}

/** The Terraform code of a snapshot. Its syntax errors, skipped files and secrets grow as evaluation goes on. */
export interface Project {
  readonly configurations: readonly Configuration[];
  syntaxErrors(): readonly { readonly span: Span; readonly message: string }[];
  skipped(): readonly SkippedFile[];
  /** Where values of sensitive variables, and arguments of `sensitive()`, are typed. */
  secrets(): readonly Span[];
  /** The folders of the modules that a file is part of, be it through a symlink. */
  modulesContaining(file: string): readonly string[];
  /** The expressions that may name a file, in any module, even one that is not selected or not evaluated. */
  findFileMentions(file: string): readonly FileMention[];
  /** Whether an unselected top module may read one of these files, or was left out of a `configurationsReaching` answer. */
  affectsUnselectedRoots(files: readonly string[]): boolean;
}

/** A variable block, by the file that it stands in and its label. */
export interface VariableName {
  readonly file: string;
  readonly name: string;
}

export interface ProjectOptions {
  /** Whether to evaluate a top module, given its folder and those that it reaches. Others are read only to learn what they call. */
  readonly isSelected?: (folder: string, reached: ReadonlySet<string>) => boolean;
  /** Evaluates as if nothing were switched off: every filter passes, every condition may hold, every block has an instance. */
  readonly forceAllBranches?: boolean;
  /**
   * Evaluates every environment that the source shows, with the variables that no var file sets left unknown, except
   * for the one named in `keptDefault`. See `unknown-inputs.ts`.
   */
  readonly unknownInputs?: { readonly keptDefault?: VariableName };
  /** The plan of a configuration, by its folder and var files. It is not used with `unknownInputs`. */
  readonly findPlan?: (folder: string, varFiles: readonly string[]) => RootPlan | undefined;
  /** For a root, each environment's var files in order. Undefined: find them. */
  readonly environments?: (folder: string) => readonly (readonly string[])[] | undefined;
}

/** What Terragrunt applies before a unit. */
export interface RunOrder {
  /** The unit's first dependency, or else the start of its file. */
  readonly at: Span;
  /** Their folders. Undefined unless all are known. */
  readonly dependencies?: readonly string[];
}
