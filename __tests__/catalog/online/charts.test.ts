import { connect } from 'node:net';
import { afterEach, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { openCatalog } from '../../../src/catalog/catalog.ts';
import { HttpClient } from '../../../src/catalog/online/http.ts';
import { chartReading, helmRepository, NO_FILES, packaged, resolveFully, serve } from '../../support/charts.ts';
import { digestOf, ociRegistry } from '../../support/registry.ts';

const VERSIONS = {
  '1.0.0': chartReading('app', '1.0.0', 'old'),
  '1.1.0': chartReading('app', '1.1.0', 'new'),
  '2.0.0-rc.1': chartReading('app', '2.0.0-rc.1', 'next'),
};
const redirect = (location) => (response) => response.writeHead(302, { location }).end();

// Every address in these tests is one of these two servers. `other` is on loopback too, and is not allowed.
let repository;
let other;
let environment;
beforeEach(async () => {
  environment = jest.replaceProperty(process, 'env', { GITHUB_TOKEN: 'secret' });
  repository = await serve({ ...helmRepository('app', VERSIONS), ...ociRegistry('charts/app', VERSIONS) });
  other = await serve(helmRepository('app', VERSIONS));
});
afterEach(async () => {
  environment.restore();
  await Promise.all([repository.close(), other.close()]);
});

const online = (options = {}) =>
  openCatalog({ online: true, allowedRepositories: [repository.url, `oci://${repository.host}`], ...options });
const resolve = (request = {}, catalog = online()) =>
  resolveFully(catalog, { repository: repository.url, chart: 'app', version: '1.0.0', ...request });
const fromRegistry = (version) => resolve({ repository: `oci://${repository.host}/charts`, version });
const readBy = ({ chart }) => ['old', 'new', 'next'].filter((key) => !chart.releases[0].knowledge().hasNoEffect([key]));

describe.each([
  ['a Helm repository', (version) => resolve({ version })],
  ['an OCI registry', fromRegistry],
])('%s', (_, get) => {
  test.each([
    ['1.0.0', 'exact', 'old'],
    ['2.0.0-rc.1', 'exact', 'next'],
    ['1.x', 'range', 'new'],
    [undefined, 'unpinned', 'new'],
  ])('gives version %s', async (version, kind, key) => {
    const resolution = await get(version);
    expect(resolution).toMatchObject({ source: 'online', version: { kind } });
    expect(readBy(resolution)).toEqual([key]);
  });

  test('leaves a version that it lacks unchecked', async () => {
    expect(await get('3.0.0')).toMatchObject({
      source: 'none',
      unchecked: expect.stringMatching(/no such version|404/),
    });
  });
});

test('gets a package by its URL', async () => {
  expect(readBy(await resolve({ repository: undefined, chart: `${repository.url}/app-1.1.0.tgz` }))).toEqual(['new']);
});

test('adds a version to a chart of the catalog, from an allowed mirror', async () => {
  const name = 'aws-load-balancer-controller';
  Object.assign(repository.routes, helmRepository(name, { '99.0.0': chartReading(name, '99.0.0', 'new') }));
  const catalog = online({ mirrors: { [repository.url]: 'https://aws.github.io/eks-charts' } });
  expect(await resolve({ chart: name, version: '1.5.5' }, catalog)).toMatchObject({ source: 'catalog' });
  expect(repository.requests).toEqual([]);
  const { chart, version, unchecked } = await resolve({ chart: name, version: '99.0.0' }, catalog);
  expect(chart.releases).toEqual([...catalog.chartNamed(name).releases, version.releases[0]]);
  expect(unchecked).toBeUndefined();
});

test('reads an index once for a batch, and sends no credentials', async () => {
  const catalog = online();
  const request = { ...NO_FILES, repository: `http://me:secret@${repository.host}`, chart: 'app' };
  for (const version of ['1.0.0', '1.1.0', '1.0.0']) catalog.resolve({ ...request, version });
  expect([await catalog.loadPending(), await catalog.loadPending()]).toEqual([true, false]);
  expect(repository.requests.map(({ url }) => url).toSorted()).toEqual([
    '/app-1.0.0.tgz',
    '/app-1.1.0.tgz',
    '/index.yaml',
  ]);
  expect(repository.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
});

test.each([
  ['without `online`', () => resolve({}, online({ online: false }))],
  ['that is not allowed', () => resolve({}, online({ allowedRepositories: [other.url] }))],
  [
    'beside the allowed one',
    () => resolve({ repository: `${repository.url}/ab` }, online({ allowedRepositories: [`${repository.url}/a`] })),
  ],
  [
    'above the allowed one',
    () =>
      resolve({ repository: `${repository.url}/a/%2e%2E` }, online({ allowedRepositories: [`${repository.url}/a`] })),
  ],
  ['for a version that is unknown', () => resolve({ version: null })],
])('contacts no repository %s', async (_, get) => {
  expect(await get()).toMatchObject({ source: 'none', unchecked: expect.any(String) });
  expect(repository.requests).toEqual([]);
});

test.each([
  ['a redirect', () => ({ '/index.yaml': redirect(`${other.url}/index.yaml`) })],
  ['a redirect by name', () => ({ '/index.yaml': redirect(other.url.replace('127.0.0.1', 'localhost')) })],
  ['a redirect by number', () => ({ '/index.yaml': redirect(other.url.replace('127.0.0.1', '2130706433')) })],
  ['an index', () => ({ '/index.yaml': `entries: {app: [{version: 1.0.0, urls: ["${other.url}/app-1.0.0.tgz"]}]}` })],
])('%s cannot lead to a private address', async (_, routes) => {
  Object.assign(repository.routes, routes());
  expect((await resolve()).unchecked).toContain('is a private address');
  expect(other.requests).toEqual([]);
});

test("a registry's realm cannot lead to a private address", async () => {
  repository.routes['/v2/charts/app/manifests/1.0.0'] = (response) =>
    response.writeHead(401, { 'www-authenticate': `Bearer realm="${other.url}/token"` }).end();
  expect((await fromRegistry('1.0.0')).unchecked).toContain('is a private address');
  expect(other.requests).toEqual([]);
});

test("a registry's token does not follow a redirect, and a package must match its digest", async () => {
  repository.routes[`/v2/charts/app/blobs/${digestOf(packaged(VERSIONS['1.0.0']))}`] = redirect(
    `${other.url}/app-1.1.0.tgz`,
  );
  const address = `oci://${repository.host}/charts`;
  const { unchecked } = await resolve({ repository: address }, online({ allowedRepositories: [address, other.url] }));
  expect(unchecked).toContain('does not match its digest');
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each([
  [{ '/index.yaml': undefined }, 'answered 404'],
  [{ '/index.yaml': '<html></html>' }, 'not that of a Helm repository'],
  [{ '/index.yaml': 'entries: {}' }, 'no such chart'],
  [{ '/index.yaml': redirect('/index.yaml') }, 'redirects too often'],
  [{ '/index.yaml': redirect('file:///index.yaml') }, 'not HTTPS'],
  [{ '/index.yaml': (response) => response.destroy() }, 'other side closed'],
  [{ '/app-1.0.0.tgz': 'text' }, 'not a gzipped archive'],
  [{ '/app-1.0.0.tgz': (response) => response.end(Buffer.alloc(21 * 1024 * 1024)) }, 'larger than 20 MiB'],
])('failure %# gives its reason', async (routes, reason) => {
  Object.assign(repository.routes, routes);
  expect(await resolve()).toMatchObject({ source: 'none', unchecked: expect.stringContaining(reason) });
});

test('a download that stalls ends at the deadline', async () => {
  const deadline = new AbortController();
  repository.routes['/slow'] = (response) => response.write('x', () => deadline.abort());
  const http = new HttpClient({ trusted: [repository.url], deadline: deadline.signal });
  await expect(http.get(`${repository.url}/slow`, { maxBytes: 10 })).rejects.toThrow('took too long');
  await http.close();
});

test('goes through the proxy that the environment names', async () => {
  const tunnels = [];
  other.server.on('connect', (request, socket) => {
    tunnels.push(request.url);
    const upstream = connect(repository.server.address().port, '127.0.0.1', () =>
      socket.write('HTTP/1.1 200 OK\r\n\r\n'),
    );
    socket
      .on('error', () => upstream.destroy())
      .pipe(upstream)
      .on('error', () => socket.destroy())
      .pipe(socket);
  });
  process.env.HTTP_PROXY = other.url;
  expect(readBy(await resolve())).toEqual(['old']);
  expect(new Set(tunnels)).toEqual(new Set([repository.host]));
});
