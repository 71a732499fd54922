import { once } from '../../util/memoize.ts';
import { isRecord } from '../../value/plain.ts';
import { isFullVersion, parseVersion } from '../constraint.ts';
import { RequestRefusedError } from './address-guard.ts';
import { sha256 } from './analysis-cache.ts';
import { MEBIBYTE, HttpStatusError, type HttpResponse, type GetOptions, type HttpClient } from './http.ts';
import { MAX_PACKAGE_BYTES, type ChartRepository, type PublishedRelease } from './types.ts';

const MANIFEST_TYPE = 'application/vnd.oci.image.manifest.v1+json';
const CHART_LAYER_TYPES = ['application/vnd.cncf.helm.chart.content.v1.tar+gzip', 'application/tar+gzip'];
const MAX_JSON_BYTES = 4 * MEBIBYTE;
const MAX_TAG_PAGES = 100;
const REPOSITORY_NAME = /^[a-z\d][\w.-]*(\/[a-z\d][\w.-]*)*$/;
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/** Where an `oci://` address is served. As for container tools, a registry on this very machine needs no TLS. */
export function registryOrigin(url: string): string {
  const [host = ''] = url.slice('oci://'.length).split('/');
  if (LOOPBACK_HOST.test(host)) return `http://${host}`;
  return `https://${host === 'docker.io' ? 'registry-1.docker.io' : host}`;
}

function parseJsonResponse({ bytes }: HttpResponse): Record<string, unknown> {
  try {
    const json: unknown = JSON.parse(bytes.toString());
    return isRecord(json) ? json : {};
  } catch (error) {
    throw new Error('its answer is not that of a registry', { cause: error });
  }
}

/** One chart of an OCI registry, read with the token that the registry gives to anyone. */
export function openRegistry(http: HttpClient, url: string, name: string): Required<ChartRepository> {
  const path = [...url.split('/').slice(3), name].join('/');
  if (!REPOSITORY_NAME.test(path)) throw new RequestRefusedError('that is not the name of a chart in a registry');
  const origin = registryOrigin(url);
  let bearer: string | undefined;

  async function get(resource: string, options: GetOptions): Promise<HttpResponse> {
    const target = `${origin}/v2/${path}/${resource}`;
    try {
      return await http.get(target, { ...options, bearer });
    } catch (error) {
      if (!(error instanceof HttpStatusError) || error.status !== 401) throw error;
      bearer = await fetchAnonymousToken(error.challenge);
      return http.get(target, { ...options, bearer });
    }
  }

  async function fetchAnonymousToken(challenge: string): Promise<string> {
    const parameter = (key: string) => new RegExp(`\\b${key}="([^"]*)"`, 'i').exec(challenge)?.[1];
    const realm = /^bearer /i.test(challenge) ? parameter('realm') : undefined;
    if (!realm || !URL.canParse(realm)) throw new RequestRefusedError('the registry asks for credentials');
    const request = new URL(realm);
    const service = parameter('service');
    if (service) request.searchParams.set('service', service);
    request.searchParams.set('scope', `repository:${path}:pull`);
    const answer = parseJsonResponse(await http.get(request.href, { maxBytes: MAX_JSON_BYTES }));
    const token = answer.token ?? answer.access_token;
    if (typeof token !== 'string') throw new RequestRefusedError('the registry asks for credentials');
    return token;
  }

  async function findDigest(version: string): Promise<string> {
    const tag = encodeURIComponent(version.replaceAll('+', '_'));
    const { layers } = parseJsonResponse(
      await get(`manifests/${tag}`, { maxBytes: MAX_JSON_BYTES, accept: MANIFEST_TYPE }),
    );
    const digest = (Array.isArray(layers) ? layers : [])
      .filter(isRecord)
      .find((layer) => CHART_LAYER_TYPES.some((type) => type === layer.mediaType))?.digest;
    if (typeof digest !== 'string' || !/^sha256:[\da-f]{64}$/.test(digest))
      throw new RequestRefusedError('it is not a chart');
    return digest.slice('sha256:'.length);
  }

  async function download(digest: string): Promise<Uint8Array> {
    const { bytes } = await get(`blobs/sha256:${digest}`, { maxBytes: MAX_PACKAGE_BYTES });
    if (sha256(bytes) !== digest) {
      throw new Error('the package does not match its digest');
    }
    return bytes;
  }

  function tagged(version: string): PublishedRelease {
    const digest = once(() => findDigest(version));
    return { version, digest, download: async () => download(await digest()) };
  }

  async function list(): Promise<PublishedRelease[]> {
    const tags: unknown[][] = [];
    let query: string | undefined = '?n=1000';
    while (query !== undefined) {
      if (tags.length === MAX_TAG_PAGES) throw new RequestRefusedError('it has too many tags');
      const page = await get(`tags/list${query}`, { maxBytes: MAX_JSON_BYTES });
      tags.push([parseJsonResponse(page).tags].flat());
      query = /(\?[^>?]*)>; *rel="?next/.exec(String(page.headers.link ?? ''))?.[1];
    }
    const versions = tags.flat().flatMap((tag) => (typeof tag === 'string' ? tag.replaceAll('_', '+') : []));
    return versions.filter((version) => isFullVersion(version) && parseVersion(version)).map(tagged);
  }

  return { list, tagged };
}
