// Finds where the Flux trees of a repository start.
//
// A bootstrapped cluster starts at the Kustomization that applies its own folder. Other files with Flux objects start
// at the top overlays that include them, or else stand for themselves with the YAML beside them. An entry point counts
// only if no other tree reaches it, so a base is checked through its overlays and a stray release on its own.
import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { FileStore } from '../../snapshot/store.ts';
import { spanKey } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { isWithin } from '../../util/paths.ts';
import { textOf } from '../../value/access.ts';
import { UnitFiles } from '../gitops/files.ts';
import { formatObjectAddress } from '../gitops/model.ts';
import { createFileSearch, isYamlFile } from '../gitops/search.ts';
import { findKustomizationFile, readKustomizationGraph } from '../kustomize/kustomizations.ts';
import { isFluxKustomization, isHelmRelease, readSpec } from './objects.ts';
import { findSourceFolder, FluxTree, type EntryPoint } from './tree.ts';

const createKindSearch = (group: string): ((snapshot: Snapshot) => string[]) =>
  createFileSearch(new RegExp(`^\\uFEFF?[ -]*apiVersion *: *["']?${group}\\.toolkit\\.fluxcd\\.io/`, 'm'));

const findKustomizationFiles = createKindSearch('kustomize');
const findReleaseFiles = createKindSearch('helm');
export const findSourceFiles = createKindSearch('source');

const cachedTrees = memoizeWeak((_store: FileStore) => new Map<string, FluxTree>());

/** The trial of a fix builds again only the trees that read an edited file. */
function buildTree(entry: EntryPoint, snapshot: Snapshot): FluxTree {
  const isUnedited = ({ files }: FluxTree): boolean =>
    [...snapshot.edited.keys()].every(
      (file) => !files.filesReached.has(file) && !files.foldersReached.has(posix.dirname(file)),
    );
  const key = JSON.stringify({ ...entry, bootstrap: entry.bootstrap && spanKey(entry.bootstrap.at) });
  const cached = cachedTrees(snapshot.store).get(key);
  if (cached && isUnedited(cached)) return cached;
  const tree = new FluxTree(entry, snapshot);
  if (isUnedited(tree) && !tree.files.hasPending) cachedTrees(snapshot.store).set(key, tree);
  return tree;
}

function findBootstraps(paths: readonly string[], files: UnitFiles): EntryPoint[] {
  const entries = paths.flatMap((file) =>
    files
      .readObjects(file)
      .documents.filter(isFluxKustomization)
      .flatMap((bootstrap) => {
        const isOwnSource = textOf(readSpec(bootstrap, 'sourceRef', 'name')) === 'flux-system';
        const path = textOf(readSpec(bootstrap, 'path')) ?? '.';
        const folder = findSourceFolder(files, bootstrap, path);
        if (folder === undefined || !isWithin(folder, file) || (folder === '.' && !isOwnSource)) return [];
        const isDefault = formatObjectAddress(bootstrap) === 'Kustomization/flux-system/flux-system';
        return isDefault || !findKustomizationFile(files, folder) ? [{ folder, bootstrap }] : [];
      }),
  );
  return Array.from(groupBy(entries, ({ folder }) => folder).values(), ([first]) => first);
}

const isSharedPart = (folder: string): boolean => /(?:^|\/)_?(?:bases?|components?|templates?)(?:\/|$)/.test(folder);

function listEntryPoints(
  paths: readonly string[],
  files: UnitFiles,
  isReached: (file: string) => boolean,
): EntryPoint[] {
  const graph = readKustomizationGraph(files.snapshot);
  const included = paths.flatMap((file) => graph.findTopFolders(file));
  const overlays = [...new Set(included)]
    .filter((folder) => !isReached(findKustomizationFile(files, folder) ?? folder))
    .map((folder) => ({ folder, guessed: isSharedPart(folder) }));

  const isLoose = (file: string): boolean =>
    !isReached(file) && !graph.isPatch(file) && graph.findTopFolders(file).length === 0;
  const loose = [...groupBy(paths.filter(isLoose), (file) => posix.dirname(file))].flatMap(
    ([folder, own]): EntryPoint[] => {
      // A kustomization that does not list a file beside it has switched that file off.
      const kustomization = findKustomizationFile(files, folder);
      const isUnlisted = kustomization !== undefined && !own.includes(kustomization);
      const guessed = isUnlisted || isSharedPart(folder);
      const addresses = own.flatMap((file) =>
        files
          .readObjects(file)
          .documents.filter((each) => isHelmRelease(each) || isFluxKustomization(each))
          .map(formatObjectAddress),
      );
      // Files that declare one object twice are alternatives.
      if (isUnlisted || new Set(addresses).size < addresses.length)
        return own.map((file) => ({ folder, files: [file], isOneOfSeveral: true, guessed }));
      return [
        { folder, files: files.snapshot.filesIn(folder).filter((file) => isYamlFile(file) && isLoose(file)), guessed },
      ];
    },
  );
  return [...overlays, ...loose];
}

export function readFluxTrees(snapshot: Snapshot): FluxTree[] {
  const [withKustomizations, withReleases] = [findKustomizationFiles(snapshot), findReleaseFiles(snapshot)];
  if (withKustomizations.length + withReleases.length === 0) return [];
  const files = new UnitFiles(snapshot);
  const trees: FluxTree[] = [];
  const reached = new Set<string>();
  const isReached = (file: string): boolean => reached.has(file);

  function addTrees(entries: readonly EntryPoint[]): void {
    const built = entries.map((entry) => buildTree(entry, snapshot));
    const reaches = (tree: FluxTree, { entry }: FluxTree): boolean =>
      (entry.files ?? [entry.bootstrap?.span.file ?? findKustomizationFile(files, entry.folder) ?? '']).every((file) =>
        tree.files.filesReached.has(file),
      );
    for (const tree of built) {
      if (
        built.some((other) => other !== tree && !tree.entry.bootstrap && reaches(other, tree) && !reaches(tree, other))
      )
        continue;
      trees.push(tree);
      for (const file of tree.files.filesReached) reached.add(file);
    }
  }
  const graph = readKustomizationGraph(snapshot);
  addTrees(
    findBootstraps(
      withKustomizations.filter((file) => !graph.isPatch(file)),
      files,
    ),
  );
  addTrees(listEntryPoints(withKustomizations, files, isReached));
  addTrees(listEntryPoints(withReleases, files, isReached));
  return trees;
}
