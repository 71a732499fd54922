import { posix } from 'node:path';
import { LazyConfiguration } from '../../terraform/configuration.ts';
import { NO_VAR_FILES } from '../../terraform/environments.ts';
import type { ProjectState } from '../../terraform/modules/state.ts';
import { reportModuleProblems } from '../../terraform/project.ts';
import { configurationFilesIn } from '../../terraform/source/paths.ts';
import type { SourceFile } from '../../terraform/source/files.ts';
import type { UnknownInputs } from '../../terraform/unknown-inputs.ts';
import { code } from '../../text/prose.ts';
import { spanIn } from '../../text/span.ts';
import { once } from '../../util/memoize.ts';
import { folderAndAncestors } from '../../util/paths.ts';
import { explainUnknown, listEntries } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import type { TerragruntConfig } from './config.ts';
import type { FoundUnit } from './discovery.ts';
import type { UnitEvaluation } from './evaluation.ts';
import { blockValue } from './file.ts';
import { type ModuleAddress, resolveModuleAddress } from './module-address.ts';
import { UNIT_FILE } from './paths.ts';
import { findExpressionsAround } from './syntax.ts';
import { UnitWrapper } from './wrapper.ts';

/** What a unit needs to know of the others. */
export interface UnitSurroundings {
  readonly terraform: ProjectState;
  hasDependents(unit: TerragruntUnit): boolean;
  unknownInputsFor(unit: TerragruntUnit): UnknownInputs | undefined;
}

/** A unit with the module that it deploys. Only its includes and its source are evaluated until more is asked for. */
export class TerragruntUnit {
  readonly config: TerragruntConfig;
  readonly folder: string;
  /** Its own evaluation, and those of the stacks that generate it. */
  readonly evaluations: readonly UnitEvaluation[];
  /** Undefined when the unit cannot be checked. */
  readonly address?: ModuleAddress;
  /** The folder of its module, if that is in the repository. */
  readonly moduleFolder?: string;
  readonly guessed: boolean;
  readonly wrapper: () => UnitWrapper | undefined;
  readonly configuration: () => LazyConfiguration | undefined;

  constructor({ config, stacks, guessed }: FoundUnit, surroundings: UnitSurroundings) {
    const { terraform } = surroundings;
    const found = config.failure() ?? findModule(config);
    const address = typeof found === 'string' ? undefined : found;
    this.config = config;
    this.folder = config.folder;
    this.evaluations = [config.unit, ...stacks];
    this.address = address;
    this.moduleFolder = address?.kind === 'local' ? address.folder : undefined;
    this.guessed = guessed || (address?.kind === 'local' && address.guessed);
    if (typeof found === 'string' && config.own.source.body) {
      terraform.problems.skip(config.own.source.file, `was not checked, because ${found}`);
    }
    if (!config.own.source.body && config.own.source.failure?.failure !== 'pending') this.#guessFilesRead();

    const hasDependents = (): boolean => surroundings.hasDependents(this);
    this.wrapper = once(
      () => address && new UnitWrapper(config, address, terraform.repository, { hasDependents, guessed: this.guessed }),
    );
    this.configuration = once(() => {
      const wrapper = this.wrapper();
      if (!wrapper) return undefined;
      const environment = { ...NO_VAR_FILES, chosen: [config.own.path], guessed: this.guessed, wrapper };
      const { folder } = wrapper.source;
      for (const reached of wrapper.foldersReached) {
        reportModuleProblems(reached === folder ? wrapper.source : terraform.repository.module(reached), [], terraform);
      }
      return new LazyConfiguration(terraform, folder, environment, surroundings.unknownInputsFor(this));
    });
  }

  /** The Terragrunt files that it has evaluated so far. */
  configFiles(): string[] {
    return this.evaluations.flatMap(({ configFiles }) => [...configFiles]);
  }

  evaluates(file: string): boolean {
    return this.evaluations.some(({ configFiles }) => configFiles.has(file));
  }

  /** Undefined when its module is remote, or has no such output. */
  readOutput(name: string): Value | undefined {
    return this.guessed ? undefined : this.configuration()?.top.findOutput(name);
  }

  /** Its inputs as if each were set in a var file, with its real var files, for the proof of a fix to vary. */
  listSettings(): SourceFile[] {
    const { snapshot } = this.config.unit.shared;
    const inputs = listEntries(this.config.inputs()).items.flatMap(({ key, value: { origin } }): SourceFile[] => {
      const value = origin && findExpressionsAround(snapshot, origin).at(-1);
      if (!origin || !value) return [];
      const { file, start, end } = spanIn(origin.file, value);
      const attributes = [{ start, end, name: { start, end, name: key.value }, value }];
      return [
        { path: file, file, text: snapshot.textOf(file), json: false, body: { start, end, attributes, blocks: [] } },
      ];
    });
    return [...inputs, ...(this.wrapper()?.varFiles ?? [])];
  }

  /** A file that does not parse may read any Terragrunt file above it, and any that its text names. */
  #guessFilesRead(): void {
    const { unit, own } = this.config;
    const above = new Set(folderAndAncestors(this.folder));
    for (const path of unit.shared.snapshot.paths().filter((each) => each.endsWith('.hcl'))) {
      const name = posix.basename(path);
      if (above.has(posix.dirname(path)) || (name !== UNIT_FILE && own.source.text.includes(name))) {
        unit.configFiles.add(path);
      }
    }
  }
}

/** The module of a unit, or why it cannot be told. */
function findModule(config: TerragruntConfig): ModuleAddress | string {
  const { unit, folder } = config;
  const { snapshot, toRealPath } = unit.shared;
  const holdsModule = (path: string): boolean => configurationFilesIn(snapshot, path).length > 0;
  const source = blockValue(config.sourceBlock(), 'source');
  if (!source || source.kind === 'null') return { kind: 'local', folder: toRealPath(folder), guessed: false };

  const address = resolveModuleAddress(source, folder, holdsModule);
  if (!address) return `its ${code('source')} is not known: ${explainUnknown(source)}`;
  if (address.kind === 'remote') return address;
  const real = snapshot.resolve(unit.lookFor(address.folder));
  if (typeof real !== 'string') return `its ${code('source')} ${real.reason}`;
  const isUsable = holdsModule(real) || real === toRealPath(folder);
  return isUsable ? { ...address, folder: real } : `its ${code('source')} is not in the repository`;
}
