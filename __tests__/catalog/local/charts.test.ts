import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { openCatalog } from '../../../src/catalog/catalog.ts';
import { Snapshot } from '../../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../../src/snapshot/store.ts';
import { chartReading, packaged, resolveFully, under } from '../../support/charts.ts';

const APP = chartReading('app', '1.0.0', 'replicas');
const snapshotOf = (files) => Snapshot.of(createMemoryStore(files));
const resolve = (files, request) => resolveFully(openCatalog(), { snapshot: snapshotOf(files), ...request });
const ignored = ({ version }, ...keys) => keys.filter((key) => version.releases[0].knowledge().hasNoEffect([key]));

test.each([
  ['a folder', under('charts/app', APP), { chart: './charts/app/' }],
  ['a path from the module', under('charts/app', APP), { chart: '../charts/app', folder: 'prod', version: '7.7.7' }],
  ['a folder as the repository', under('charts/app', APP), { repository: './charts', chart: 'app' }],
  ['the root', APP, { chart: '.' }],
  ['a symlink', { ...under('real', APP), app: { link: 'real' } }, { chart: 'app' }],
  ['a package', { 'app-1.0.0.tgz': packaged(APP) }, { chart: './app-1.0.0.tgz' }],
])('analyses a chart given as %s', async (_, files, request) => {
  const resolution = await resolve(files, request);
  expect(resolution).toMatchObject({ name: 'app', source: 'local', version: { kind: 'exact' } });
  expect(ignored(resolution, 'replicas', 'replica')).toEqual(['replica']);
});

test.each([
  ['*.bak\r\n', 'templates/old.bak', true],
  ['\uFEFFdrafts/\n', 'templates/drafts/x.yaml', true],
  ['/templates/x.yaml', 'templates/x.yaml', true],
  ['', 'templates/.x.yaml.swp', true],
  ['x.yaml/', 'templates/x.yaml', false],
  ['/x.yaml', 'templates/x.yaml', false],
  ['# x.yaml', 'templates/x.yaml', false],
  ['(x|y).yaml', 'templates/x.yaml', false],
  ['*.yaml\n!x.yaml', 'templates/x.yaml', false],
])('.helmignore %j and %s: left out is %s', async (rules, path, leftOut) => {
  const files = under('app', { ...APP, '.helmignore': rules, [path]: '{{ .Values.extra }}' });
  const resolution = await resolve(files, { chart: 'app' });
  expect(ignored(resolution, 'extra')).toEqual(leftOut ? ['extra'] : []);
  expect(resolution.files.includes(`app/${path}`)).toBe(!leftOut);
});

test('follows a helper of a packaged library chart', async () => {
  const library = {
    'Chart.yaml': 'apiVersion: v2\nname: common\nversion: 1.0.0\ntype: library\n',
    'templates/_name.tpl': '{{ define "common.name" }}{{ .Values.nameOverride }}{{ end }}',
  };
  const chart = {
    ...APP,
    'templates/a.yaml': '{{ include "common.name" . }}',
    'charts/common-1.0.0.tgz': packaged(library),
  };
  for (const files of [under('app', chart), { app: packaged(chart) }]) {
    expect(ignored(await resolve(files, { chart: 'app' }), 'nameOverride', 'other')).toEqual(['other']);
  }
});

test('loads the files of a store that has none at hand', async () => {
  const full = createMemoryStore(under('app', { ...APP, '.helmignore': '*.bak' }));
  const loaded = new Set();
  const store = {
    files: full.files,
    bytes: (path) => (loaded.has(path) ? full.bytes(path) : undefined),
    load: async (paths) => paths.forEach((path) => loaded.add(path)),
  };
  const resolution = await resolveFully(openCatalog(), { chart: 'app', snapshot: Snapshot.of(store) });
  expect(resolution.files).toEqual(['app/.helmignore', 'app/Chart.yaml', 'app/templates/config.yaml']);
  expect(ignored(resolution, 'replicas', 'replica')).toEqual(['replica']);
});

test('analyses again only when the files of the chart change', async () => {
  const catalog = openCatalog();
  const releaseIn = async (files) =>
    (await resolveFully(catalog, { chart: 'app', snapshot: snapshotOf(files) })).chart.releases[0];
  const first = await releaseIn(under('app', APP));
  expect(await releaseIn({ ...under('app', APP), 'main.tf': '' })).toBe(first);
  expect(
    (await releaseIn(under('app', chartReading('app', '1.0.0', 'size')))).knowledge().hasNoEffect(['replicas']),
  ).toBe(true);
});

test.each([
  ['text', () => ({ app: 'hello' }), 'not a gzipped archive'],
  ['no tar', () => ({ app: gzipSync('hello') }), 'not a tar archive'],
  ['gzip twice', () => ({ app: gzipSync(packaged(APP)) }), 'not a tar archive'],
  ['a bomb', () => ({ app: Buffer.concat(Array(101).fill(gzipSync(Buffer.alloc(1024 * 1024)))) }), 'more than 100 MiB'],
  ['no Chart.yaml', () => ({ app: packaged({ 'values.yaml': '' }) }), 'Chart.yaml'],
  ['a link out', () => ({ ...under('app', APP), 'app/templates/x': { link: '../../..' } }), 'outside the repository'],
  ['a link to itself', () => ({ ...under('app', APP), 'app/templates/x': { link: '.' } }), 'more than 5000 files'],
])('says why it cannot check %s', async (_, files, reason) => {
  const resolution = await resolve(files(), { chart: 'app' });
  expect(resolution).toMatchObject({ source: 'local', unchecked: expect.stringContaining(reason) });
  expect(resolution.chart).toBeUndefined();
});

test.each(['../app', '/app', './missing'])('reads nothing for %s', async (chart) => {
  expect(await resolve(under('app', APP), { chart })).toMatchObject({ source: 'none', unchecked: expect.any(String) });
});
