import type { Catalog } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../eks/model.ts';
import type { SchemaViolation } from '../../helm/chart/types.ts';
import { formatPath, startsWithPath, textOf } from '../../value/access.ts';
import { keyIndexOf, rejectsKey, type Reader } from '../values/reader.ts';
import { plausibleReleases } from './versions.ts';

/** The schemas of the versions that a managed add-on may run. */
export interface SchemaReader extends Reader {
  /** To follow "the schema of". */
  readonly label: string;
  /** `unlisted`: a version that our data lacks, which may take anything new. */
  readonly version: 'pinned' | 'open' | 'unlisted';
  /** Those of the newest version, where every other version refuses the same value or a parent of it. */
  readonly violations: readonly SchemaViolation[];
}

/** Undefined when there is nothing to object to. */
export function schemaReaderOf(install: ManagedInstall, catalog: Catalog): SchemaReader | undefined {
  const { addon, values } = install;
  if (!addon) return undefined;
  const wanted = install.version?.sensitive ? undefined : textOf(install.version);
  const pinned = addon.releases.find(({ version }) => version === wanted);
  const releases = pinned ? [pinned] : plausibleReleases(install, catalog).toReversed();
  const newest = releases[0]?.schema();
  let violations = newest?.violations(values.effective) ?? [];
  for (const release of releases.slice(1)) {
    if (violations.length === 0) break;
    const others = release.schema()?.violations(values.effective) ?? [];
    violations = violations.filter((violation) => others.some((other) => implies(other, violation)));
  }
  // A stray key in one branch of an unknown condition is no violation of the merged values.
  const mayHideStrays = values.layers.some(({ conditional }) => conditional);
  if (!newest || (violations.length === 0 && !mayHideStrays)) return undefined;
  return {
    name: addon.name,
    label: pinned ? `${addon.name} ${pinned.version}` : `every known version of ${addon.name} that it may run`,
    version: pinned ? 'pinned' : wanted ? 'unlisted' : 'open',
    violations,
    keys: keyIndexOf(newest),
    refuses: (path) => releases.every((release) => rejectsKey(release.schema(), path)),
    accepts: (path) => !rejectsKey(newest, path),
    wasOrWillBeRead: (path) => addon.releases.some((release) => !rejectsKey(release.schema(), path)),
  };
}

function implies(other: SchemaViolation, { path, problem }: SchemaViolation): boolean {
  if (other.problem === 'unknown-key') return startsWithPath(path, other.path);
  return other.problem === problem && formatPath(other.path) === formatPath(path);
}
