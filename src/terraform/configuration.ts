import { posix } from 'node:path';
import { spanIn } from '../text/span.ts';
import { textOf } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import type { Environment } from './environments.ts';
import { LazyBlock } from './modules/block.ts';
import { settingWithoutInstance } from './modules/expansion.ts';
import { LazyRemoteCall, LazyResource } from './modules/instances.ts';
import { LazyModule, type Made } from './modules/module.ts';
import { Run, type Shared } from './modules/run.ts';
import { expectsProviders, providerRequirement, terraformRequirement, type TextEvaluator } from './requirements.ts';
import type { SourceBlock } from './source/blocks.ts';
import { readSourceFile, reportProblems, type SourceFile } from './source/files.ts';
import { isSensitive, type ModuleSource, nameOf, resourceTypeOf } from './source/module-source.ts';
import { Problems } from './source/problems.ts';
import type { Repository } from './source/repository.ts';
import type { BlockView, Configuration, RemoteModuleCall, ResourceInstance, VersionRequirement } from './types.ts';
import type { UnknownInputs } from './unknown-inputs.ts';

const BLOCK_NAME = /^(data\.)?[^.[]+\.[^.[]+/;

export class LazyConfiguration implements Configuration {
  readonly folder: string;
  readonly role: 'root' | 'library';
  readonly varFiles: readonly string[];
  readonly guessed: boolean;
  readonly top: LazyModule;
  readonly #repository: Repository;
  readonly #environment: Environment;
  readonly #run: Run;
  readonly #lockFile: SourceFile;
  #knownSources: readonly ModuleSource[] | undefined;
  #sourcesNoted = false;

  constructor(shared: Shared, folder: string, environment: Environment, unknownInputs?: UnknownInputs) {
    const { repository, problems } = shared;
    const read = (path: string): SourceFile => readSourceFile(repository.snapshot, path, 'variables');
    const varFiles = [...environment.automatic, ...environment.chosen].map(read);
    for (const file of varFiles) reportProblems(file, problems);

    this.folder = folder;
    this.role = repository.isLibrary(folder) || expectsProviders(repository.module(folder)) ? 'library' : 'root';
    this.varFiles = environment.chosen;
    this.guessed = environment.guessed;
    this.#repository = repository;
    this.#environment = environment;
    this.#run = new Run(shared, folder, varFiles, unknownInputs);
    this.#lockFile = read(posix.join(folder, '.terraform.lock.hcl'));
    this.top = new LazyModule(this.#run, repository.module(folder));
  }

  incomplete(): boolean {
    const outOfView = (source: ModuleSource): boolean =>
      source
        .blocks('module')
        .some((call) => call.constant('source') === undefined || this.#repository.failureOf(source.folder, call));
    return this.#run.truncated || this.#sources().some((source) => source.incomplete || outOfView(source));
  }

  resources(types: readonly string[], mode: 'resource' | 'data' = 'resource'): readonly ResourceInstance[] {
    return this.#blocksWhere(mode, (block) => types.includes(resourceTypeOf(block)))
      .flatMap(({ module, block }) => module.madeBy(block))
      .filter((made) => made instanceof LazyResource);
  }

  disabled(types: readonly string[]): readonly { address: string; block: BlockView }[] {
    return this.#blocksWhere('resource', (block) => types.includes(resourceTypeOf(block)))
      .filter(({ module, block }) => module.madeBy(block).length === 0)
      .map(({ module, block }) => ({
        address: module.qualify(nameOf(block)),
        block: new LazyBlock(settingWithoutInstance(block, module)),
      }));
  }

  remoteModules(matches: (source: string) => boolean): readonly RemoteModuleCall[] {
    const mayMatch = (call: SourceBlock): boolean => {
      const source = call.constant('source');
      return source === undefined || (this.#repository.sourcePath('.', call) === undefined && matches(source));
    };
    return this.#blocksWhere('module', mayMatch)
      .flatMap(({ module, block }) => module.madeBy(block))
      .filter((made) => made instanceof LazyRemoteCall)
      .filter((call) => matches(call.source));
  }

  instanceAt(address: string): ResourceInstance | RemoteModuleCall | undefined {
    let found: Made | undefined = this.top;
    while (found instanceof LazyModule) {
      const module: LazyModule = found;
      const rest = address.slice(module.qualify('').length);
      const block = module.source.named(BLOCK_NAME.exec(rest)?.[0] ?? '');
      found =
        block && ['resource', 'data', 'module'].includes(block.type) ? module.holderOf(block, address) : undefined;
    }
    return found;
  }

  moduleAt(address: string): LazyModule | undefined {
    let module = this.top;
    while (module.address !== address) {
      const call = module.source.named(BLOCK_NAME.exec(address.slice(module.qualify('').length))?.[0] ?? '');
      const child = call?.type === 'module' ? module.holderOf(call, address) : undefined;
      if (!(child instanceof LazyModule)) return undefined;
      module = child;
    }
    return module;
  }

  terraformVersion(): VersionRequirement {
    return terraformRequirement(this.#sources());
  }

  providerVersion(name: string): VersionRequirement {
    return providerRequirement(name, this.#sources(), this.#lockFile, this.#evaluateText);
  }

  filesReached(): ReadonlySet<string> {
    const { files } = this.#run;
    if (this.#sourcesNoted) return files.reached;
    this.#sourcesNoted = true;
    for (const path of [...this.#environment.considered, this.#lockFile.path]) files.reach(path);
    for (const source of this.#sources()) {
      for (const { path } of source.files) files.reach(path);
      for (const call of source.blocks('module'))
        files.reach(this.#repository.sourcePath(source.folder, call) ?? source.folder);
    }
    return files.reached;
  }

  clashes(): number {
    return this.#run.clashes;
  }

  withAllOn(): Configuration {
    // What goes wrong in a branch that is not taken is not reported.
    const shared = { ...this.#run.shared, allOn: true, problems: new Problems() };
    return new LazyConfiguration(shared, this.folder, this.#environment);
  }

  foldersReached(): ReadonlySet<string> {
    return this.#repository.reachedFrom(this.folder);
  }

  reaching(folder: string): readonly Configuration[] {
    return this.#run.shared.reaching(folder);
  }

  /** Evaluates what its calls pass to sensitive variables, which notes where that is typed. */
  noteSecretInputs(): void {
    const secretsOf = (source: ModuleSource): SourceBlock[] => source.blocks('variable').filter(isSensitive);
    for (const module of this.modulesTowards((source) => secretsOf(source).length > 0)) {
      if (module.call) for (const { label } of secretsOf(module.source)) module.read('var', label, false);
    }
  }

  /** Its module instances from which a module that passes the test can be reached. No other call is evaluated. */
  modulesTowards(test: (source: ModuleSource) => boolean): LazyModule[] {
    if (!this.#sources().some(test)) return [];
    const repository = this.#repository;
    const passing = new Set(
      this.#sources()
        .filter(test)
        .map((source) => source.folder),
    );
    const leadsToOne = (folder: string): boolean =>
      [...repository.reachedFrom(folder)].some((reached) => passing.has(reached));
    const leading = new Set<unknown>([...this.foldersReached()].filter(leadsToOne));

    const modules = [this.top];
    for (const module of modules) {
      for (const call of module.source.blocks('module')) {
        if (!leading.has(repository.callee(module.folder, call))) continue;
        for (const made of module.madeBy(call)) if (made instanceof LazyModule) modules.push(made);
      }
    }
    return modules;
  }

  readonly #evaluateText: TextEvaluator = (source, file, expression) => {
    const instances = this.modulesTowards((other) => other === source).filter((module) => module.source === source);
    const [text, ...others] = instances.map(({ evaluation, scope }) => {
      const compute = (): Value => scope.with({ file }).evaluate(expression);
      const value = evaluation.valueOf({ name: 'required_providers', span: spanIn(file, expression), compute });
      return value.sensitive ? undefined : textOf(value);
    });
    return others.every((other) => other === text) ? text : undefined;
  };

  #sources(): readonly ModuleSource[] {
    return (this.#knownSources ??= Array.from(this.foldersReached(), (folder) => this.#repository.module(folder)));
  }

  #blocksWhere(type: string, test: (block: SourceBlock) => boolean): { module: LazyModule; block: SourceBlock }[] {
    return this.modulesTowards((source) => source.blocks(type).some(test)).flatMap((module) =>
      module.source
        .blocks(type)
        .filter(test)
        .map((block) => ({ module, block })),
    );
  }
}
