// Argo CD as a source. entry-points.ts finds the top Applications, tree.ts follows them down, and model.ts makes the model.
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { isSpanWithin } from '../../text/span.ts';
import { groupBy } from '../../util/group.ts';
import { UnitFiles } from '../gitops/files.ts';
import { isKustomizationFile } from '../kustomize/kustomizations.ts';
import type { Source, Unit } from '../source.ts';
import { identifyUnit, readApplicationTrees, type RootedTree } from './entry-points.ts';
import { createArgoModel } from './model.ts';
import { handsOverApplications } from './terraform.ts';

function createUnit(trees: readonly [RootedTree, ...RootedTree[]], snapshot: Snapshot): Unit {
  const { folder, varFiles } = trees[0].entry;
  const files = new UnitFiles(snapshot);
  const readers = [files, ...trees.map(({ tree }) => tree.context.files)];
  const roots = trees.flatMap(({ entry }) => entry.terraform?.unit ?? []);
  const followed = trees.flatMap(({ entry, tree }) => [
    ...(entry.terraform?.blocks ?? []),
    ...tree.applications.map(({ applied }) => applied.at),
  ]);
  function understands(file: string): boolean {
    if (isKustomizationFile(file)) return readers.some(({ filesReached }) => filesReached.has(file));
    const following = trees.filter(({ tree }) => tree.followedFiles.has(file));
    if (following.length === 0 || /fluxcd\.io\//.test(snapshot.textOf(file))) return false;
    // A source that cannot be read may use any values file that it names, so it must keep blocking the fixes to those.
    if (following.some(({ tree }) => tree.unread.some(({ span }) => span.file === file))) return false;
    // A template is no valid YAML until Terraform or Helm has rendered it.
    const isTemplate = following.some(({ entry }) => entry.terraform) || /(?:^|\/)templates\//.test(file);
    return isTemplate || new UnitFiles(snapshot).readObjects(file).unread.length === 0;
  }
  return {
    folder,
    varFiles,
    guessed: trees.some(({ entry }) => entry.guessed),
    model: () => createArgoModel(trees, files),
    filesReached: () =>
      new Set([
        ...readers.flatMap((each) => [...each.filesReached]),
        ...roots.flatMap((root) => [...root.filesReached()]),
      ]),
    foldersReached: () =>
      new Set([
        folder,
        ...readers.flatMap((each) => [...each.foldersReached]),
        ...roots.flatMap((root) => [...root.foldersReached()]),
      ]),
    understands,
    follows: (span) => followed.some((at) => isSpanWithin(at, span)),
    unread: () => trees.flatMap(({ tree }) => tree.unread),
  };
}

export const argocd: Source = {
  name: 'Argo CD',
  read(snapshot, options) {
    const { onlyTerraformUnits, terraformUnits } = options;
    if (onlyTerraformUnits && terraformUnits && !handsOverApplications(snapshot, terraformUnits)) return { units: [] };
    const trees = readApplicationTrees(snapshot, options);
    return {
      units: Array.from(groupBy(trees, ({ entry }) => identifyUnit(entry)).values(), (own) =>
        createUnit(own, snapshot),
      ),
      secrets: () => trees.flatMap(({ tree }) => tree.context.files.secrets),
      replaces: ({ folder, configuration, model }) =>
        !configuration && trees.some(({ tree }) => tree.builtFolders.has(folder)) && model().tool === 'kustomize',
    };
  },
};
