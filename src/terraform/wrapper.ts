import type { Value } from '../value/value.ts';
import type { SourceBlock } from './source/blocks.ts';
import type { SourceFile } from './source/files.ts';
import type { ModuleSource } from './source/module-source.ts';
import type { RunOrder } from './types.ts';

/** What Terragrunt changes about a run of Terraform. The module that it runs is a root, wherever its folder is. */
export interface Wrapper {
  /** The module, with the files that are copied or generated into its folder. */
  readonly source: ModuleSource;
  readonly foldersReached: ReadonlySet<string>;
  /** In the order Terraform loads them. */
  readonly varFiles: readonly SourceFile[];
  /** The files that generated code points into. Their text is not Terraform, so a fix must not copy it. */
  readonly generatedFrom: ReadonlySet<string>;
  /** The call that stands for a module from outside the repository. `unlistedInput` is unknown if the inputs are. */
  readonly remoteCall?: { readonly block: SourceBlock; unlistedInput(name: string): Value | undefined };
  /** The file of the snapshot that Terraform finds at a path. Both run from the snapshot's root. */
  readonly redirect: (path: string) => string;
  /** The value that a variable of the root is given. Undefined leaves it to its default. */
  chooseValue(variable: SourceBlock, fromVarFiles: Value | undefined): Value | undefined;
  hasDependents(): boolean;
  runOrder(): RunOrder;
  /** As `Configuration.branchTypeMismatches`, for the expressions that give the inputs. */
  branchTypeMismatches(): number;
}
