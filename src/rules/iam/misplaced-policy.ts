import { PROFILES } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { KarpenterSupport, Model } from '../../model/model.ts';
import { listStatements, mayAllow } from '../../model/permissions.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';

/**
 * The module makes one role for the controller and one for its nodes, and their inputs are easily mixed up. A policy on
 * the nodes' role with nothing but the controller's actions shows what the controller needs, whatever its version.
 */
export function checkMisplacedPolicies({ controllerRoleArn, nodeRole }: KarpenterSupport, model: Model): Problem[] {
  const role = controllerRoleArn && model.identities.findRole(controllerRoleArn);
  const permissions = role?.permissions();
  if (!role || !permissions || permissions.unread !== undefined || nodeRole.kind !== 'created') return [];
  const needs = PROFILES.flatMap((profile) => (profile.launchesNodes && profile.permissions?.needs) || []);
  // What only a feature needs, such as reading a queue, may be meant for the pods that use the nodes' role.
  const needed = new Set(needs.filter(({ when }) => !when).flatMap(({ actions }) => actions));
  const held = listStatements(permissions);
  return model.identities.nodePermissions(nodeRole).policies.flatMap((policy) => {
    if (policy.author !== 'repository' || policy.mayNotApply || policy.unread !== undefined) return [];
    if (policy.statements.some(({ effect }) => textOf(effect) === 'Deny')) return [];
    const actions = [...new Set(policy.statements.flatMap((statement) => statement.actions.map(flatText)))];
    if (actions.length === 0 || !actions.every((action) => needed.has(action) && !mayAllow(held, action))) return [];
    return {
      address: policy.address,
      subject: 'node role',
      certain: false,
      span: policy.at,
      title: "This policy is on the nodes' role, and not on the controller's",
      detail: `The controller calls ${formatList(actions.map(code), 'and', 3)} with its own role, which does not allow that, so AWS will refuse the calls. Attach the policy to the controller's role.`,
      related: [{ message: "This makes the controller's role", span: role.at }],
    };
  });
}
