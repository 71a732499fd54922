import type { AddonProfile, ManagedAddonFacts } from './profile.ts';
import * as profiles from './profiles/index.ts';
import type { ChartResolution } from './types.ts';

export const PROFILES: readonly AddonProfile[] = Object.values(profiles);

// Later entries win, so a name that two publishers use means the profile that has it as its own name.
const BY_NAME = new Map<string | undefined, AddonProfile>([
  ...PROFILES.flatMap((profile) => (profile.charts ?? []).map(({ name }) => [name, profile] as const)),
  ...PROFILES.map((profile) => [profile.name, profile] as const),
]);

const BY_CHART_ID = new Map<string | undefined, AddonProfile>(
  PROFILES.flatMap((profile) =>
    (profile.charts ?? []).map(({ publisher, name }) => [`${publisher}/${name}`, profile] as const),
  ),
);

/** As much of an install as tells which add-on it is. */
interface NamedInstall {
  readonly kind: 'helm' | 'managed';
  readonly name?: string;
  readonly chart?: ChartResolution;
}

/** Takes the name of a chart or a managed add-on. Prefer `findProfile`, which tells publishers apart. */
export const findProfileByName = (name: string | undefined): AddonProfile | undefined => BY_NAME.get(name);

/** A chart that the catalog lacks is matched by its name alone, which is a guess. */
export const findProfile = ({ name, chart }: NamedInstall): AddonProfile | undefined =>
  BY_CHART_ID.get(chart?.chart?.id) ?? BY_NAME.get(name);

/** Makes no guess: a chart of the same name from another publisher, or in the repository, may be anything. */
export const findPublishedProfile = (install: NamedInstall): AddonProfile | undefined =>
  install.kind === 'managed' || install.chart?.source === 'catalog' ? findProfile(install) : undefined;

export function findManagedFacts({ kind, name }: NamedInstall): ManagedAddonFacts | undefined {
  const profile = BY_NAME.get(name);
  return kind === 'managed' && profile?.name === name ? profile?.managed : undefined;
}
