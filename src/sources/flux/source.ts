// Flux as a source. entry-points.ts finds where each tree starts, tree.ts follows it down, and model.ts makes the model.
import type { Catalog } from '../../catalog/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { once } from '../../util/memoize.ts';
import type { UnreadText } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import { isKustomizationFile } from '../kustomize/kustomizations.ts';
import type { Source, Unit } from '../source.ts';
import { readFluxTrees } from './entry-points.ts';
import { createFluxModel } from './model.ts';
import { isHelmRelease, namesChart } from './objects.ts';
import type { FluxTree } from './tree.ts';

/** What a tree may hold that installs add-ons and that this source does not follow. */
const OTHER_INSTALLER =
  /^[ -]*apiVersion *: *["']?(?:argoproj\.io|helm\.fluxcd\.io|fluxcd\.controlplane\.io)\/|^helmChart/m;

const listReleasesWithoutChart = ({ objects }: FluxTree): UnreadText[] =>
  objects.all
    .filter((object) => isHelmRelease(object) && !namesChart(object))
    .map(({ at }) => ({ span: at, what: 'this Flux HelmRelease', reason: 'it names no chart' }));

function createUnit(tree: FluxTree, snapshot: Snapshot, catalog: Catalog): Unit {
  const { folder, files: entryFiles = [], guessed } = tree.entry;
  // The tree may come from an earlier snapshot, so what the model reads is recorded apart.
  const files = new UnitFiles(snapshot);
  const model = once(() => createFluxModel(tree, files, catalog));
  function understands(file: string): boolean {
    if (!tree.files.filesReached.has(file) || OTHER_INSTALLER.test(snapshot.textOf(file))) return false;
    return isKustomizationFile(file) || new UnitFiles(snapshot).readObjects(file).unread.length === 0;
  }
  return {
    folder,
    varFiles: tree.entry.isOneOfSeveral ? entryFiles : [],
    guessed,
    model,
    filesReached: () => new Set([...tree.files.filesReached, ...files.filesReached]),
    foldersReached: () => tree.files.foldersReached,
    understands,
    unread: () => [...tree.unread, ...listReleasesWithoutChart(tree)],
  };
}

export const flux: Source = {
  name: 'Flux',
  read(snapshot, { catalog, onlyTerraformUnits }) {
    if (onlyTerraformUnits) return { units: [] };
    const trees = readFluxTrees(snapshot);
    return {
      units: trees.map((tree) => createUnit(tree, snapshot, catalog)),
      secrets: () => trees.flatMap(({ files }) => files.secrets),
    };
  },
};
