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
import { findSourceFolder, FluxTree, isFromFluxBootstrap, type EntryPoint } from './tree.ts';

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

/** The Kustomizations whose path is a folder above their own file. */
function findBootstraps(paths: readonly string[], files: UnitFiles): EntryPoint[] {
  const graph = readKustomizationGraph(files.snapshot);
  const entries = paths
    .flatMap((file) => (graph.isPatch(file) ? [] : files.readObjects(file).documents.filter(isFluxKustomization)))
    .flatMap((bootstrap) => {
      const folder = findSourceFolder(files, bootstrap, textOf(readSpec(bootstrap, 'path')) ?? '.');
      const isOwnSource = folder !== '.' || textOf(readSpec(bootstrap, 'sourceRef', 'name')) === 'flux-system';
      return folder !== undefined && isOwnSource && isWithin(folder, bootstrap.span.file)
        ? [{ folder, bootstrap }]
        : [];
    });
  return Array.from(
    groupBy(entries, ({ folder }) => folder).values(),
    (all) => all.find(isFromFluxBootstrap) ?? all[0],
  );
}

const isSharedPart = (folder: string): boolean =>
  /(?:^|\/)_?(?:bases?|components?|(?:[^/]+[-_])?templates?)(?:\/|$)/.test(folder);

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
      const findForgetter = (file: string): string | undefined =>
        isUnlisted && !isSharedPart(folder) && !files.snapshot.textOf(kustomization).includes(posix.basename(file))
          ? kustomization
          : undefined;
      // Files that declare one object twice are alternatives.
      if (isUnlisted || new Set(addresses).size < addresses.length)
        return own.map((file) => ({
          folder,
          files: [file],
          isOneOfSeveral: true,
          guessed,
          forgottenBy: findForgetter(file),
        }));
      return [
        { folder, files: files.snapshot.filesIn(folder).filter((file) => isYamlFile(file) && isLoose(file)), guessed },
      ];
    },
  );
  return [...overlays, ...loose];
}

/** The files by which another tree would reach this entry point. */
const listEntryFiles = ({ folder, files: own, bootstrap }: EntryPoint, files: UnitFiles): readonly string[] =>
  own ?? [bootstrap?.span.file ?? findKustomizationFile(files, folder) ?? folder];

export function readFluxTrees(snapshot: Snapshot): FluxTree[] {
  const [withKustomizations, withReleases] = [findKustomizationFiles(snapshot), findReleaseFiles(snapshot)];
  if (withKustomizations.length + withReleases.length === 0) return [];
  const files = new UnitFiles(snapshot);
  const trees: FluxTree[] = [];
  const reached = new Set<string>();
  const isReached = (file: string): boolean => reached.has(file);

  const reaches = (tree: FluxTree, { entry }: FluxTree): boolean =>
    listEntryFiles(entry, files).every((file) => tree.files.filesReached.has(file));

  function addTree(tree: FluxTree): void {
    trees.push(tree);
    for (const file of tree.files.filesReached) reached.add(file);
  }
  /** Of two trees that reach each other, the first counts. */
  function addTopTrees(entries: readonly EntryPoint[]): void {
    const built = entries.map((entry) => buildTree(entry, snapshot)).filter((tree) => reaches(tree, tree));
    const isBelowOther = (tree: FluxTree, at: number): boolean =>
      built.some((other, otherAt) => other !== tree && reaches(other, tree) && (otherAt < at || !reaches(tree, other)));
    built.filter((tree, at) => !isBelowOther(tree, at)).forEach(addTree);
  }

  const bootstraps = findBootstraps(withKustomizations, files);
  for (const entry of bootstraps.filter(isFromFluxBootstrap)) addTree(buildTree(entry, snapshot));
  const unreached = withKustomizations.filter((file) => !isReached(file));
  const otherBootstraps = bootstraps.filter((entry) => !listEntryFiles(entry, files).some(isReached));
  addTopTrees([...otherBootstraps, ...listEntryPoints(unreached, files, isReached)]);
  addTopTrees(listEntryPoints(withReleases, files, isReached));
  return trees;
}
