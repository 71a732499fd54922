// Finds the YAML files that may declare a tool's objects by their text, so that all other YAML is never parsed.
import { posix } from 'node:path';
import { isInToolCache } from '../../snapshot/listing.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { FileStore } from '../../snapshot/store.ts';
import { compareText } from '../../util/group.ts';
import { memoizeWeak } from '../../util/memoize.ts';

/** The Action downloads 200 files in a request, so this limit costs it 30 requests when there is no checkout. */
const MAX_FILES = 6000;
/** Larger files are bundles of CRDs or generated data. They are still read when a kustomization names them. */
export const MAX_SEARCHED_BYTES = 256 * 1024;
const LIKELY_PATH = /argo|flux|gitops|helm|release|app|addon|cluster|kustomization/i;

export const isYamlFile = (path: string): boolean => /\.ya?ml$/.test(path);

/** Whether the file is below the `templates` folder of a Helm chart, where it is a template even if it parses. */
function isChartTemplate(path: string, { files }: FileStore): boolean {
  return [...path.matchAll(/(?<=^|\/)templates\//g)].some(({ index }) =>
    files.has(posix.join(path.slice(0, index), 'Chart.yaml')),
  );
}

const listCandidates = memoizeWeak((store: FileStore): string[] =>
  [...store.files.keys()]
    .filter((path) => isYamlFile(path) && !isInToolCache(path) && !/(?:^|\/)(?:\.github|node_modules)\//.test(path))
    .filter((path) => !isChartTemplate(path, store))
    .toSorted((a, b) => Number(LIKELY_PATH.test(b)) - Number(LIKELY_PATH.test(a)) || compareText(a, b))
    .slice(0, MAX_FILES)
    .filter((path) => {
      const file = store.files.get(path);
      return !file?.symlink && (file?.size ?? 0) <= MAX_SEARCHED_BYTES;
    }),
);

/**
 * Makes a search for the YAML files whose text matches. Define it once, at module level: it remembers its answers, so
 * that the trial of a fix tests only the edited files again.
 */
export function createFileSearch(marker: RegExp): (snapshot: Snapshot) => string[] {
  const progress = memoizeWeak((store: FileStore) => ({
    untested: new Set(listCandidates(store)),
    matching: new Set<string>(),
  }));
  return (snapshot) => {
    const { untested, matching } = progress(snapshot.store);
    for (const path of untested) {
      if (snapshot.edited.has(path)) continue;
      const file = snapshot.readText(path);
      if ('failure' in file && file.failure === 'pending') continue;
      untested.delete(path);
      if ('text' in file && marker.test(file.text)) matching.add(path);
    }
    const found = new Set(matching);
    for (const [path, text] of snapshot.edited) {
      const isCandidate = matching.has(path) || (isYamlFile(path) && !isChartTemplate(path, snapshot.store));
      if (isCandidate && marker.test(text)) found.add(path);
      else found.delete(path);
    }
    return [...found].toSorted(compareText);
  };
}
