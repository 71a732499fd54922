import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { LazyEvaluator } from '../../terraform/evaluate/evaluation.ts';
import { RootFiles } from '../../terraform/evaluate/root-files.ts';
import { symbolicValue } from '../../terraform/evaluate/traversal.ts';
import { readSourceFile, reportFileProblems, type SourceFile } from '../../terraform/source/files.ts';
import type { ProblemLog } from '../../terraform/source/problems.ts';
import type { FileMention } from '../../terraform/types.ts';
import type { Span } from '../../text/span.ts';
import { getOrCreate } from '../../util/memoize.ts';
import type { KeyPath, Value } from '../../value/value.ts';

/** What the units of one snapshot share. */
export interface TerragruntState {
  readonly snapshot: Snapshot;
  readonly problems: ProblemLog;
  readonly forceAllBranches: boolean;
  /** The evaluation is for the proof of a fix, which must allow for what the command line can change. */
  readonly hasUnknownInputs: boolean;
  readonly recordSecret: (span: Span) => void;
  /** A stack copies its units into folders of its own. This leads from such a copy back to the file in the snapshot. */
  readonly toRealPath: (path: string) => string;
  readonly isFolder: (path: string) => boolean;
  /** An output of the unit in a folder. Undefined when that unit, or the output, is out of view. */
  readonly readOutput: (folder: string, name: string, reader: UnitEvaluation) => Value | undefined;
}

/** What the files of one unit, or of one stack, share while they are evaluated. */
export class UnitEvaluation {
  readonly shared: TerragruntState;
  readonly folder: string;
  readonly evaluator: LazyEvaluator;
  /** The Terragrunt files that it has loaded, or that a partly known path may name. */
  readonly configFiles = new Set<string>();
  /** The expressions that name other files, by the file that each may name. */
  readonly mentions = new Map<string, FileMention[]>();
  /** The folders of the units whose outputs it has read. */
  readonly dependenciesRead = new Set<string>();
  /** The result of `read_terragrunt_config` for each path. */
  readonly configsRead = new Map<string, Value>();
  branchTypeMismatches = 0;
  readonly #reached = new Set<string>();
  readonly #filesByFolder = new Map<string, RootFiles>();
  readonly #symbols = new Map<string, (path: KeyPath) => Value | undefined>();

  constructor(shared: TerragruntState, folder: string) {
    this.shared = shared;
    this.folder = folder;
    this.evaluator = new LazyEvaluator((span, reason) => shared.problems.skip(span.file, reason));
  }

  /** The snapshot as the functions of a file in that folder see it. */
  filesFrom(folder: string): RootFiles {
    const { snapshot, problems, toRealPath } = this.shared;
    return getOrCreate(this.#filesByFolder, folder, () => new RootFiles(snapshot, folder, problems, toRealPath));
  }

  /** Notes that the unit depends on a path, whether or not there is a file. Gives the path in the snapshot. */
  lookFor(path: string): string {
    const real = this.shared.toRealPath(path);
    this.filesFrom(this.folder).recordAccess(real);
    return real;
  }

  exists(path: string): boolean {
    return this.filesFrom('.').exists(path) ?? false;
  }

  loadConfig(path: string): SourceFile {
    const file = readSourceFile(this.shared.snapshot, this.lookFor(path), 'configuration');
    if (file.failure?.failure !== 'missing') {
      reportFileProblems(file, this.shared.problems);
      this.configFiles.add(file.file);
    }
    return file;
  }

  noteMention(file: string, span: Span, certainty: FileMention['certainty']): void {
    const mention = { folder: posix.dirname(span.file), span, certainty };
    getOrCreate(this.mentions, file, (): FileMention[] => []).push(mention);
  }

  filesReached(): ReadonlySet<string> {
    for (const { reached } of this.#filesByFolder.values()) for (const path of reached) this.#reached.add(path);
    return this.#reached;
  }

  /**
   * An object whose parts are evaluated only when an expression takes them. Reading `include.root.locals.region` must
   * not evaluate the included file's inputs, which may in turn need the outputs of many other units.
   */
  defineSymbol(address: string, readPart: (path: KeyPath) => Value | undefined): Value {
    this.#symbols.set(address, readPart);
    return symbolicValue({ address, path: [] });
  }

  readSymbol(address: string, path: KeyPath): Value | undefined {
    return this.#symbols.get(address)?.(path);
  }
}
