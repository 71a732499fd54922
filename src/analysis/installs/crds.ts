// What an add-on's profile tells of its CRDs, for a chart version whose rendered objects are not known.
import { findProfile } from '../../catalog/find-profile.ts';
import { isCertainlyOff } from '../../model/declaration.ts';
import type { Install } from '../../model/install.ts';
import { toBoolean } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import { areAllValueKeysKnown } from './values-completeness.ts';

/** Whether the release certainly installs its CRDs. Whoever switches them off installs them in another way. */
export function installsCrds(install: Install): boolean {
  if (install.kind !== 'helm' || install.chart?.source !== 'catalog' || install.conditional) return false;
  const skips = install.options.skipCrds;
  if ((skips && !isCertainlyOff(skips)) || !areAllValueKeysKnown(install)) return false;
  const switches = [...walkValue(install.values.effective)].filter(
    ({ path, value }) => /crd/i.test(path.join()) && value.kind !== 'map',
  );
  return (
    switches.every(({ value }) => toBoolean(value)) &&
    (switches.length > 0 || !findProfile(install)?.crds?.offByDefault)
  );
}
