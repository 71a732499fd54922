// The kustomization files of a repository, and which of them include which.
import { posix } from 'node:path';
import { isInToolCache } from '../../snapshot/listing.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { FileStore } from '../../snapshot/store.ts';
import { compareText } from '../../util/group.ts';
import { getOrCreate, memoizeWeak } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import { itemsAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import { UnitFiles } from '../gitops/files.ts';

const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

export const isKustomizationFile = (path: string): boolean => FILE_NAMES.includes(posix.basename(path));

export function findKustomizationFile(files: UnitFiles, folder: string): string | undefined {
  const paths = FILE_NAMES.map((name) => posix.join(folder, name));
  for (const path of paths) files.filesReached.add(path);
  return paths.find((path) => files.snapshot.filesIn(folder).includes(path));
}

export const listResourceEntries = (kustomization: Value): Value[] =>
  ['resources', 'bases'].flatMap((field) => itemsAt(kustomization, field));

export interface KustomizationGraph {
  /** The folders of the kustomizations that include this file or folder, directly or not, and that nothing includes. */
  findTopFolders(path: string): string[];
  isPatch(file: string): boolean;
}

const listKustomizationFiles = memoizeWeak((store: FileStore): string[] =>
  [...store.files.keys()].filter((path) => isKustomizationFile(path) && !isInToolCache(path)),
);

export const readKustomizationGraph = memoizeWeak((snapshot: Snapshot): KustomizationGraph => {
  const files = new UnitFiles(snapshot);
  const includers = new Map<string, string[]>();
  const patches = new Set<string>();
  for (const file of listKustomizationFiles(snapshot.store)) {
    const folder = posix.dirname(file);
    const kustomization = files.readYaml(file);
    const resolve = (entries: readonly Value[]): string[] =>
      entries
        .flatMap((entry) => textOf(entry) ?? textAt(entry, 'path') ?? [])
        .map((path) => snapshot.resolve(`${folder}/${path}`))
        .filter((path) => typeof path === 'string');
    for (const path of resolve([...listResourceEntries(kustomization), ...itemsAt(kustomization, 'components')])) {
      getOrCreate(includers, path, (): string[] => []).push(folder);
    }
    for (const path of resolve(
      ['patches', 'patchesStrategicMerge'].flatMap((field) => itemsAt(kustomization, field)),
    )) {
      patches.add(path);
    }
  }
  return {
    findTopFolders(path) {
      const above = new Set(includers.get(path));
      for (const folder of above) for (const next of includers.get(folder) ?? []) above.add(next);
      return [...above].filter((folder) => !includers.has(folder)).toSorted(compareText);
    },
    isPatch: (file) => patches.has(file),
  };
});
