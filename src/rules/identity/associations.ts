// The associations that pods depend on.
import type { Association } from '../../model/identity.ts';
import type { InstallAccount } from '../../analysis/installs/accounts.ts';
import { isSameText } from '../../value/matching.ts';
import type { Model } from '../../model/model.ts';
import { indexIdentities, mayUseIrsa, associationToClusterAccount } from './identities.ts';

export interface NeededAssociation {
  readonly association: Association;
  /** The install's account that it is certainly for, if that is in view. */
  readonly user?: InstallAccount;
}

/**
 * Leaves out placeholders for associations that we cannot read, and associations whose account can fall back on IRSA.
 */
export function listNeededAssociations(model: Model): NeededAssociation[] {
  return model.identities.associations().flatMap((association) => {
    const clusterAccount = associationToClusterAccount(association);
    if ((association.conditional && clusterAccount.name.kind === 'unknown') || mayUseIrsa(clusterAccount, model))
      return [];
    const user = indexIdentities(model)
      .installed(clusterAccount)
      .find(
        ({ name, namespace, install }) =>
          isSameText(name, clusterAccount.name) &&
          isSameText(namespace, clusterAccount.namespace) &&
          install.target().cluster === clusterAccount.cluster,
      );
    // A module's default says nothing of how a release that is out of view gets its credentials.
    return (association.implicit || association.declaredIn !== undefined) && !user ? [] : { association, user };
  });
}

export const certainlyExists = ({ conditional, assumed }: Association): boolean => !conditional && !assumed;
