// Each helmfile that no other includes is a unit in each of its environments.
import { posix } from 'node:path';
import { isInToolCache } from '../../snapshot/listing.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { FileStore } from '../../snapshot/store.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import { UnitFiles } from '../gitops/files.ts';
import { createFileSearch } from '../gitops/search.ts';
import type { Source, SourceOptions, Unit } from '../source.ts';
import { createHelmfileModel } from './model.ts';
import { Helmfile } from './state.ts';

const MAX_HELMFILES = 500;
const MAX_ENVIRONMENTS = 30;
const STATE_KEY = /^\uFEFF?(?:releases|helmfiles|bases) *:/m;
const HELMFILE_PATH = /(?:^|\/)(?:[^/]*helmfile[^/]*|helmfile\.d\/[^/]+)\.(?:ya?ml|gotmpl)$/;
const findReleaseLists = createFileSearch(/^\uFEFF?releases *:/m);

const listByName = memoizeWeak(({ files }: FileStore): string[] =>
  [...files.keys()].filter((path) => HELMFILE_PATH.test(path) && !isInToolCache(path) && !path.includes('.github/')),
);

/** Other tools have a `releases` key too, so a file under another name must also list repositories and charts. */
function findHelmfiles(snapshot: Snapshot): string[] {
  const files = new UnitFiles(snapshot);
  const has = (path: string, ...keys: RegExp[]): boolean =>
    keys.every((key) => key.test(textOf(files.readText(path)) ?? ''));
  const named = listByName(snapshot.store)
    .slice(0, MAX_HELMFILES)
    .filter((path) => has(path, STATE_KEY));
  const others = findReleaseLists(snapshot).filter((path) =>
    has(path, /^\uFEFF?(?:repositories|bases) *:/m, /^[ -]+chart *:/m),
  );
  return [...new Set([...named, ...others])].slice(0, MAX_HELMFILES);
}

/** The default environment counts only if it is declared or is the only one. */
function loadEnvironments(file: string, snapshot: Snapshot): Helmfile[] {
  const load = (name: string): Helmfile => new Helmfile(file, name, new UnitFiles(snapshot));
  const first = load('default');
  const names = [...first.environments];
  const loaded = names.slice(0, MAX_ENVIRONMENTS).map((name) => (name === 'default' ? first : load(name)));
  if (names.length > MAX_ENVIRONMENTS) {
    const reason = `a helmfile is read in up to ${MAX_ENVIRONMENTS} environments`;
    loaded[0]?.unread.push({ span: { file, start: 0, end: 0 }, what: 'part of a helmfile', reason });
  }
  return loaded.length > 0 ? loaded : [first];
}

function createUnit(file: string, helmfile: Helmfile, { catalog, forceAllBranches }: SourceOptions): Unit {
  const { files, environment, stateFiles, unread } = helmfile;
  const isUsualName = /^helmfile\.ya?ml(?:\.gotmpl)?$/.test(posix.basename(file));
  return {
    folder: posix.dirname(file),
    varFiles: environment === 'default' ? (isUsualName ? [] : [file]) : [`${file}#${environment}`],
    model: () => createHelmfileModel(helmfile, catalog, forceAllBranches),
    filesReached: () => files.filesReached,
    foldersReached: () => files.foldersReached,
    // A part that cannot be read may name any file, so it must keep blocking the fixes to those.
    understands: (path) => stateFiles.has(path) && !unread.some(({ span }) => span.file === path),
    unread: () => unread,
  };
}

export const helmfile: Source = {
  name: 'helmfile',
  read(snapshot, options) {
    if (options.onlyTerraformUnits) return { units: [] };
    let tops: { file: string; loaded: Helmfile[] }[] = [];
    const includes = (loaded: readonly Helmfile[], file: string): boolean =>
      loaded.some(({ stateFiles }) => stateFiles.has(file));
    for (const file of findHelmfiles(snapshot).toSorted((a, b) => a.length - b.length)) {
      if (tops.some(({ loaded }) => includes(loaded, file))) continue;
      const loaded = loadEnvironments(file, snapshot);
      tops = [...tops.filter((top) => !includes(loaded, top.file)), { file, loaded }];
    }
    return {
      units: tops.flatMap(({ file, loaded }) => loaded.map((each) => createUnit(file, each, options))),
      secrets: () => tops.flatMap(({ loaded }) => loaded.flatMap(({ files }) => files.secrets)),
    };
  },
};
