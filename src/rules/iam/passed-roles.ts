import type { Problem } from '../../findings/finding.ts';
import type { Model } from '../../model/model.ts';
import { filterAllowing, listStatements } from '../../model/permissions.ts';
import { code } from '../../text/prose.ts';
import { valueAt } from '../../value/access.ts';
import type { RoleUse } from './role-uses.ts';

/**
 * The objects that name a role which the controller may not pass to EC2. Both sides must refer to roles that the unit
 * creates. It is never certain, because a module can hand on a role that it is given.
 */
export function checkPassedRoles({ role, needs: { passesRoles }, install }: RoleUse, model: Model): Problem[] {
  const { identities } = model;
  const permissions = role.permissions();
  if (!passesRoles || permissions.unread !== undefined) return [];
  const passable = filterAllowing(listStatements(permissions), 'iam:PassRole')
    .flatMap(({ resources }) => resources)
    .map((arn) => identities.identifyRole(arn));
  if (passable.length === 0 || passable.includes(undefined)) return [];
  const objects = model.manifests().items.filter(({ kind }) => kind === passesRoles.kind);
  return objects.flatMap((object) => {
    const name = valueAt(object.body, ['spec', passesRoles.field]);
    const passed = name && identities.identifyRole(name);
    if (!passed || passable.includes(passed) || object.target().cluster !== install?.target().cluster) return [];
    return {
      address: object.address,
      subject: `${object.key} iam:PassRole`,
      certain: false,
      span: object.at,
      title: `The controller may not pass the role of this ${code(passesRoles.kind)} to EC2`,
      detail: `${code(role.address)} allows \`iam:PassRole\` only on other roles than ${code(passed)}, so no node of this class will be launched. Allow the action on that role's ARN too.`,
      related: [{ message: "This is the controller's role", span: role.at }],
    };
  });
}
