import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { memoize, once } from '../../util/memoize.ts';
import { KUBERNETES, type ApiFile, type ApiIndexFile, type History, type Schema } from './format.ts';

/** The kinds that one version of Kubernetes, of a chart or of a project serves. */
export interface ApiRelease {
  readonly source: ApiSource;
  /** Without a `v`. For Kubernetes it is a minor, such as `1.33`. */
  readonly version: string;
  /** Undefined when the kind is not served under that API version. */
  findSchema(apiVersion: string, kind: string): Schema | undefined;
  /** The size of the kind's CRD in bytes, as compact JSON, without the labels and annotations that a chart adds. */
  findCrdSize(kind: string): number | undefined;
}

/** Kubernetes itself, or a chart or project that publishes CRDs. */
export interface ApiSource {
  /** `kubernetes`, or a publisher and a name as in a chart's id. */
  readonly id: string;
  /** Oldest first. */
  readonly releases: readonly ApiRelease[];
  /** All that any release serves. */
  readonly kinds: readonly { readonly apiVersion: string; readonly kind: string }[];
  /** The API version that Kubernetes names as the successor of a removed one. */
  findReplacement(apiVersion: string, kind: string): string | undefined;
}

export interface ApiCatalog {
  /** Returns the sources that define kinds in an API group, and reads that group's file on first use. */
  findSources(group: string): readonly ApiSource[];
}

export const readApiFile = <File>(folder: string, name: string): File =>
  JSON.parse(readFileSync(join(folder, 'apis', `${name}.json`), 'utf8'));

export function openApiCatalog(folder: string): ApiCatalog {
  const index = once(() => readApiFile<ApiIndexFile>(folder, 'index'));
  const load = memoize((name: string) => loadSources(readApiFile(folder, name)));
  return {
    findSources(group) {
      if (index().builtInGroups.includes(group)) return load(KUBERNETES);
      return index().customGroups.includes(group) ? load(group) : [];
    },
  };
}

/** Returns a function that turns a position in the table into a schema. Equal subtrees are the same object. */
export function createSchemaLoader(table: ApiFile['schemas']): (position: number) => Schema {
  const load = memoize((position: number): Schema => {
    const { fields, values, items, ...constraints } = table[position] ?? {};
    return {
      ...constraints,
      fields: fields && Object.fromEntries(Object.entries(fields).map(([name, child]) => [name, load(child)])),
      values: values === undefined ? undefined : load(values),
      items: items === undefined ? undefined : load(items),
    };
  });
  return load;
}

function loadSources(file: ApiFile): ApiSource[] {
  const loadSchema = createSchemaLoader(file.schemas);
  return Object.entries(file.sources).map(([id, stored]) => {
    const positions = new Map(stored.versions.map((version, position) => [version, position]));
    const [kinds, sizes] = [stored.kinds, stored.crdSizes ?? {}].map((table) => new Map(Object.entries(table)));
    const valueAt = (history: History | undefined, position: number): number | undefined =>
      history?.findLast(([since]) => (positions.get(since) ?? 0) <= position)?.[1] ?? undefined;

    const releases: ApiRelease[] = [];
    const source: ApiSource = {
      id,
      releases,
      kinds: Object.keys(stored.kinds).map((key) => {
        const slash = key.lastIndexOf('/');
        return { apiVersion: key.slice(0, slash), kind: key.slice(slash + 1) };
      }),
      findReplacement: (apiVersion, kind) => stored.replacements?.[`${apiVersion}/${kind}`],
    };
    for (const [version, position] of positions) {
      releases.push({
        source,
        version,
        findSchema(apiVersion, kind) {
          const found = valueAt(kinds?.get(`${apiVersion}/${kind}`), position);
          return found === undefined ? undefined : loadSchema(found);
        },
        findCrdSize: (kind) => valueAt(sizes?.get(kind), position),
      });
    }
    return source;
  });
}
