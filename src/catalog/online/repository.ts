import { readHelmIndex } from '../helm-index.ts';
import { isOci, splitLastSegment } from '../location.ts';
import { MEBIBYTE, type HttpClient } from './http.ts';
import { openRegistry } from './registry.ts';
import { MAX_PACKAGE_BYTES, type ChartRepository } from './types.ts';

const MAX_INDEX_BYTES = 64 * MEBIBYTE;

/** One chart of a Helm repository or of an OCI registry. */
export function openRepository(http: HttpClient, url: string, name: string): ChartRepository {
  if (isOci(url)) return openRegistry(http, url, name);
  return {
    async list() {
      const index = await http.get(`${url}/index.yaml`, { maxBytes: MAX_INDEX_BYTES });
      return readHelmIndex(index.bytes, name).map((entry) => ({
        ...entry,
        digest: async () => entry.sha256,
        async download() {
          if (entry.url === undefined) throw new Error('its index gives no URL for it');
          if (isOci(entry.url)) return downloadFromRegistry(http, entry.url, entry.version);
          return downloadPackage(http, new URL(entry.url, `${url}/`).href);
        },
      }));
    },
  };
}

/** An index may point into a registry, as Bitnami's does: `oci://HOST/PATH/NAME:TAG`. */
function downloadFromRegistry(http: HttpClient, url: string, version: string): Promise<Uint8Array> {
  const [repository, reference] = splitLastSegment(url);
  const [name = '', tag = version] = reference.split(':');
  return openRegistry(http, repository, name).tagged(tag).download();
}

export const downloadPackage = async (http: HttpClient, url: string): Promise<Uint8Array> =>
  (await http.get(url, { maxBytes: MAX_PACKAGE_BYTES })).bytes;
