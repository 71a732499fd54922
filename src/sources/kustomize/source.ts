// Kustomizations that install Helm charts. Each overlay that nothing includes is a unit.
import { posix } from 'node:path';
import type { Catalog } from '../../catalog/types.ts';
import type { ApplyMethod } from '../../model/objects.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { once } from '../../util/memoize.ts';
import { UnitFiles } from '../gitops/files.ts';
import { createClusterTarget, createGitOpsModel, declare, formatObjectAddress, toManifests } from '../gitops/model.ts';
import { createFileSearch } from '../gitops/search.ts';
import type { Source, Unit } from '../source.ts';
import { buildKustomization } from './build.ts';
import { createChartReleases } from './charts.ts';
import { isKustomizationFile, readKustomizationGraph } from './kustomizations.ts';

const tool = 'kustomize';
const findChartLists = createFileSearch(/^\uFEFF?helmCharts *:/m);

/** The output is piped to `kubectl apply`, or a GitOps controller applies it. */
const applyMethod: ApplyMethod = {
  name: 'Kustomize',
  recreatesOnApiVersionChange: false,
  retries: true,
  unknownFields: 'refused',
  needsKindToPlan: false,
  appliesOverExisting: true,
};

function createUnit(folder: string, snapshot: Snapshot, catalog: Catalog): Unit & { readonly files: UnitFiles } {
  const files = new UnitFiles(snapshot);
  const target = createClusterTarget();
  const read = once(() => {
    const build = buildKustomization(files, folder);
    return { ...build, installs: createChartReleases(build.charts, { tool, files, catalog, target }) };
  });
  const manifests = () =>
    read().documents.map((document) =>
      toManifests(document, declare(document, { tool, address: formatObjectAddress(document) }), {
        applyMethod,
        target,
      }),
    );
  const readFiles = (): UnitFiles => read() && files;
  return {
    folder,
    files,
    varFiles: [],
    model: () =>
      createGitOpsModel({
        tool,
        files,
        installs: read().installs,
        manifests,
        releaseApplyMethod: applyMethod,
        retriesFailures: true,
      }),
    filesReached: () => readFiles().filesReached,
    foldersReached: () => readFiles().foldersReached,
    understands: (file) =>
      isKustomizationFile(file) && readFiles().filesReached.has(file) && files.readYaml(file).kind === 'map',
    unread: () => read().unread,
  };
}

export const kustomize: Source = {
  name: 'Kustomize',
  read(snapshot, { catalog, onlyTerraformUnits }) {
    if (onlyTerraformUnits) return { units: [] };
    const folders = findChartLists(snapshot)
      .filter(isKustomizationFile)
      .flatMap((file) => {
        const tops = readKustomizationGraph(snapshot).findTopFolders(posix.dirname(file));
        return tops.length > 0 ? tops : [posix.dirname(file)];
      });
    const units = [...new Set(folders)].map((folder) => createUnit(folder, snapshot, catalog));
    return { units, secrets: () => units.flatMap(({ files }) => files.secrets) };
  },
};
