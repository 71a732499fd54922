import type { Snapshot } from '../snapshot/snapshot.ts';
import { compareText, groupBy } from '../text/group.ts';
import { cached, memoized, once } from '../text/once.ts';
import { code } from '../text/prose.ts';
import { type SecretSpan, spanKey } from '../text/span.ts';
import { LazyConfiguration } from './configuration.ts';
import { type Environment, Environments, NO_VAR_FILES } from './environments.ts';
import { isExample } from './examples.ts';
import { mentionSearch } from './file-mentions.ts';
import type { Shared } from './modules/run.ts';
import { SecretSearch } from './secrets.ts';
import { readSourceFile, reportProblems, type SourceFile } from './source/files.ts';
import { type ModuleSource, nameOf } from './source/module-source.ts';
import { Problems } from './source/problems.ts';
import { Repository } from './source/repository.ts';
import type { Configuration, Project, ProjectOptions } from './types.ts';
import { UnknownInputs } from './unknown-inputs.ts';
import { involvesUnwanted } from './unwanted.ts';

/** Reads the Terraform code of a snapshot. A file that is not loaded yet gives unknowns: load it and call again. */
export function loadProject(snapshot: Snapshot, options: ProjectOptions = {}): Project {
  const repository = new Repository(snapshot);
  const environments = new Environments(repository);
  const problems = new Problems();
  const secrets = new Map<string, SecretSpan>();
  const noteSecret = (span: SecretSpan): void =>
    void secrets.set(spanKey(span), { ...secrets.get(spanKey(span)), ...span });
  const byFolderReached = new Map<string, Configuration[]>();
  const askedAbout = new Set<string>();
  const reaching = (folder: string): Configuration[] => {
    askedAbout.add(folder);
    return byFolderReached.get(folder) ?? [];
  };
  const shared: Shared = { repository, problems, noteSecret, reaching, allOn: options.allOn ?? false };

  const wanted = repository.folders.filter(
    (folder) => options.wanted?.(folder, repository.reachedFrom(folder)) ?? true,
  );
  const configure = (folder: string, all: readonly Environment[]): LazyConfiguration[] => {
    const readVarFiles = (): SourceFile[] =>
      [...new Set(all.flatMap(({ automatic, chosen }) => [...automatic, ...chosen]))].map((path) =>
        readSourceFile(snapshot, path, 'variables'),
      );
    const inputs =
      options.unknownInputs && new UnknownInputs(folder, readVarFiles(), options.unknownInputs.keptDefault);
    return all.map((environment) => new LazyConfiguration(shared, folder, environment, inputs));
  };
  const roots = wanted
    .filter((folder) => !repository.isLibrary(folder))
    .flatMap((folder) => {
      const given = options.environments?.(folder);
      return configure(
        folder,
        options.unknownInputs ? environments.all(folder, given) : environments.of(folder, given),
      );
    });
  const libraries = uncalledLibraries(
    shared,
    wanted.filter((folder) => repository.isLibrary(folder)),
    roots,
    (folder) => configure(folder, [NO_VAR_FILES]),
  );
  const configurations = [...roots, ...libraries].toSorted((a, b) => compareText(a.folder, b.folder));
  for (const configuration of configurations) {
    for (const folder of configuration.foldersReached()) {
      cached(byFolderReached, folder, (): Configuration[] => []).push(configuration);
    }
  }

  const reached = new Set(wanted.flatMap((folder) => [...repository.reachedFrom(folder)]));
  const modules = Array.from(reached, (folder) => repository.module(folder));
  const rootsByFolder = groupBy(roots, (root) => root.folder);
  const varFiles = new Map(
    modules.map(({ folder }) => {
      const chosen = rootsByFolder.get(folder)?.flatMap((root) => root.varFiles) ?? [];
      const paths = new Set([...environments.ownedBy(folder), ...chosen]);
      return [folder, Array.from(paths, (path) => readSourceFile(snapshot, path, 'variables'))];
    }),
  );
  const varFilesOf = (folder: string): SourceFile[] => varFiles.get(folder) ?? [];
  for (const module of modules) reportModule(module, varFilesOf(module.folder), shared);

  let searched = false;
  return {
    configurations,
    syntaxErrors: () => problems.syntaxErrors(),
    skipped: () => problems.skipped(),
    secrets() {
      if (!searched) {
        const filesRead = once(() => [...new Set(configurations.flatMap((one) => [...one.filesReached()]))]);
        new SecretSearch(repository, modules, varFilesOf, filesRead).find(problems).forEach(noteSecret);
        for (const configuration of configurations) configuration.noteSecretInputs();
      }
      searched = true;
      return [...secrets.values()];
    },
    modulesWith: memoized((file) => repository.folders.filter((folder) => repository.filesOf(folder).includes(file))),
    mentionsOf: mentionSearch(repository),
    involvesUnwanted: (files) => involvesUnwanted(repository, new Set(wanted), askedAbout, files),
  };
}

/** A library that no root and no library before it calls is checked on its own. One that its callers switch off is not. */
function uncalledLibraries(
  shared: Shared,
  libraries: readonly string[],
  roots: readonly LazyConfiguration[],
  configure: (folder: string) => LazyConfiguration[],
): LazyConfiguration[] {
  const uncalled = new Set(libraries);
  const noteCallsFrom = (configuration: LazyConfiguration): void => {
    for (const folder of configuration.foldersReached()) {
      // An example shows one use of a module, and may switch the rest of it off.
      if (isExample(folder) || !isExample(configuration.folder)) uncalled.delete(folder);
    }
  };
  roots.forEach(noteCallsFrom);

  // A caller reaches more folders than what it calls, so it comes first.
  const reach = (folder: string): number => shared.repository.reachedFrom(folder).size;
  const configurations: LazyConfiguration[] = [];
  for (const folder of libraries.toSorted((a, b) => reach(b) - reach(a))) {
    if (!uncalled.has(folder)) continue;
    const alone = configure(folder);
    configurations.push(...alone);
    alone.forEach(noteCallsFrom);
  }
  return configurations;
}

function reportModule(module: ModuleSource, varFiles: readonly SourceFile[], { repository, problems }: Shared): void {
  for (const file of [...module.files, ...varFiles]) reportProblems(file, problems);
  for (const call of module.blocks('module')) {
    const failure = repository.failureOf(module.folder, call);
    if (failure)
      problems.unreadable(call.file, { ...failure, reason: `the source of ${code(nameOf(call))} ${failure.reason}` });
  }
}
