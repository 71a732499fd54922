// Finds the role that an ARN stands for when another unit creates it.
import { unwrapInterpolation, type IamRole } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import type { OtherUnits, PartInUnit, PartLister } from '../../model/other-units.ts';
import { memoizeWeak } from '../../util/memoize.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { fillInClusterNames } from './names.ts';

/** The name at the end of a role's ARN, after any path. The partition and the account may be unknown. */
export const readRoleNameInArn = (arn: Value): string | undefined =>
  arn.sensitive ? undefined : /^arn:[^:]+:iam::[^:]*:role\/(?:[\w+=,.@-]+\/)*([\w+=,.@-]+)$/.exec(flatText(arn))?.[1];

export const readRoleName = ({ name }: IamRole, model: Model): string | undefined =>
  name && nonSensitiveText(fillInClusterNames(name, model));

export const listRolesByName: PartLister<IamRole> = (model) =>
  model.identities.roles().flatMap((role) => {
    const name = readRoleName(role, model);
    return name === undefined ? [] : [[name, role] as const];
  });

/** Two units may each have an `aws_iam_role.this`, so the address gains the folder. */
export function toForeignRole({ part: role, folder }: Pick<PartInUnit<IamRole>, 'part' | 'folder'>): IamRole {
  return { ...role, address: `${folder}:${role.address}`, declaredIn: folder };
}

export function createForeignRoleFinder(model: Model, otherUnits: OtherUnits): (arn: Value) => IamRole | undefined {
  return memoizeWeak((given: Value) => {
    const arn = unwrapInterpolation(given);
    const output = model.followOutput?.(arn, otherUnits);
    if (output) {
      const role = output.model.identities.findRole(unwrapInterpolation(output.part));
      return role && toForeignRole({ part: role, folder: output.folder });
    }
    const name = readRoleNameInArn(arn);
    // A unit that has a role of that name itself more likely means its own.
    if (name === undefined || model.identities.roles().some((own) => readRoleName(own, model) === name))
      return undefined;
    const named = otherUnits.findUnique(listRolesByName, name);
    // Another AWS account may have a role of the same name.
    return named && { ...toForeignRole(named), isGuessed: true };
  });
}
