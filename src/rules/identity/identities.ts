// Who runs as which service account, and by which ways each may get AWS credentials.
import { mayBeSameCluster } from '../../eks/clusters/compute.ts';
import type { Cluster } from '../../eks/clusters/types.ts';
import { associationsOf } from '../../eks/iam/associations.ts';
import { arnsIn, roleOf } from '../../eks/iam/roles.ts';
import type { Association } from '../../eks/iam/types.ts';
import { irsaRefusal, type Account } from '../../eks/iam/verdict.ts';
import { accountsOf, type InstallAccount } from '../../eks/installs/accounts.ts';
import { declaredAccounts, type DeclaredAccount } from '../../eks/kubernetes/service-accounts.ts';
import { indexByName, mayMatch } from '../../eks/matching.ts';
import type { Model } from '../../eks/model.ts';
import { perObject } from '../../text/once.ts';
import type { Value } from '../../value/value.ts';

export interface ClusterAccount extends Account {
  readonly cluster: Cluster;
}

/** Each look-up gives all that may be for the account, not only what certainly is. */
export interface Identities {
  /** Those that pods run under. */
  readonly accounts: readonly InstallAccount[];
  readonly installed: (account: ClusterAccount) => InstallAccount[];
  readonly declared: (account: ClusterAccount) => DeclaredAccount[];
  readonly associations: (account: ClusterAccount) => Association[];
}

export const placeOf = ({ name, namespace, install }: InstallAccount): ClusterAccount => ({
  name,
  namespace,
  cluster: install.target().cluster,
});

export const placeOfAssociation = ({ serviceAccount, namespace, cluster }: Association): ClusterAccount => ({
  name: serviceAccount,
  namespace,
  cluster,
});

export const placeOfDeclared = ({ name, namespace, declaredBy }: DeclaredAccount, model: Model): ClusterAccount => ({
  name,
  namespace,
  cluster: model.targetOf(declaredBy.provider()).cluster,
});

function lookUp<Item>(items: readonly Item[], place: (item: Item) => ClusterAccount) {
  const named = indexByName(items, (item) => place(item).name);
  return ({ name, namespace, cluster }: ClusterAccount): Item[] =>
    named(name).filter(
      (item) => mayMatch(place(item).namespace, namespace) && mayBeSameCluster(place(item).cluster, cluster),
    );
}

const isInUse = ({ workloads }: InstallAccount): boolean =>
  workloads?.some(({ rendered }) => rendered !== false) ?? true;

export const identitiesOf = perObject((model: Model): Identities => {
  const all = model.installs.flatMap(accountsOf);
  return {
    accounts: all.filter(isInUse),
    installed: lookUp(all, placeOf),
    declared: lookUp(declaredAccounts(model.configuration), (account) => placeOfDeclared(account, model)),
    associations: lookUp(associationsOf(model), placeOfAssociation),
  };
});

/** The role annotations that the account may carry, whoever creates it. */
export function annotatedRoles(account: ClusterAccount, model: Model): Value[] {
  const { installed, declared } = identitiesOf(model);
  const creators = [...installed(account).filter(({ created }) => created !== false), ...declared(account)];
  return creators.flatMap(({ roleArn }) => (roleArn ? arnsIn(roleArn) : []));
}

/** An account that IRSA serves does without Pod Identity. */
export const mayUseIrsa = (account: ClusterAccount, model: Model): boolean =>
  annotatedRoles(account, model).some((arn) => {
    const role = roleOf(arn, model);
    return !role || irsaRefusal(role, account)?.cause !== 'no-statement';
  });
