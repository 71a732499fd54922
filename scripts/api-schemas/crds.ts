import jsYaml from 'js-yaml';
import { compareVersions, stripVPrefix } from '../../src/catalog/constraint.ts';
import { memoize } from '../../src/util/memoize.ts';
import { isRecord } from '../../src/value/plain.ts';
import { cloneReader } from '../catalog/from-clones.ts';
import { Clone } from '../catalog/git.ts';
import { releasesOf } from '../catalog/releases.ts';
import { isNamed } from '../catalog/source.ts';
import { CHART_SOURCES } from '../catalog/sources.ts';
import type { OpenApiSchema } from './schema-table.ts';
import type { CrdSource } from './sources.ts';

export interface Crd {
  readonly apiVersion: string;
  readonly spec: {
    readonly group: string;
    readonly names: { readonly kind: string; readonly plural: string };
    readonly versions: readonly { name: string; served: boolean; schema?: { openAPIV3Schema?: OpenApiSchema } }[];
  };
}

export interface CrdRelease {
  readonly version: string;
  /** Throws when a file cannot be read. The same text gives the same objects. */
  readonly crds: () => Promise<Crd[]>;
}

const isYamlFile = (path: string): boolean => /\.ya?ml$/.test(path);

const isCrd = (document: unknown): document is Crd =>
  isRecord(document) && document.kind === 'CustomResourceDefinition';

/**
 * Charts wrap a CRD in a condition and template its metadata, but leave its schema as it is. So it is enough to drop the
 * lines that hold only a template action, and to blank the values that start with one.
 */
const stripTemplateActions = (text: string): string =>
  text.replaceAll(/^ *\{\{.*\}\} *$/gm, '').replaceAll(/^( *(?:- )?[\w./"-]+): +\{\{.*$/gm, '$1: ""');

export function parseCrds(text: string): Crd[] {
  if (!/^kind: "?CustomResourceDefinition/m.test(text)) return [];
  // `json` lets a key be repeated, as the two branches of a template's condition may do.
  const crds = jsYaml.loadAll(stripTemplateActions(text), undefined, { json: true }).filter(isCrd);
  if (crds.some(({ apiVersion }) => apiVersion !== 'apiextensions.k8s.io/v1')) throw new Error('It has a beta CRD.');
  return crds;
}

/** Yields a source's releases, oldest first and without pre-releases. Read each one's CRDs before asking for the next. */
export async function* readCrdReleases(clones: string, source: CrdSource): AsyncGenerator<CrdRelease> {
  const isWanted = (version: string): boolean =>
    /^\d+\.\d+\.\d+$/.test(version) && compareVersions(version, source.since) >= 0;
  yield* source.git ? readFromTags(clones, source.git, isWanted) : readFromChart(clones, source.id, isWanted);
}

async function* readFromTags(
  clones: string,
  { repository, tagPrefix, paths }: NonNullable<CrdSource['git']>,
  isWanted: (version: string) => boolean,
): AsyncGenerator<CrdRelease> {
  const clone = Clone.in(clones, repository);
  const readBlob = memoize(async (id: string) => {
    const bytes = await clone.read(id);
    if (!bytes) throw new Error('The clone lacks one of its files.');
    return parseCrds(bytes.toString());
  });
  async function readTag(version: string): Promise<Crd[]> {
    const crds: Crd[] = [];
    for (const line of clone.lines('ls-tree', '-r', `refs/tags/${tagPrefix}${version}`, '--', ...paths)) {
      const [, , id = '', path = ''] = line.split(/\s/);
      if (isYamlFile(path)) crds.push(...(await readBlob(id)));
    }
    return crds;
  }
  try {
    const versions = clone.lines('tag', '--list', `${tagPrefix}*`).map((tag) => tag.slice(tagPrefix.length));
    for (const version of versions.filter(isWanted).toSorted(compareVersions)) {
      yield { version, crds: () => readTag(version) };
    }
  } finally {
    clone.close();
  }
}

async function* readFromChart(
  clones: string,
  id: string,
  isWanted: (version: string) => boolean,
): AsyncGenerator<CrdRelease> {
  const chart = CHART_SOURCES.find((source) => isNamed(source, id));
  if (!chart) throw new Error(`${id} is not in scripts/catalog/sources.ts.`);
  const reader = cloneReader(clones);
  const parse = memoize(parseCrds);
  try {
    for (const release of releasesOf(await reader.read(chart))) {
      const version = stripVPrefix(release.version);
      const crds = async (): Promise<Crd[]> =>
        [...((await release.files()) ?? [])]
          .filter(([path]) => path.startsWith('crds/') && isYamlFile(path))
          .flatMap(([, bytes]) => parse(Buffer.from(bytes).toString()));
      if (isWanted(version)) yield { version, crds };
    }
  } finally {
    await reader.close();
  }
}
