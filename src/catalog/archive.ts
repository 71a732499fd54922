import { gunzipSync } from 'node:zlib';
import { Parser } from 'tar';
import type { ChartFiles } from '../helm/chart/types.ts';
import { isRecord } from '../value/plain.ts';

/** Helm's own limit on a chart, unpacked. */
const MAX_UNPACKED_BYTES = 100 * 1024 * 1024;
const MAX_FILES = 20_000;
const PACKAGED_SUBCHART = /^(charts\/[^/_.][^/]*)\.tgz$/;

function gunzip(bytes: Uint8Array, limit: number): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: Math.max(limit, 1) });
  } catch (error) {
    const tooLarge = isRecord(error) && error.code === 'ERR_BUFFER_TOO_LARGE';
    throw new Error(tooLarge ? 'it unpacks to more than 100 MiB' : 'it is not a gzipped archive', { cause: error });
  }
}

/** The files of a chart package, in memory. Throws when it is no such thing, or too large. */
export function unpackChart(bytes: Uint8Array): ChartFiles {
  const archive = gunzip(bytes, MAX_UNPACKED_BYTES);
  return unpackSubcharts(untar(archive), MAX_UNPACKED_BYTES - archive.length);
}

/** Puts the files of each package in charts/ in its place, all within one limit. */
export function unpackSubcharts(chart: ChartFiles, allowance = MAX_UNPACKED_BYTES): ChartFiles {
  const files = new Map(chart);
  let left = allowance;
  for (const [path, bytes] of chart) {
    const folder = PACKAGED_SUBCHART.exec(path)?.[1];
    if (folder === undefined) continue;
    const archive = gunzip(bytes, left);
    left -= archive.length;
    files.delete(path);
    for (const [inner, content] of untar(archive)) files.set(`${folder}/${inner}`, content);
  }
  return files;
}

export interface ArchiveContents {
  readonly files: Map<string, Uint8Array>;
  /** The target of each symlink. */
  readonly links: Map<string, string>;
}

/** Any .tar.gz archive, in memory and within the limits for a chart, without the first folders of each path. */
export const unpackArchive = (bytes: Uint8Array, foldersToDrop: number): ArchiveContents =>
  readEntries(gunzip(bytes, MAX_UNPACKED_BYTES), foldersToDrop);

/** Helm drops the first folder, whatever its name. */
const untar = (archive: Buffer): ChartFiles => readEntries(archive, 1).files;

function readEntries(archive: Buffer, foldersToDrop: number): ArchiveContents {
  // The parser would decompress a second layer by itself, without a limit.
  if (archive.toString('latin1', 257, 262) !== 'ustar' || !/^[\w.]/.test(archive.toString('latin1', 0, 1))) {
    throw new Error('it is not a tar archive');
  }
  const files = new Map<string, Uint8Array>();
  const links = new Map<string, string>();
  let damage: Error | undefined;
  let entries = 0;
  const parser = new Parser({
    strict: true,
    filter: () => ++entries <= MAX_FILES,
    onReadEntry(entry) {
      const chunks: Buffer[] = [];
      const path = entry.path.replaceAll('\\', '/').split('/').slice(foldersToDrop).join('/').replace(/^\.\//, '');
      entry.on('data', (chunk) => chunks.push(chunk));
      entry.on('end', () => {
        if (entry.type === 'File') files.set(path, Buffer.concat(chunks));
        if (entry.type === 'SymbolicLink') links.set(path, entry.linkpath ?? '');
      });
    },
  });
  parser.on('error', (error: Error) => (damage ??= error));
  parser.end(archive);
  if (damage) throw new Error('it is a damaged archive', { cause: damage });
  if (entries > MAX_FILES) throw new Error(`it holds more than ${MAX_FILES} files`);
  return { files, links };
}
