import { posix } from 'node:path';
import { isMounted } from '../snapshot/mounts.ts';
import { spanIn, type Span } from '../text/span.ts';
import { textOf } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import type { Environment } from './environments.ts';
import { LazyBlock } from './modules/block.ts';
import { contextWithoutInstance } from './modules/expansion.ts';
import { LazyRemoteCall, LazyResource } from './modules/instances.ts';
import { LazyModule, type BlockInstance } from './modules/module.ts';
import { listFailedValidations } from './modules/variables.ts';
import { ConfigurationState, type ProjectState } from './modules/state.ts';
import {
  expectsProviders,
  readProviderRequirement,
  readTerraformRequirement,
  type TextEvaluator,
} from './requirements.ts';
import type { SourceBlock } from './source/blocks.ts';
import { readSourceFile, reportFileProblems, type SourceFile } from './source/files.ts';
import { isSensitiveBlock, type ModuleSource, blockReferenceName, resourceTypeLabel } from './source/module-source.ts';
import { ProblemLog } from './source/problems.ts';
import type { ModuleRepository } from './source/repository.ts';
import type {
  BlockView,
  Configuration,
  MountedModule,
  RemoteModuleCall,
  ResourceInstance,
  VersionRequirement,
  RunOrder,
} from './types.ts';
import type { UnknownInputs } from './unknown-inputs.ts';

