import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { stringify } from 'yaml';
import type { Catalog, ChartRequest } from '../../src/catalog/types.ts';
import { Snapshot } from '../../src/snapshot/snapshot.ts';
import { createMemoryStore } from '../../src/snapshot/store.ts';

type Files = Record<string, string | Uint8Array>;

/** A chart whose one template reads these values. */
export const chartReading = (name: string, version: string, ...keys: string[]): Files => ({
  'Chart.yaml': `apiVersion: v2\nname: ${name}\nversion: ${version}\nappVersion: "9.${version}"\n`,
  'templates/config.yaml': keys.map((key) => `# {{ .Values.${key} }}\n`).join(''),
});

export const under = (folder: string, files: Files): Files =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

export function packaged(files: Files): Buffer {
  const blocks = Object.entries(under('chart', files)).flatMap(([path, content]) => {
    const body = Buffer.from(content);
    const header = Buffer.alloc(512);
    new Header({ path, size: body.length, type: 'File', mode: 0o644, mtime: new Date(0) }).encode(header);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]), { level: 1 });
}

export type Route = string | Uint8Array | ((response: ServerResponse, request: IncomingMessage) => void);

/** Serves `routes` by path on loopback, and 404 for the rest. */
export async function serve(routes: Record<string, Route> = {}) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const route = routes[request.url?.split('?')[0] ?? ''];
    if (typeof route === 'function') route(response, request);
    else response.writeHead(route === undefined ? 404 : 200).end(route);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { server, host, url: `http://${host}`, routes, requests, close };
}

/** The routes of a Helm repository that holds one chart, given as its files by version. */
export function helmRepository(name: string, versions: Record<string, Files>): Record<string, Route> {
  const entries = Object.keys(versions).map((version) => ({
    name,
    version,
    appVersion: `9.${version}`,
    created: '2024-03-05T10:00:00Z',
    urls: [`${name}-${version}.tgz`],
  }));
  const packages = Object.entries(versions).map(([version, files]) => [`/${name}-${version}.tgz`, packaged(files)]);
  return {
    '/index.yaml': stringify({ apiVersion: 'v1', entries: { [name]: entries } }, { indentSeq: false }),
    ...Object.fromEntries(packages),
  };
}

export const NO_FILES = { snapshot: Snapshot.of(createMemoryStore({})), folder: '.' };

/** Resolves as a scan does: again and again, until nothing is pending. */
export async function resolveFully(catalog: Catalog, given: Partial<ChartRequest> & { chart: string }) {
  const request = { ...NO_FILES, ...given };
  for (;;) {
    const resolution = catalog.resolve(request);
    if (!(await request.snapshot.loadPending()) && !(await catalog.loadPending())) return resolution;
  }
}
