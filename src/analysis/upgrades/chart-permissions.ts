// The permissions that a release's image needs and that the ClusterRole of its chart version does not grant.
import { compareVersions } from '../../catalog/constraint.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { NewPermission } from '../../catalog/profile.ts';
import type { ChartRelease } from '../../catalog/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import { toBoolean, valueAt } from '../../value/access.ts';
import type { AppVersion } from './app-version.ts';

export const listNeededPermissions = (install: HelmInstall, { version }: AppVersion): NewPermission[] =>
  (findPublishedProfile(install)?.newPermissions ?? []).filter(
    ({ since, when }) => compareVersions(version, since) >= 0 && (when?.(install.values.effective) ?? true),
  );

/** Empty when the release makes no role of its own, or when its values add rules to that role. */
export function listUngrantedPermissions(
  install: HelmInstall,
  release: ChartRelease,
  app: AppVersion,
): NewPermission[] {
  const values = install.values.effective;
  const createsRole = valueAt(values, ['rbac', 'create']);
  if ((createsRole && toBoolean(createsRole) !== true) || install.options.hasPostRenderer) return [];
  return listNeededPermissions(install, app).filter(({ chart: { grantedSince, extraRules } }) => {
    if (compareVersions(release.version, grantedSince) >= 0) return false;
    return !valueAt(values, extraRules) || release.knowledge()?.hasNoEffect(extraRules) === true;
  });
}
