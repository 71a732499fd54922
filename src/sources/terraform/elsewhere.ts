// What the repository may declare outside a root: in another root, or in YAML that a pipeline or a person applies.
import { posix } from 'node:path';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { isConfigurationFile } from '../../terraform/source/paths.ts';
import type { Configuration } from '../../terraform/types.ts';
import { normaliseName } from '../../text/similar.ts';
import { memoize, memoizeWeak } from '../../util/memoize.ts';

const MAY_DECLARE = /\.(?:tf|tofu|hcl|sh|ya?ml|tpl|tftpl|gotmpl)$|(?:^|\/)Makefile$/;
/** In a larger repository, anything may be declared elsewhere. */
const MAX_FILES = 5000;

/** Undefined for a file that cannot be read. */
const readNormalised = memoizeWeak((snapshot: Snapshot) =>
  memoize((path: string) => {
    const file = snapshot.readText(path);
    return 'text' in file ? normaliseName(file.text) : undefined;
  }),
);

/** The search ignores case, `-` and `_`, so that `StorageClass` also finds `kubernetes_storage_class_v1`. */
export function isWrittenElsewhere(
  words: readonly string[],
  configuration: Configuration,
  snapshot: Snapshot,
): boolean {
  const isOwn = (path: string): boolean =>
    isConfigurationFile(path)
      ? configuration.foldersReached().has(posix.dirname(path))
      : configuration.filesReached().has(path);
  const others = snapshot.paths().filter((path) => MAY_DECLARE.test(path) && !isOwn(path));
  if (others.length > MAX_FILES) return true;
  // Reading them all first lets a store that downloads its files get them in one batch.
  const texts = others.map(readNormalised(snapshot));
  return texts.some((text) => words.every((word) => text?.includes(normaliseName(word)) ?? true));
}
