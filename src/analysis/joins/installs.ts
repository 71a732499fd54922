// What other units install, for a rule that is about to report something as missing or as unused.
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { AddonProfile } from '../../catalog/profile.ts';
import { mayBeSameCluster, type Cluster } from '../../model/cluster.ts';
import { listPossibleArns } from '../../model/identity.ts';
import type { Install } from '../../model/install.ts';
import type { OtherUnits, PartLister } from '../../model/other-units.ts';
import { listServiceAccounts } from '../installs/accounts.ts';
import { listRolesByName, readRoleNameInArn } from './roles.ts';

const listInstallsByName: PartLister<Install> = ({ installs }) =>
  installs.flatMap((install) => (install.name === undefined ? [] : [[install.name, install] as const]));

/** The installs of that chart or add-on that other units may make on the cluster. */
export const findInstallsElsewhere = (name: string, cluster: Cluster, otherUnits: OtherUnits): Install[] =>
  otherUnits
    .findAll(listInstallsByName, name)
    .map(({ part }) => part)
    .filter((install) => mayBeSameCluster(install.target().cluster, cluster));

const listInstallsByRoleName: PartLister<Install> = ({ installs }) =>
  installs.flatMap((install) =>
    listServiceAccounts(install)
      .flatMap(({ roleArn, isController }) => (roleArn && isController ? listPossibleArns(roleArn) : []))
      .flatMap((arn) => readRoleNameInArn(arn) ?? [])
      .map((name) => [name, install] as const),
  );

/** Whether a GitOps unit gives the role of that name to the add-on, or else to any, and can tell that this unit makes the role. */
export function isRoleCheckedElsewhere(
  name: string,
  profile: AddonProfile | undefined,
  otherUnits: OtherUnits,
): boolean {
  const isUsed = otherUnits
    .findAll(listInstallsByRoleName, name)
    .some(({ part, model }) => (!profile || findPublishedProfile(part) === profile) && !model.definesClusters);
  return isUsed && otherUnits.countEverywhere(listRolesByName, name) === 1;
}
