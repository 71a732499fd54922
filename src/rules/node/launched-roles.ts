import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { ClusterTarget } from '../../model/cluster.ts';
import { isOffByDefault, type Declaration } from '../../model/declaration.ts';
import type { Infrastructure, LaunchedRole } from '../../model/infrastructure.ts';
import { groupBy } from '../../util/group.ts';
import { valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { listNodeClasses } from '../discovery/node-classes.ts';
import type { RuleContext } from '../rule.ts';

export interface LaunchedRoleUse {
  readonly launched: LaunchedRole;
  readonly infrastructure: Infrastructure;
  /** The first node class or release that names the role. */
  readonly user: Declaration & { readonly target: () => ClusterTarget };
}

function toUse(
  user: LaunchedRoleUse['user'],
  name: Value | undefined,
  infrastructure?: Infrastructure,
): LaunchedRoleUse[] {
  const launched = name && infrastructure?.findLaunchedRole(name);
  return launched && infrastructure ? [{ launched, infrastructure, user }] : [];
}

/** Each role in the repository with which a controller launches nodes, once. */
export function listLaunchedRoles(context: RuleContext): LaunchedRoleUse[] {
  const { model, otherUnits } = context;
  const ofClasses = listNodeClasses(context).flatMap(({ manifest, facts, infrastructure }) =>
    facts.roles.flatMap((field) => toUse(manifest, valueAt(manifest.body, ['spec', field]), infrastructure)),
  );
  const ofInstalls = model.installs.flatMap((install) => {
    const path = findPublishedProfile(install)?.defaultInstanceProfile;
    const name = path && !isOffByDefault(install) ? valueAt(install.values.effective, path) : undefined;
    return name ? toUse(install, name, model.infrastructure?.(install.target().cluster, otherUnits)) : [];
  });
  const byRole = groupBy([...ofClasses, ...ofInstalls], ({ launched }) => launched.address);
  return Array.from(byRole.values(), ([first]) => first);
}
