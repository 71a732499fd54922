import { posix } from 'node:path';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { code } from '../text/prose.ts';
import { type SecretSpan, spanKey } from '../text/span.ts';
import { compareText, groupBy } from '../util/group.ts';
import { getOrCreate, memoize, once } from '../util/memoize.ts';
import { LazyConfiguration } from './configuration.ts';
import { type Environment, EnvironmentFinder, NO_VAR_FILES } from './environments.ts';
import { isExampleFolder } from './examples.ts';
import { createFileMentionSearch } from './file-mentions.ts';
import type { ProjectState } from './modules/state.ts';
import { createReferenceGraph } from './references/graph.ts';
import { SecretSearch } from './references/secrets.ts';
import { readSourceFile, reportFileProblems, type SourceFile } from './source/files.ts';
import { type ModuleSource, blockReferenceName } from './source/module-source.ts';
import { isConfigurationFile } from './source/paths.ts';
import { ProblemLog } from './source/problems.ts';
import { ModuleRepository } from './source/repository.ts';
import type { Configuration, Project, ProjectOptions } from './types.ts';
import { UnknownInputs } from './unknown-inputs.ts';

/** Reads the Terraform code of a snapshot. A file that is not loaded yet gives unknowns: load it and call again. */
export function loadProject(snapshot: Snapshot, options: ProjectOptions = {}): Project {
  const repository = new ModuleRepository(snapshot);
  const environments = new EnvironmentFinder(repository);
  const problems = new ProblemLog();
  const secrets = new Map<string, SecretSpan>();
  const recordSecret = (span: SecretSpan): void =>
    void secrets.set(spanKey(span), { ...secrets.get(spanKey(span)), ...span });
  const byFolderReached = new Map<string, Configuration[]>();
  const queriedFolders = new Set<string>();
  const configurationsReaching = (folder: string): Configuration[] => {
    queriedFolders.add(folder);
    return byFolderReached.get(folder) ?? [];
  };
  const selectedFolders = repository.folders.filter(
    (folder) => options.isSelected?.(folder, repository.reachedFrom(folder)) ?? true,
  );
  const reached = new Set(selectedFolders.flatMap((folder) => [...repository.reachedFrom(folder)]));
  const modules = Array.from(reached, (folder) => repository.module(folder));
  const shared: ProjectState = {
    repository,
    references: createReferenceGraph(repository, modules),
    problems,
    recordSecret,
    configurationsReaching,
    findPlan: options.findPlan,
    forceAllBranches: options.forceAllBranches ?? false,
  };

  const configure = (folder: string, all: readonly Environment[]): LazyConfiguration[] => {
    const readVarFiles = (): SourceFile[] =>
      [...new Set(all.flatMap(({ automatic, chosen }) => [...automatic, ...chosen]))].map((path) =>
        readSourceFile(snapshot, path, 'variables'),
      );
    const inputs =
      options.unknownInputs && new UnknownInputs(folder, readVarFiles(), options.unknownInputs.keptDefault);
    return all.map((environment) => new LazyConfiguration(shared, folder, environment, inputs));
  };
  const roots = selectedFolders
    .filter((folder) => !repository.isLibrary(folder))
    .flatMap((folder) => {
      const given = options.environments?.(folder);
      return configure(
        folder,
        options.unknownInputs ? environments.findAllForRoot(folder, given) : environments.findForRoot(folder, given),
      );
    });
  const libraries = configureUncalledLibraries(
    shared,
    selectedFolders.filter((folder) => repository.isLibrary(folder)),
    roots,
    (folder) => configure(folder, [NO_VAR_FILES]),
  );
  const configurations = [...roots, ...libraries].toSorted((a, b) => compareText(a.folder, b.folder));
  for (const configuration of configurations) {
    for (const folder of configuration.foldersReached()) {
      getOrCreate(byFolderReached, folder, (): Configuration[] => []).push(configuration);
    }
  }

  const rootsByFolder = groupBy(roots, (root) => root.folder);
  const varFiles = new Map(
    modules.map(({ folder }) => {
      const chosen = rootsByFolder.get(folder)?.flatMap((root) => root.varFiles) ?? [];
      const paths = new Set([...environments.varFilesOwnedBy(folder), ...chosen]);
      return [folder, Array.from(paths, (path) => readSourceFile(snapshot, path, 'variables'))];
    }),
  );
  const getVarFiles = (folder: string): SourceFile[] => varFiles.get(folder) ?? [];
  for (const module of modules) reportModuleProblems(module, getVarFiles(module.folder), shared);

  let searched = false;
  return {
    configurations,
    syntaxErrors: () => problems.syntaxErrors(),
    skipped: () => problems.skipped(),
    secrets() {
      if (!searched) {
        const filesRead = once(() => [...new Set(configurations.flatMap((one) => [...one.filesReached()]))]);
        new SecretSearch(shared, getVarFiles, filesRead).find(modules, problems).forEach(recordSecret);
        for (const configuration of configurations) configuration.recordSecretInputs();
      }
      searched = true;
      return [...secrets.values()];
    },
    modulesContaining: memoize((file) =>
      repository.folders.filter((folder) => repository.moduleFiles(folder).includes(file)),
    ),
    findFileMentions: createFileMentionSearch(repository),
    affectsUnselectedRoots: (files) =>
      affectsUnselectedRoots(repository, new Set(selectedFolders), queriedFolders, files),
  };
}

