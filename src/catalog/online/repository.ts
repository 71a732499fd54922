import { readIndex } from '../helm-index.ts';
import { isOci } from '../location.ts';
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
      return readIndex(index.bytes, name).map((entry) => ({
        ...entry,
        async download() {
          if (entry.url === undefined) throw new Error('its index gives no URL for it');
          return downloadPackage(http, new URL(entry.url, `${url}/`).href);
        },
      }));
    },
  };
}

export const downloadPackage = async (http: HttpClient, url: string): Promise<Uint8Array> =>
  (await http.get(url, { maxBytes: MAX_PACKAGE_BYTES })).bytes;
