// Evaluates the Terragrunt units of a repository together, because one unit's inputs can be another's outputs.
//
// Outputs are computed on demand. When `dependency.vpc.outputs.vpc_id` is read, the unit in that folder evaluates its
// module's output, which may in turn read other units. The units that are being computed are tracked, so a cycle or too
// long a chain gives an unknown value. A unit also counts as reading the files of each unit whose output it has read.
import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { ProjectState } from '../../terraform/modules/state.ts';
import { createReferenceGraph } from '../../terraform/references/graph.ts';
import { SecretSearch } from '../../terraform/references/secrets.ts';
import type { ModuleSource } from '../../terraform/source/module-source.ts';
import { ProblemLog } from '../../terraform/source/problems.ts';
import { ModuleRepository } from '../../terraform/source/repository.ts';
import type { ProjectOptions } from '../../terraform/types.ts';
import { UnknownInputs } from '../../terraform/unknown-inputs.ts';
import { type SecretSpan, type Span, spanKey } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { getOrCreate, memoize, once } from '../../util/memoize.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { possibleValues } from '../../value/access.ts';
import { getMember } from '../../value/collections.ts';
import { unknownUntilApply } from '../../value/collections.ts';
import { CALL_LABEL } from './remote-call.ts';
import type { Value } from '../../value/value.ts';
import { StackCopies, UnitFinder } from './discovery.ts';
import type { TerragruntState, UnitEvaluation } from './evaluation.ts';
import { TERRAGRUNT_LIMITS } from './limits.ts';
import { UNIT_FILE } from './paths.ts';
import { TerragruntUnit, type UnitSurroundings } from './unit.ts';

/** The folder of the root that a unit is evaluated as. */
const moduleKey = ({ moduleFolder, folder }: TerragruntUnit): string => moduleFolder ?? folder;

/** The Terragrunt units of a snapshot, and what links them. */
export class TerragruntProject implements UnitSurroundings {
  readonly terraform: ProjectState;
  readonly units: readonly TerragruntUnit[];
  /** The stack files with an entry that could not be followed. */
  readonly partlyRead: ReadonlySet<string>;
  readonly #options: ProjectOptions;
  readonly #byFolder: ReadonlyMap<string, TerragruntUnit> = new Map();
  readonly #secrets = new Map<string, SecretSpan>();
  readonly #byModule = once(() => groupBy(this.units, moduleKey));
  readonly #dependedOn = once(() => new Set(this.units.flatMap(({ config }) => config.listDependencies())));
  readonly #unknownInputs = new Map<string, UnknownInputs>();
  /** The units whose outputs are being computed. */
  readonly #waiting = new Set<TerragruntUnit>();

  /** `entries` are the paths of the unit files and the stack files. */
  constructor(snapshot: Snapshot, entries: readonly string[], options: ProjectOptions) {
    const repository = new ModuleRepository(snapshot);
    const copies = new StackCopies();
    const folders = once(() => new Set(snapshot.paths().flatMap((path) => folderAndAncestors(posix.dirname(path)))));
    const common = {
      problems: new ProblemLog(),
      forceAllBranches: options.forceAllBranches ?? false,
      recordSecret: (span: SecretSpan): void =>
        void this.#secrets.set(spanKey(span), { ...this.#secrets.get(spanKey(span)), ...span }),
    };
    this.#options = options;
    this.terraform = {
      ...common,
      repository,
      findPlan: options.unknownInputs ? undefined : options.findPlan,
      references: createReferenceGraph(repository, []),
      configurationsReaching: memoize((folder: string) =>
        this.units.flatMap((unit) => (unit.wrapper()?.foldersReached.has(folder) && unit.configuration()) || []),
      ),
    };
    const shared: TerragruntState = {
      ...common,
      snapshot,
      hasUnknownInputs: options.unknownInputs !== undefined,
      toRealPath: copies.toRealPath,
      isFolder: (path) => folders().has(copies.toRealPath(posix.join(path, '.'))),
      readOutput: (folder, name, reader) => this.#readOutput(folder, name, reader),
    };
    const finder = new UnitFinder(shared, copies, entries);
    this.partlyRead = finder.partlyRead;
    this.units = finder.units.map((found) => new TerragruntUnit(found, this));
    this.#byFolder = new Map(this.units.map((unit) => [unit.folder, unit]));
  }

  hasDependents({ folder }: TerragruntUnit): boolean {
    return this.#dependedOn().has(folder);
  }

  /** The units of one module are its environments, as var files are for a Terraform root. */
  unknownInputsFor(unit: TerragruntUnit): UnknownInputs | undefined {
    const { unknownInputs } = this.#options;
    if (!unknownInputs) return undefined;
    const folder = moduleKey(unit);
    const create = (units: readonly TerragruntUnit[]): UnknownInputs =>
      new UnknownInputs(
        folder,
        units.flatMap((each) => each.listSettings()),
        unknownInputs.keptDefault,
      );
    // A unit whose outputs are wanted must not evaluate the other units of its module, which may be waiting for it.
    if (this.#waiting.size > 0) return create([unit]);
    return getOrCreate(this.#unknownInputs, folder, () => create(this.#byModule().get(folder) ?? []));
  }

  /** The unit and all whose outputs it has read, directly or not. */
  withDependenciesRead(unit: TerragruntUnit): TerragruntUnit[] {
    const found = new Set([unit]);
    for (const { config } of found) {
      for (const folder of config.unit.dependenciesRead) found.add(this.#byFolder.get(folder) ?? unit);
    }
    return [...found];
  }

  /** Where the sensitive values of the units are typed. */
  findSecrets(): Span[] {
    const { units } = this;
    const { repository, problems, recordSecret } = this.terraform;
    const configurations = units.flatMap((unit) => unit.configuration() ?? []);
    const unitsOf = (folder: string): readonly TerragruntUnit[] => this.#byModule().get(folder) ?? [];
    const called = configurations.flatMap((each) =>
      [...each.foldersReached()].filter((folder) => folder !== each.folder),
    );
    const modules = [
      ...configurations.map(({ top }) => top.source),
      ...Array.from(new Set(called), (folder) => repository.module(folder)),
    ];
    const getInputs = ({ folder }: ModuleSource, name: string): Value[] =>
      unitsOf(folder).flatMap(({ config }) => {
        const input = getMember(config.inputs(), name);
        return input ? possibleValues(input) : [];
      });
    new SecretSearch(
      { repository, references: createReferenceGraph(repository, modules) },
      (folder) => unitsOf(folder).flatMap((unit) => unit.wrapper()?.varFiles ?? []),
      once(() => configurations.flatMap((each) => [...each.filesReached()])),
      getInputs,
    )
      .find(modules, problems)
      .forEach(recordSecret);
    for (const configuration of configurations) configuration.recordSecretInputs();
    return [...this.#secrets.values()];
  }

  #readOutput(folder: string, name: string, reader: UnitEvaluation): Value | undefined {
    reader.lookFor(posix.join(folder, UNIT_FILE));
    const unit = this.#byFolder.get(folder);
    if (unit?.address && !unit.moduleFolder) return unknownUntilApply(`module.${CALL_LABEL}`, name);
    if (!unit?.moduleFolder || this.#waiting.has(unit) || this.#waiting.size >= TERRAGRUNT_LIMITS.dependencyDepth) {
      return undefined;
    }
    reader.dependenciesRead.add(folder);
    this.#waiting.add(unit);
    try {
      return unit.readOutput(name);
    } finally {
      this.#waiting.delete(unit);
    }
  }
}
