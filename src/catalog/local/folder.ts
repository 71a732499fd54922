import { posix } from 'node:path';
import type { ChartFiles } from '../../helm/chart/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { indexSubfolders } from '../../snapshot/subfolders.ts';
import { code } from '../../text/prose.ts';
import { parseHelmIgnore } from './helmignore.ts';

const MAX_ENTRIES = 5000;
const MAX_BYTES = 50 * 1024 * 1024;
/** Helm does not render these, so one that cannot be read hides nothing. */
const NEVER_RENDERED = /^(crds\/|[^/]*\.md$)/;

export interface ChartContents {
  /** The repository's files that were looked at. */
  readonly paths: readonly string[];
  readonly files: ChartFiles;
  /** The folder's values.yaml. */
  readonly valuesFile?: string;
  readonly problem?: string;
  /** Some of it is not loaded yet. */
  readonly pending?: boolean;
}

/** Reads a chart's folder as Helm does: through symlinks, and without what .helmignore names. */
export function readChartFolder(snapshot: Snapshot, root: string): ChartContents {
  const ignoreFile = snapshot.readText(posix.join(root, '.helmignore'));
  const ignores = parseHelmIgnore('text' in ignoreFile ? ignoreFile.text : '');
  const subfolders = indexSubfolders(snapshot.storeAt(root));
  const entriesIn = (folder: string): string[] => [...snapshot.filesIn(folder), ...(subfolders.get(folder) ?? [])];

  const paths = new Set('path' in ignoreFile ? [ignoreFile.path] : []);
  const files = new Map<string, Uint8Array>();
  let pending = 'failure' in ignoreFile && ignoreFile.failure === 'pending';
  let problem: string | undefined;
  let size = 0;
  const queue = entriesIn(root).map((path) => ({ path, name: posix.basename(path) }));
  for (const { path, name } of queue) {
    if (queue.length > MAX_ENTRIES || size > MAX_BYTES) {
      return { paths: [...paths], files, problem: `it holds more than ${MAX_ENTRIES} files or 50 MiB` };
    }
    const real = snapshot.resolve(path);
    const children = typeof real === 'string' ? entriesIn(real) : [];
    if (ignores(name, children.length > 0)) continue;
    for (const child of children) queue.push({ path: child, name: `${name}/${posix.basename(child)}` });
    if (children.length > 0) continue;

    paths.add(path).add(typeof real === 'string' ? real : path);
    const bytes = snapshot.readBytes(path);
    if (!('failure' in bytes)) {
      files.set(name, bytes);
      size += bytes.length;
    } else if (bytes.failure === 'pending') {
      pending = true;
    } else if (!NEVER_RENDERED.test(name)) {
      problem ??= `${code(path)} ${bytes.reason}`;
    }
  }
  const valuesFile = files.has('values.yaml') ? posix.join(root, 'values.yaml') : undefined;
  return { paths: [...paths], files, valuesFile, problem, pending };
}
