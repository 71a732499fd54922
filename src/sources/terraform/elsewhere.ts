// What the repository may declare outside a root: in another root, or in YAML that a pipeline or a person applies.
import type { Snapshot, TextFile } from '../../snapshot/snapshot.ts';
import { isConfigurationFile } from '../../terraform/source/paths.ts';
import type { Configuration } from '../../terraform/types.ts';
import { normaliseName } from '../../text/similar.ts';
import { getOrCreate, memoize, memoizeWeak } from '../../util/memoize.ts';

const MAY_DECLARE = /\.(?:tf|tofu|hcl|sh|ya?ml|tpl|tftpl|gotmpl)$|(?:^|\/)Makefile$/;
export const YAML_OR_SCRIPT = /\.(?:sh|ya?ml|gotmpl)$|(?:^|\/)Makefile$/;
/** In a larger repository, anything may be declared elsewhere. */
const MAX_FILES = 5000;

const listCandidates = memoizeWeak(
  (snapshot: Snapshot) => new Set(snapshot.paths().filter((path) => MAY_DECLARE.test(path))),
);

/** Edited copies of a snapshot give the same object for a file that is not edited, so they share these answers. */
const createWordTest = memoizeWeak(({ text }: TextFile) => {
  const normalised = normaliseName(text);
  return memoize((word: string) => normalised.includes(word));
});

/** Every root asks for the same few words. A file that cannot be read may hold them. */
const searchesIn = memoizeWeak((_snapshot: Snapshot) => new Map<string, readonly string[]>());

function findFilesWith(words: readonly string[], snapshot: Snapshot): readonly string[] {
  return getOrCreate(searchesIn(snapshot), JSON.stringify(words), () =>
    [...listCandidates(snapshot)].filter((path) => {
      const file = snapshot.readText(path);
      return 'failure' in file || words.every(createWordTest(file));
    }),
  );
}

function listOwnFiles(configuration: Configuration, snapshot: Snapshot): Set<string> {
  const inModules = [...configuration.foldersReached()].flatMap((folder) => snapshot.filesIn(folder));
  const others = [...configuration.filesReached()].filter((path) => !isConfigurationFile(path));
  return new Set([...inModules.filter(isConfigurationFile), ...others]);
}

/** The search ignores case, `-` and `_`, so that `StorageClass` also finds `kubernetes_storage_class_v1`. */
export function isWrittenElsewhere(
  words: readonly string[],
  configuration: Configuration,
  snapshot: Snapshot,
  fileName = MAY_DECLARE,
): boolean {
  const candidates = listCandidates(snapshot);
  const own = listOwnFiles(configuration, snapshot);
  if (candidates.size - [...own].filter((path) => candidates.has(path)).length > MAX_FILES) return true;
  return findFilesWith(words.map(normaliseName), snapshot).some((path) => !own.has(path) && fileName.test(path));
}
