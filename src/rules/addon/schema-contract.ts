import type { AddonRelease } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import type { SchemaViolation } from '../../helm/chart/types.ts';
import { formatPath, startsWithPath, textOf } from '../../value/access.ts';
import { getKeyIndex, schemaForbidsKey, type ValuesContract } from '../../analysis/keys/values-contract.ts';

/** The schemas of the versions that a managed add-on may run. */
export interface AddonSchemaContract extends ValuesContract {
  /** The words that follow "the schema of" in a message. */
  readonly label: string;
  /** `unlisted`: a version that our data lacks, which may take anything new. */
  readonly version: 'pinned' | 'open' | 'unlisted';
  /** The newest version's violations, if every other version also rejects the same value or a parent of it. */
  readonly violations: readonly SchemaViolation[];
}

/** `plausible` are the releases that count unless one is pinned. Undefined when there is nothing to object to. */
export function buildAddonSchemaContract(
  install: ManagedInstall,
  plausible: readonly AddonRelease[],
): AddonSchemaContract | undefined {
  const { addon, values } = install;
  if (!addon) return undefined;
  const wanted = install.version?.sensitive ? undefined : textOf(install.version);
  const pinned = addon.releases.find(({ version }) => version === wanted);
  const releases = pinned ? [pinned] : plausible.toReversed();
  const newest = releases[0]?.schema();
  let violations = newest?.violations(values.effective) ?? [];
  for (const release of releases.slice(1)) {
    if (violations.length === 0) break;
    const others = release.schema()?.violations(values.effective) ?? [];
    violations = violations.filter((violation) => others.some((other) => implies(other, violation)));
  }
  // An unknown key in one branch of an undecided condition does not show as a violation of the merged values.
  const mayHideUnusedKeys = values.layers.some(({ conditional }) => conditional);
  if (!newest || (violations.length === 0 && !mayHideUnusedKeys)) return undefined;
  return {
    name: addon.name,
    label: pinned ? `${addon.name} ${pinned.version}` : `every known version of ${addon.name} that it may run`,
    version: pinned ? 'pinned' : wanted ? 'unlisted' : 'open',
    violations,
    keys: getKeyIndex(newest),
    isUnusedInAllVersions: (path) => releases.every((release) => schemaForbidsKey(release.schema(), path)),
    isUsedInAllVersions: (path) => !schemaForbidsKey(newest, path),
    isReadByOtherVersion: (path) => addon.releases.some((release) => !schemaForbidsKey(release.schema(), path)),
  };
}

function implies(other: SchemaViolation, { path, problem }: SchemaViolation): boolean {
  if (other.problem === 'unknown-key') return startsWithPath(path, other.path);
  return other.problem === problem && formatPath(other.path) === formatPath(path);
}