/** A library that nothing calls is checked as its own top module. A library that its callers switch off is not checked. */
function configureUncalledLibraries(
  shared: ProjectState,
  libraries: readonly string[],
  roots: readonly LazyConfiguration[],
  configure: (folder: string) => LazyConfiguration[],
): LazyConfiguration[] {
  const uncalled = new Set(libraries);
  const markCalledLibraries = (configuration: LazyConfiguration): void => {
    for (const folder of configuration.foldersReached()) {
      // An example shows one use of a module, and may switch the rest of it off.
      if (isExampleFolder(folder) || !isExampleFolder(configuration.folder)) uncalled.delete(folder);
    }
  };
  roots.forEach(markCalledLibraries);

  // A caller reaches more folders than what it calls, so it comes first.
  const reach = (folder: string): number => shared.repository.reachedFrom(folder).size;
  const configurations: LazyConfiguration[] = [];
  for (const folder of libraries.toSorted((a, b) => reach(b) - reach(a))) {
    if (!uncalled.has(folder)) continue;
    const alone = configure(folder);
    configurations.push(...alone);
    alone.forEach(markCalledLibraries);
  }
  return configurations;
}

export function reportModuleProblems(
  module: ModuleSource,
  varFiles: readonly SourceFile[],
  { repository, problems }: ProjectState,
): void {
  for (const file of [...module.files, ...varFiles]) reportFileProblems(file, problems);
  for (const call of module.blocks('module')) {
    const failure = repository.findCallFailure(module.folder, call);
    if (failure)
      problems.unreadable(call.file, {
        ...failure,
        reason: `the source of ${code(blockReferenceName(call))} ${failure.reason}`,
      });
  }
}

/** Whether a top module outside `selected` reaches one of the folders, or may read one of the files. */
export function affectsUnselectedRoots(
  repository: ModuleRepository,
  selected: ReadonlySet<string>,
  folders: Iterable<string>,
  files: readonly string[],
): boolean {
  const unselected = repository.folders.filter((folder) => !selected.has(folder));
  if (unselected.length === 0) return false;
  const unselectedFolders = new Set(unselected.flatMap((folder) => [...repository.reachedFrom(folder)]));
  const unselectedFiles = new Set([...unselectedFolders].flatMap((folder) => repository.moduleFiles(folder)));
  // Who reads a values file or a var file is only known once everything is evaluated.
  const mayBeReadByUnselected = (file: string): boolean =>
    !isConfigurationFile(file) || unselectedFolders.has(posix.dirname(file)) || unselectedFiles.has(file);
  return [...folders].some((folder) => unselectedFolders.has(folder)) || files.some(mayBeReadByUnselected);
}
