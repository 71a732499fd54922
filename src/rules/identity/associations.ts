// The associations that pods depend on.
import { associationsOf } from '../../eks/iam/associations.ts';
import type { Association } from '../../eks/iam/types.ts';
import type { InstallAccount } from '../../eks/installs/accounts.ts';
import { isSame } from '../../eks/matching.ts';
import type { Model } from '../../eks/model.ts';
import { identitiesOf, mayUseIrsa, placeOfAssociation } from './identities.ts';

export interface Needed {
  readonly association: Association;
  /** The install's account that it is certainly for, if that is in view. */
  readonly user?: InstallAccount;
}

/** Without those that merely stand for what cannot be seen, and those whose account has IRSA to fall back on. */
export function neededAssociations(model: Model): Needed[] {
  return associationsOf(model).flatMap((association) => {
    const place = placeOfAssociation(association);
    if ((association.conditional && place.name.kind === 'unknown') || mayUseIrsa(place, model)) return [];
    const user = identitiesOf(model)
      .installed(place)
      .find(
        ({ name, namespace, install }) =>
          isSame(name, place.name) && isSame(namespace, place.namespace) && install.target().cluster === place.cluster,
      );
    // A module's default says nothing of how a release that is out of view gets its credentials.
    return association.implicit && !user ? [] : { association, user };
  });
}

export const isSure = ({ conditional, assumed }: Association): boolean => !conditional && !assumed;
