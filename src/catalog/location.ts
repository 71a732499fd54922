import { posix } from 'node:path';
import type { ChartRequest } from './types.ts';

/** Where Helm looks for a chart. */
export type ChartLocation =
  | RemoteLocation
  /** A path, if something is there; otherwise Helm takes its first part for a name given by `helm repo add`. */
  | { readonly kind: 'path'; readonly path: string };

export interface RemoteLocation {
  readonly kind: 'remote';
  /** Normalised. */
  readonly repository: string;
  readonly name: string;
  readonly version?: string | null;
  /** The package itself, when `chart` is its URL. */
  readonly packageUrl?: string;
}

const URL_PARTS = /^([a-z][a-z\d+.-]*:\/\/)(?:[^/]*@)?([^/?#]*)([^?#]*)/i;
const PACKAGE_NAME = /^(.+?)-(v?\d+\.\d+\.\d+(?:[-+].*)?)\.tgz$/;
const MAX_FILE_NAME_LENGTH = 255;

export const isOci = (url: string): boolean => url.startsWith('oci://');

/** One spelling for one address, without the credentials that a URL can hold. */
export function normaliseUrl(url: string): string {
  const [, scheme, host = '', path = ''] = URL_PARTS.exec(url.trim()) ?? [];
  if (scheme === undefined) return url.trim();
  const origin = `${scheme}${host}`.toLowerCase().replace(/^(https:.*):443$/, '$1');
  return [origin, ...path.split('/').filter((part) => part !== '')].join('/');
}

export const isUrlWithin = (url: string, parent: string): boolean => `${url}/`.startsWith(`${parent}/`);

export function splitLastSegment(url: string): [parent: string, last: string] {
  const slash = url.lastIndexOf('/');
  return [url.slice(0, Math.max(slash, 0)), url.slice(slash + 1)];
}

/** Combines `repository` and `chart` as the Helm provider does. */
export function locateChart({
  repository = '',
  chart,
  version,
}: Omit<ChartRequest, 'snapshot' | 'folder'>): ChartLocation {
  const given = typeof version === 'string' ? version.trim() || undefined : version;
  const base = normaliseUrl(repository);
  if (isOci(base)) return ociLocation(normaliseUrl(`${base}/${chart}`), given);
  if (URL_PARTS.test(base)) return { kind: 'remote', repository: base, name: chart.trim(), version: given };

  const url = normaliseUrl(chart);
  if (isOci(url)) return ociLocation(url, given);
  if (!URL_PARTS.test(url)) {
    return { kind: 'path', path: base && !chart.includes('/') ? `${base}/${chart.trim()}` : chart.trim() };
  }
  const [parent, file] = splitLastSegment(url);
  const [, name = posix.basename(file, '.tgz'), packaged = null] =
    PACKAGE_NAME.exec(file.slice(0, MAX_FILE_NAME_LENGTH)) ?? [];
  return { kind: 'remote', repository: parent, name, version: packaged, packageUrl: url };
}

function ociLocation(reference: string, version: string | null | undefined): RemoteLocation {
  const [repository, last] = splitLastSegment(reference);
  const [tagged = '', digest] = last.split('@');
  const [name = '', tag] = tagged.split(':');
  // A registry's tags cannot hold `+`, so Helm writes it as `_`.
  const pinned = tag?.replaceAll('_', '+') ?? version;
  return { kind: 'remote', repository, name, version: pinned ?? (digest ? null : pinned) };
}
