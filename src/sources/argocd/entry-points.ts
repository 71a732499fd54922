// Finds the Applications that no other Application applies. Each is the top of a tree.
import { posix } from 'node:path';
import { isInToolCache } from '../../snapshot/listing.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { FileStore } from '../../snapshot/store.ts';
import { memoize, memoizeWeak } from '../../util/memoize.ts';
import { string, textOf, unknown } from '../../value/access.ts';
import { createAddressBook } from '../gitops/addresses.ts';
import type { ObjectDocument } from '../gitops/documents.ts';
import { UnitFiles } from '../gitops/files.ts';
import { declare } from '../gitops/model.ts';
import { createRelease } from '../gitops/release.ts';
import { createFileSearch } from '../gitops/search.ts';
import { buildKustomization } from '../kustomize/build.ts';
import { findKustomizationFile, isKustomizationFile, readKustomizationGraph } from '../kustomize/kustomizations.ts';
import type { SourceOptions, Unit } from '../source.ts';
import { APPLICATION_KIND } from './charts.ts';
import { isApplicationOrSet } from './objects.ts';
import { OwnRepository } from './repository.ts';
import { readTerraformHandovers, type TerraformHandover } from './terraform.ts';
import { ApplicationTree, tool } from './tree.ts';

const findApplicationFiles = createFileSearch(APPLICATION_KIND);
const MAX_TEMPLATES_SEARCHED = 1000;

export interface EntryPoint extends Pick<Unit, 'folder' | 'varFiles' | 'guessed'> {
  /** If another tree reads this file, that tree stands for this one. */
  readonly file?: string;
  readonly terraform?: TerraformHandover;
  /** Follows its Applications, and gives the objects that the unit applies beside them. */
  readonly start: (tree: ApplicationTree) => readonly ObjectDocument[];
}

export interface RootedTree {
  readonly entry: EntryPoint;
  readonly tree: ApplicationTree;
  readonly objects: readonly ObjectDocument[];
}

function fromTerraform(terraform: TerraformHandover): EntryPoint {
  const { folder, varFiles, guessed } = terraform.unit;
  const start = (tree: ApplicationTree): [] => {
    tree.follow(terraform.documents);
    return [];
  };
  return { folder, varFiles, guessed, terraform, start };
}

/** A file that kustomizations include is read through each overlay that nothing includes. */
function fromFile(file: string, files: UnitFiles): EntryPoint[] {
  const graph = readKustomizationGraph(files.snapshot);
  if (graph.isPatch(file)) return [];
  const entry = (
    folder: string,
    path: string | undefined,
    read: (own: UnitFiles) => readonly ObjectDocument[],
  ): EntryPoint => ({
    folder,
    file: path,
    varFiles: [],
    start(tree) {
      const documents = read(tree.context.files);
      tree.follow(documents);
      return documents;
    },
  });
  const overlays = graph.findTopFolders(file);
  if (overlays.length === 0) return [entry(posix.dirname(file), file, (own) => own.readObjects(file).documents)];
  return overlays.map((folder) =>
    entry(folder, findKustomizationFile(files, folder), (own) =>
      buildKustomization(own, folder).documents.filter(isApplicationOrSet),
    ),
  );
}

/** Something out of view installs this chart, so its values are unknown and only what its templates spell out is read. */
function fromChart(folder: string): EntryPoint {
  const file = posix.join(folder, 'Chart.yaml');
  const missing = unknown('nothing in view installs the chart that holds the Application');
  function start(tree: ApplicationTree): [] {
    const { files, catalog } = tree.context;
    const span = { file, start: 0, end: 0 };
    const settings = { chartName: string(`./${folder}`), releaseName: missing, namespace: missing, layers: [missing] };
    const declaration = declare({ span, at: span }, { tool, address: folder });
    const context = { catalog, snapshot: files.snapshot };
    tree.followRelease(createRelease(declaration, { ...settings, options: {}, target: tree.ownCluster }, context));
    return [];
  }
  return { folder, file, varFiles: [], guessed: true, start };
}

