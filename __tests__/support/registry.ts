import { createHash } from 'node:crypto';
import { packaged, type Route } from './charts.ts';

export const digestOf = (bytes: Uint8Array) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;

/** The routes of an OCI registry that wants an anonymous token, and lists one tag a page. */
export function ociRegistry(path: string, tags: Record<string, Parameters<typeof packaged>[0]>): Record<string, Route> {
  const guarded =
    (route: Route): Route =>
    (response, request) => {
      if (request.headers.authorization !== 'Bearer anyone') {
        const challenge = `Bearer realm="http://${request.headers.host}/token",service="test"`;
        response.writeHead(401, { 'www-authenticate': challenge }).end();
      } else if (typeof route === 'function') route(response, request);
      else response.end(route);
    };
  const names = Object.keys(tags);
  const routes: Record<string, Route> = {
    '/token': JSON.stringify({ token: 'anyone' }),
    [`/v2/${path}/tags/list`]: guarded((response, request) => {
      const at = names.indexOf(new URLSearchParams(request.url?.split('?')[1]).get('last') ?? '') + 1;
      if (at + 1 < names.length) response.setHeader('link', `</v2/${path}/tags/list?last=${names[at]}>; rel="next"`);
      response.end(JSON.stringify({ tags: [names[at]] }));
    }),
  };
  for (const [tag, files] of Object.entries(tags)) {
    const bytes = packaged(files);
    const layers = [{ mediaType: 'application/vnd.cncf.helm.chart.content.v1.tar+gzip', digest: digestOf(bytes) }];
    routes[`/v2/${path}/manifests/${tag}`] = guarded(JSON.stringify({ layers }));
    routes[`/v2/${path}/blobs/${digestOf(bytes)}`] = guarded(bytes);
  }
  return routes;
}
