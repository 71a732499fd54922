// Add-ons of which a cluster can run only one, whatever the releases are called.
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Install } from '../../model/install.ts';
import { valueAt } from '../../value/access.ts';

export function findSingletonClaim(install: Install): { key: string; outcome: string; certain: boolean } | undefined {
  // A chart of one's own under such a name mostly holds the add-on's custom resources.
  const profile = findPublishedProfile(install);
  if (!profile?.singleton) return undefined;
  const { name: key, singleton } = profile;
  const settings = (singleton.unless ?? []).flatMap((path) => valueAt(install.values.effective, path) ?? []);
  if (settings.some(({ kind }) => kind !== 'unknown')) return undefined;
  const mayBeSet = settings.length > 0 || (Boolean(singleton.unless?.length) && install.callerMaySupplyValues());
  return { key, outcome: singleton.outcome, certain: singleton.collides && !mayBeSet };
}
