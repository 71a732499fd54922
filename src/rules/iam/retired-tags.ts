import { compareVersions } from '../../catalog/constraint.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Model } from '../../model/model.ts';
import type { OtherUnits } from '../../model/other-units.ts';
import { filterAllowing, listStatements, type PermissionStatement } from '../../model/permissions.ts';
import { code, formatList } from '../../text/prose.ts';
import { collectEvidence } from './features.ts';
import type { RoleUse } from './role-uses.ts';
import { listRequiredTags, type RequiredTag } from './tag-conditions.ts';

/** The actions that the role allows only on resources with a tag that this version of the controller no longer sets. */
export function checkRetiredTags(use: RoleUse, model: Model, otherUnits: OtherUnits): Problem[] {
  const { role, profile, needs, install, version } = use;
  const permissions = role.permissions();
  if (!version?.isExact || permissions.unread !== undefined) return [];
  const statements = listStatements(permissions);
  const needed = [...new Set(needs.needs.flatMap(({ actions }) => actions))];
  return (needs.retiredTags ?? []).flatMap(({ tag, since, successor, isSetByUser }) => {
    if (compareVersions(version.number, since) < 0) return [];
    const findRequirement = (statement: PermissionStatement): RequiredTag | undefined =>
      listRequiredTags(statement).find((each) => each.tag === tag);
    const barred = needed.filter((action) => {
      const allowing = filterAllowing(statements, action);
      return allowing.length > 0 && allowing.every(findRequirement);
    });
    const [first] = barred.flatMap((action) => filterAllowing(statements, action));
    const condition = first && findRequirement(first)?.condition;
    if (!condition || isSetByUser(collectEvidence(install, model, otherUnits))) return [];
    return {
      address: role.address,
      subject: `${profile.name} ${tag}`,
      certain: false,
      span: condition.key.origin ?? condition.at,
      title: `The role of ${code(profile.name)} ${version.number} asks for a tag that is no longer set`,
      detail: `It allows ${formatList(barred.map(code), 'and', 3)} only with the tag ${code(tag)}, which versions from ${since} do not set, so AWS will refuse those calls. Test ${code(successor)} instead.`,
      related: install ? [{ message: 'This install uses the role', span: install.at }] : [],
    };
  });
}
