// Who runs as which service account, and by which ways each may get AWS credentials.
import { mayBeSameCluster, type Cluster } from '../../model/cluster.ts';
import { listPossibleArns, type Association } from '../../model/identity.ts';
import { findIrsaDenial, type NamespacedAccount } from '../../analysis/identity/trust-evaluation.ts';
import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import { listDeclaredAccounts, type DeclaredAccount } from '../../model/objects.ts';
import { indexByName, mayMatch } from '../../value/matching.ts';
import type { Model } from '../../model/model.ts';
import { memoizeForUnit } from '../../util/memoize.ts';
import { textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';

export interface ClusterAccount extends NamespacedAccount {
  readonly cluster: Cluster;
}

/** Each look-up returns everything that may belong to the account, not only what certainly does. */
export interface IdentityIndex {
  /** The accounts that pods run under. */
  readonly accounts: readonly InstallAccount[];
  readonly installed: (account: ClusterAccount) => InstallAccount[];
  readonly declared: (account: ClusterAccount) => DeclaredAccount[];
  readonly associations: (account: ClusterAccount) => Association[];
}

export const toClusterAccount = ({ name, namespace, install }: InstallAccount): ClusterAccount => ({
  name,
  namespace,
  cluster: install.target().cluster,
});

export const associationToClusterAccount = ({ serviceAccount, namespace, cluster }: Association): ClusterAccount => ({
  name: serviceAccount,
  namespace,
  cluster,
});

export const declaredToClusterAccount = ({ name, namespace, target }: DeclaredAccount): ClusterAccount => ({
  name,
  namespace,
  cluster: target().cluster,
});

function indexByAccount<Item>(items: readonly Item[], getAccount: (item: Item) => ClusterAccount) {
  const named = indexByName(items, (item) => getAccount(item).name);
  return ({ name, namespace, cluster }: ClusterAccount): Item[] =>
    named(name).filter(
      (item) => mayMatch(getAccount(item).namespace, namespace) && mayBeSameCluster(getAccount(item).cluster, cluster),
    );
}

const isInUse = ({ workloads }: InstallAccount): boolean =>
  workloads?.some(({ rendered }) => rendered !== false) ?? true;

export const indexIdentities = memoizeForUnit((model: Model): IdentityIndex => {
  const all = model.installs.flatMap(listServiceAccounts);
  return {
    accounts: all.filter(isInUse),
    installed: indexByAccount(all, toClusterAccount),
    declared: indexByAccount(listDeclaredAccounts(model), declaredToClusterAccount),
    associations: indexByAccount(model.identities.associations(), associationToClusterAccount),
  };
});

/** The role annotations that the account may carry, whoever creates it. */
export function listAnnotatedRoles(account: ClusterAccount, model: Model): Value[] {
  const { installed, declared } = indexIdentities(model);
  const creators = [...installed(account).filter(({ created }) => created !== false), ...declared(account)];
  return creators.flatMap(({ roleArn }) => (roleArn ? listPossibleArns(roleArn) : []));
}

/** An account that IRSA serves does without Pod Identity. */
export const mayUseIrsa = (account: ClusterAccount, model: Model): boolean =>
  listAnnotatedRoles(account, model).some((arn) => {
    const role = model.identities.findRole(arn);
    return !role || findIrsaDenial(role, account)?.cause !== 'no-statement';
  });

/** As ACK, Crossplane, eksctl, the AWS CLI and a plain manifest write it. */
const GIVES_ROLE = [
  ['PodIdentityAssociation'],
  ['iamserviceaccount'],
  ['ServiceAccount', 'kind: ClusterConfig'],
  ['kind: ServiceAccount', 'role-arn'],
];

/** This searches the repository, so ask only once there is something to report. */
export const mayGetRoleFromOtherTool = ({ name }: NamespacedAccount, { unseen }: Model): boolean =>
  GIVES_ROLE.some((words) => unseen.mayBeAppliedByOtherTool(...words, textOf(name) ?? ''));
