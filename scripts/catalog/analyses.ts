import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { analyseChart } from '../../src/helm/chart/analyse.ts';
import type { ChartFiles } from '../../src/helm/chart/types.ts';
import { packagePath } from '../../src/product.ts';
import { compareText } from '../../src/util/group.ts';
import { memoizeWeak } from '../../src/util/memoize.ts';

/** Each fact as JSON, or why the chart could not be analysed. */
export type Analysis = { readonly facts: readonly string[] } | { readonly error: string };

export type Analyser = (files: ChartFiles, options: { output: boolean }) => Analysis;

const NOT_READ_BY_HELM = /^(ci\/|tests\/|unittests\/|Chart\.lock$|[^/]*\.(md|gotmpl)$)/;
/** The parts of Chart.yaml that change with every release and say nothing about values. */
const RELEASE_FIELDS = /^annotations:\n( .*\n|\n)*|^(version|appVersion):.*\n/gm;

const hashOf = (content: string | Uint8Array): string => createHash('sha1').update(content).digest('hex');

/** Of the code that the analyser is made of, whatever its comments and layout. */
function analyserHash(): string {
  const { outputFiles } = buildSync({
    entryPoints: [packagePath('src/helm/chart/analyse.ts')],
    bundle: true,
    platform: 'node',
    minifyWhitespace: true,
    write: false,
  });
  return hashOf(outputFiles.map(({ text }) => text).join());
}

/** Analyses charts, keeping the results on disk by the analyser's code and the chart's files. */
export function cachedAnalyser(cache: string): Analyser {
  const folder = join(cache, 'analyses', analyserHash());
  // What another analyser found is of no more use.
  if (!existsSync(folder)) rmSync(dirname(folder), { recursive: true, force: true });
  const hashOfBytes = memoizeWeak<Uint8Array, string>(hashOf);

  function hashOfFile(path: string, bytes: Uint8Array): string {
    if (path === 'Chart.yaml') return hashOf(Buffer.from(bytes).toString().replace(RELEASE_FIELDS, ''));
    return hashOfBytes(bytes);
  }

  return (files, options) => {
    const read = [...files].filter(([path]) => !NOT_READ_BY_HELM.test(path));
    const lines = read.map(([path, bytes]) => `${path} ${hashOfFile(path, bytes)}`);
    const file = join(folder, `${hashOf(JSON.stringify([options, lines.toSorted(compareText)]))}.json.gz`);
    if (existsSync(file)) return JSON.parse(gunzipSync(readFileSync(file)).toString());

    const result = analyseChart(files, { ...options, manifests: 'compact' });
    const analysis = 'error' in result ? result : { facts: result.facts.map((fact) => JSON.stringify(fact)) };
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, gzipSync(JSON.stringify(analysis), { level: 1 }));
    return analysis;
  };
}