const BLOCK_NAME = /^(data\.)?[^.[]+\.[^.[]+/;

export class LazyConfiguration implements Configuration {
  readonly folder: string;
  readonly role: 'root' | 'library';
  readonly varFiles: readonly string[];
  readonly guessed: boolean;
  readonly top: LazyModule;
  readonly #repository: ModuleRepository;
  readonly #environment: Environment;
  readonly #run: ConfigurationState;
  readonly #lockFile: SourceFile;
  #knownSources: readonly ModuleSource[] | undefined;
  #mountedModules: readonly MountedModule[] | undefined;
  #sourcesRecorded = false;

  constructor(shared: ProjectState, folder: string, environment: Environment, unknownInputs?: UnknownInputs) {
    const { repository, problems } = shared;
    const read = (path: string): SourceFile => readSourceFile(repository.snapshot, path, 'variables');
    const { wrapper } = environment;
    const varFiles = wrapper?.varFiles ?? [...environment.automatic, ...environment.chosen].map(read);
    for (const file of varFiles) reportFileProblems(file, problems);

    this.folder = folder;
    this.role =
      !wrapper && (repository.isLibrary(folder) || expectsProviders(repository.module(folder))) ? 'library' : 'root';
    this.varFiles = environment.chosen;
    this.guessed = environment.guessed;
    this.#repository = repository;
    this.#environment = environment;
    // A plan shows one run, while a fix must hold for all. So the proof has no plan, and never edits what came from one.
    const plan = unknownInputs ? undefined : shared.findPlan?.(folder, environment.chosen);
    this.#run = new ConfigurationState(shared, folder, varFiles, unknownInputs, wrapper, plan);
    const lockFile = posix.join(folder, '.terraform.lock.hcl');
    this.#lockFile = read(wrapper?.redirect(lockFile) ?? lockFile);
    this.top = new LazyModule(this.#run, wrapper?.source ?? repository.module(folder));
  }

  incomplete(): boolean {
    const callsUnreadableModule = (source: ModuleSource): boolean =>
      source
        .blocks('module')
        .some((call) => call.constant('source') === undefined || this.#repository.findCallFailure(source.folder, call));
    return this.#run.truncated || this.#sources().some((source) => source.incomplete || callsUnreadableModule(source));
  }

  hasDependents(): boolean {
    return this.#environment.wrapper?.hasDependents() ?? false;
  }

  runOrder(): RunOrder | undefined {
    return this.#environment.wrapper?.runOrder();
  }

  resources(types: readonly string[], mode: 'resource' | 'data' = 'resource'): readonly ResourceInstance[] {
    return this.#findBlocks(mode, (block) => types.includes(resourceTypeLabel(block)))
      .flatMap(({ module, block }) => module.blockInstances(block))
      .filter((instance) => instance instanceof LazyResource);
  }

  disabledResources(types: readonly string[]): readonly { address: string; block: BlockView }[] {
    return this.#findBlocks('resource', (block) => types.includes(resourceTypeLabel(block)))
      .filter(({ module, block }) => module.blockInstances(block).length === 0)
      .map(({ module, block }) => ({
        address: module.qualify(blockReferenceName(block)),
        block: new LazyBlock(contextWithoutInstance(block, module)),
      }));
  }

  remoteModules(matches: (source: string) => boolean): readonly RemoteModuleCall[] {
    const mayMatch = (call: SourceBlock): boolean => {
      const source = call.constant('source');
      return source === undefined || (this.#repository.sourcePath('.', call) === undefined && matches(source));
    };
    return this.#findBlocks('module', mayMatch)
      .flatMap(({ module, block }) => module.blockInstances(block))
      .filter((instance) => instance instanceof LazyRemoteCall)
      .filter((call) => matches(call.source));
  }

  mountedModules(): readonly MountedModule[] {
    this.#mountedModules ??= this.findModulesReaching(({ folder }) => isMounted(folder)).flatMap((module) => {
      const { address, folder, call } = module;
      if (!call || !isMounted(folder)) return [];
      const mounted = this.#repository.mount(call.module.folder, call.context.source);
      let outermost = call;
      while (outermost.module.call && isMounted(outermost.module.folder)) outermost = outermost.module.call;
      // A local call within a package is as pinned as the package.
      return { address, folder, call: outermost, isPinned: !('folder' in mounted) || mounted.isPinned };
    });
    return this.#mountedModules;
  }

  failedValidations(): readonly { name: string; span: Span }[] {
    const hasValidation = (source: ModuleSource): boolean =>
      source.blocks('variable').some(({ blocks }) => blocks.length > 0);
    return this.findModulesReaching(hasValidation).flatMap(listFailedValidations);
  }

  instanceAt(address: string): ResourceInstance | RemoteModuleCall | undefined {
    let found: BlockInstance | undefined = this.top;
    while (found instanceof LazyModule) {
      const module: LazyModule = found;
      const rest = address.slice(module.qualify('').length);
      const block = module.source.named(BLOCK_NAME.exec(rest)?.[0] ?? '');
      found =
        block && ['resource', 'data', 'module'].includes(block.type)
          ? module.findInstanceContaining(block, address)
          : undefined;
    }
    return found;
  }

  moduleAt(address: string): LazyModule | undefined {
    let module = this.top;
    while (module.address !== address) {
      const call = module.source.named(BLOCK_NAME.exec(address.slice(module.qualify('').length))?.[0] ?? '');
      const child = call?.type === 'module' ? module.findInstanceContaining(call, address) : undefined;
      if (!(child instanceof LazyModule)) return undefined;
      module = child;
    }
    return module;
  }

  terraformVersion(): VersionRequirement {
    return readTerraformRequirement(this.#sources());
  }

  providerVersion(name: string): VersionRequirement {
    return readProviderRequirement(name, this.#sources(), this.#lockFile, this.#evaluateText);
  }

  filesReached(): ReadonlySet<string> {
    const { files } = this.#run;
    if (this.#sourcesRecorded) return files.reached;
    this.#sourcesRecorded = true;
    for (const path of [...this.#environment.considered, this.#lockFile.path]) files.recordAccess(path);
    for (const source of this.#sources()) {
      for (const { path } of source.files) files.recordAccess(path);
      for (const call of source.blocks('module'))
        files.recordAccess(this.#repository.sourcePath(source.folder, call) ?? source.folder);
    }
    return files.reached;
  }

  branchTypeMismatches(): number {
    return this.#run.branchTypeMismatches + (this.#environment.wrapper?.branchTypeMismatches() ?? 0);
  }

  withAllBranchesForced(): Configuration {
    // What goes wrong in a branch that is not taken is not reported.
    const shared = { ...this.#run.shared, forceAllBranches: true, problems: new ProblemLog() };
    return new LazyConfiguration(shared, this.folder, this.#environment);
  }

  foldersReached(): ReadonlySet<string> {
    return this.#environment.wrapper?.foldersReached ?? this.#repository.reachedFrom(this.folder);
  }

  configurationsReaching(folder: string): readonly Configuration[] {
    return this.#run.shared.configurationsReaching(folder);
  }

  /** Evaluates what its calls pass to sensitive variables, which notes where that is typed. */
  recordSecretInputs(): void {
    const sensitiveVariables = (source: ModuleSource): SourceBlock[] =>
      source.blocks('variable').filter(isSensitiveBlock);
    for (const module of this.findModulesReaching((source) => sensitiveVariables(source).length > 0)) {
      if (!module.call && !this.#environment.wrapper) continue;
      for (const { label } of sensitiveVariables(module.source)) module.read('var', label, false);
    }
  }

  /** Its module instances from which a module that passes the test can be reached. No other call is evaluated. */
  findModulesReaching(test: (source: ModuleSource) => boolean): LazyModule[] {
    if (!this.#sources().some(test)) return [];
    const repository = this.#repository;
    const passing = new Set(
      this.#sources()
        .filter(test)
        .map((source) => source.folder),
    );
    const reachesMatchingModule = (folder: string): boolean =>
      [...repository.reachedFrom(folder)].some((reached) => passing.has(reached));
    const leading = new Set<unknown>([...this.foldersReached()].filter(reachesMatchingModule));

    const modules = [this.top];
    for (const module of modules) {
      for (const call of module.source.blocks('module')) {
        if (!leading.has(repository.callee(module.folder, call))) continue;
        for (const instance of module.blockInstances(call)) if (instance instanceof LazyModule) modules.push(instance);
      }
    }
    return modules;
  }

  readonly #evaluateText: TextEvaluator = (source, file, expression) => {
    const instances = this.findModulesReaching((other) => other === source).filter(
      (module) => module.source === source,
    );
    const [text, ...others] = instances.map(({ evaluation, scope }) => {
      const compute = (): Value => scope.with({ file }).evaluate(expression);
      const value = evaluation.force({ name: 'required_providers', span: spanIn(file, expression), compute });
      return value.sensitive ? undefined : textOf(value);
    });
    return others.every((other) => other === text) ? text : undefined;
  };

  #sources(): readonly ModuleSource[] {
    return (this.#knownSources ??= Array.from(this.foldersReached(), (folder) =>
      folder === this.folder ? this.top.source : this.#repository.module(folder),
    ));
  }

  #findBlocks(type: string, test: (block: SourceBlock) => boolean): { module: LazyModule; block: SourceBlock }[] {
    return this.findModulesReaching((source) => source.blocks(type).some(test)).flatMap((module) =>
      module.source
        .blocks(type)
        .filter(test)
        .map((block) => ({ module, block })),
    );
  }
}
