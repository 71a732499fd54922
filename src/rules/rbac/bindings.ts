// The hand-written bindings on a release's cluster, seen from the account that its pods run under.
import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import {
  listRoleBindings,
  hasUnreadManifests,
  type RoleBinding,
  type BindingSubject,
} from '../../sources/terraform/kubernetes/rbac.ts';
import { mayMatch } from '../../value/matching.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { string } from '../../value/access.ts';
import { joinPieces, toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import type { TerraformModel, TerraformHelmInstall } from '../../sources/terraform/model.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';

export interface ReleaseWithBindings {
  readonly install: TerraformHelmInstall;
  /** The accounts that the release's pods run under. */
  readonly accounts: readonly InstallAccount[];
  readonly bindings: readonly RoleBinding[];
}

export const isOnSameCluster = (
  install: TerraformHelmInstall,
  { declaredBy }: TerraformObject,
  model: TerraformModel,
): boolean => model.resolveTarget(declaredBy.provider()).cluster === install.target().cluster;

/** The releases that share their cluster with a hand-written binding. */
export const listReleasesWithBindings = memoizeWeak((model: TerraformModel): readonly ReleaseWithBindings[] => {
  const installs = model.installs.filter((install) => install.kind === 'helm');
  const all = installs.length > 0 ? listRoleBindings(model.configuration) : [];
  return installs.flatMap((install) => {
    const bindings = all.filter(({ object }) => isOnSameCluster(install, object, model));
    const known = bindings.length > 0 ? listServiceAccounts(install) : [];
    const accounts = known.filter(({ workloads }) => workloads?.some(({ rendered }) => rendered !== false));
    return accounts.length > 0 ? [{ install, accounts, bindings }] : [];
  });
});

/** A subject can also name an account as a user, or through a group. */
export function mayNameAccount(
  { kind, name, namespace }: BindingSubject,
  account: Pick<InstallAccount, 'name' | 'namespace'>,
): boolean {
  const joinWithColons = (prefix: string, ...values: Value[]): Value =>
    joinPieces([{ text: prefix }, ...values.flatMap((value) => [{ text: ':' }, ...toPieces(value)])]);
  switch (kind) {
    case 'ServiceAccount':
      return mayMatch(name, account.name) && mayMatch(namespace, account.namespace);
    case 'User':
      return mayMatch(name, joinWithColons('system:serviceaccount', account.namespace, account.name));
    case 'Group': {
      const groups = [
        joinWithColons('system:serviceaccounts', account.namespace),
        string('system:serviceaccounts'),
        string('system:authenticated'),
      ];
      return groups.some((group) => mayMatch(name, group));
    }
    default:
      return true;
  }
}

export const mayBind = ({ subjects, open }: RoleBinding, account: InstallAccount): boolean =>
  open || subjects.some((subject) => mayNameAccount(subject, account));

/** Whether roles and bindings may come from a file or a manifest that we cannot read, or from the release's values. */
export function mayHideRbac({ values }: TerraformHelmInstall, { configuration }: TerraformModel): boolean {
  const hasOwnObjects = [...values.effective.entries.keys()].some((key) =>
    /^extra(?:Objects|Manifests|Deploy)$/.test(key),
  );
  return configuration.incomplete() || values.gaps.length > 0 || hasOwnObjects || hasUnreadManifests(configuration);
}