const listChartTemplates = memoizeWeak(({ files }: FileStore): { path: string; chart: string }[] =>
  [...files.keys()]
    .flatMap((path) => {
      const chart = /^(?:(.*)\/)?templates\/.*\.ya?ml$/.exec(path);
      const folder = chart?.[1] ?? '.';
      return chart && files.has(posix.join(folder, 'Chart.yaml')) && !isInToolCache(path)
        ? [{ path, chart: folder }]
        : [];
    })
    .slice(0, MAX_TEMPLATES_SEARCHED),
);

function findChartsWithApplications(files: UnitFiles): string[] {
  const matching = listChartTemplates(files.snapshot.store).filter(({ path }) => {
    const text = textOf(files.readText(path)) ?? '';
    return APPLICATION_KIND.test(text) && text.includes('argoproj.io/');
  });
  return [...new Set(matching.map(({ chart }) => chart))];
}

const depthOf = ({ file = '' }: EntryPoint): number => file.split('/').length;

export function readApplicationTrees(snapshot: Snapshot, options: SourceOptions): RootedTree[] {
  const files = new UnitFiles(snapshot);
  const handovers = readTerraformHandovers(snapshot, options);
  const written = findApplicationFiles(snapshot)
    .filter((file) => !isKustomizationFile(file))
    .map((file) => ({ file, documents: files.readObjects(file).documents.filter(isApplicationOrSet) }))
    .filter(({ documents }) => documents.length > 0);
  const charts = findChartsWithApplications(files);
  if (handovers.length + written.length + charts.length === 0) return [];
  const repository = new OwnRepository(
    snapshot,
    [...handovers, ...written].flatMap(({ documents }) => documents),
  );
  const entries = [
    ...handovers.filter(({ documents }) => documents.length > 0).map(fromTerraform),
    ...written.flatMap(({ file }) => fromFile(file, files)).toSorted((a, b) => depthOf(a) - depthOf(b)),
    ...charts.map(fromChart),
  ];
  // With several roots that register clusters, it is not known whose Argo CD gets an Application that none applies.
  const registering = handovers.filter(({ clusters }) => clusters.length > 0);
  const sharedClusters = registering.length === 1 ? (registering[0]?.clusters ?? []) : [];

  const grow = (entry: EntryPoint, claimAddress: (address: string) => string): RootedTree => {
    const own = entry.terraform?.clusters ?? [];
    const context = {
      files: new UnitFiles(snapshot),
      repository,
      catalog: options.catalog,
      clusters: own.length > 0 ? own : sharedClusters,
    };
    const tree = new ApplicationTree(context, claimAddress);
    return { entry, tree, objects: entry.start(tree) };
  };
  let tops: RootedTree[] = [];
  for (const entry of entries) {
    if (tops.some((top) => covers(top, entry))) continue;
    const next = grow(entry, createAddressBook());
    tops = [...tops.filter((top) => !covers(next, top.entry)), next];
  }
  // The trees of one unit share its addresses, so those that clash are read again.
  const findAddresses = memoize((_unit: string) => ({ claim: createAddressBook(), taken: new Set<string>() }));
  return tops.map((top) => {
    const { claim, taken } = findAddresses(identifyUnit(top.entry));
    const addresses = top.tree.applications.map(({ declaration }) => declaration.address);
    if (addresses.some((address) => taken.has(address))) return grow(top.entry, claim);
    for (const address of addresses) taken.add(claim(address));
    return top;
  });
}

export const identifyUnit = ({ folder, varFiles }: EntryPoint): string => [folder, ...varFiles].join('\n');

function covers({ tree, entry }: RootedTree, { file }: EntryPoint): boolean {
  if (file === undefined) return false;
  const namesFolder = isKustomizationFile(file) || posix.basename(file) === 'Chart.yaml';
  return entry.file === file || (namesFolder ? tree.context.files.filesReached : tree.followedFiles).has(file);
}
