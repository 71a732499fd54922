import { parse } from 'yaml';
import { isRecord } from '../value/plain.ts';
import { parseVersion } from './constraint.ts';

export interface IndexEntry {
  readonly version: string;
  readonly appVersion?: string;
  readonly created?: string;
  readonly url?: string;
  readonly sha256?: string;
}

/** Parsing cannot be interrupted, and takes about a second a megabyte. */
const MAX_YAML_LENGTH = 12 * 1024 * 1024;

const nonEmptyString = (value: unknown): string | undefined => (typeof value === 'string' && value ? value : undefined);

/** An index can hold hundreds of charts. In the layout that Helm writes, one can be cut out without parsing the rest. */
function extractChartSection(text: string, name: string): string {
  const heading = `\n  ${name}:\n  - `;
  const start = text.indexOf(heading);
  if (start < 0) return text;
  const length = text.slice(start + heading.length).search(/\n( {2})?[^\s#-]/);
  return `entries:${text.slice(start, length < 0 ? undefined : start + heading.length + length)}`;
}

function parseIndex(text: string, name: string): unknown {
  if (text.startsWith('{')) return JSON.parse(text);
  const part = extractChartSection(text, name);
  if (part.length > MAX_YAML_LENGTH) throw new Error('its index is too large to read');
  return parse(part, { schema: 'failsafe', uniqueKeys: false, logLevel: 'error', prettyErrors: false });
}

/** One chart's entries in a Helm repository's index.yaml. */
export function readHelmIndex(bytes: Uint8Array, name: string): IndexEntry[] {
  const index = parseIndex(new TextDecoder().decode(bytes).replaceAll('\r\n', '\n'), name);
  if (!isRecord(index) || !isRecord(index.entries)) throw new Error('its index is not that of a Helm repository');
  const entries = index.entries[name];
  return (Array.isArray(entries) ? entries : []).filter(isRecord).flatMap((entry) => {
    const version = nonEmptyString(entry.version);
    if (!version || !parseVersion(version)) return [];
    const url = nonEmptyString(Array.isArray(entry.urls) ? entry.urls[0] : undefined);
    const sha256 = /^(?:sha256:)?([\da-f]{64})$/.exec(nonEmptyString(entry.digest) ?? '')?.[1];
    return [
      { version, appVersion: nonEmptyString(entry.appVersion), created: nonEmptyString(entry.created), url, sha256 },
    ];
  });
}
