// Who else has a policy, besides the roles that the configuration creates. Widening the policy widens them too.
import type { Policy } from '../../../model/permissions.ts';
import type { ResourceInstance } from '../../../terraform/types.ts';
import { spanKey } from '../../../text/span.ts';
import { isSameText } from '../../../value/matching.ts';
import type { Value } from '../../../value/value.ts';
import type { TerraformModel } from '../model.ts';
import { AttachmentReader, POLICY_ATTACHMENT_TYPES } from './attachments.ts';
import { toValueList } from './policy.ts';

/** The resources that give people permissions, with the argument that has the policy. */
const TYPES_FOR_PEOPLE = new Map([
  ['aws_iam_user_policy', 'policy'],
  ['aws_iam_group_policy', 'policy'],
  ['aws_iam_user_policy_attachment', 'policy_arn'],
  ['aws_iam_group_policy_attachment', 'policy_arn'],
  ['aws_iam_user_policy_attachments_exclusive', 'policy_arns'],
  ['aws_iam_group_policy_attachments_exclusive', 'policy_arns'],
]);

export const listCreatedPolicies = ({ configuration }: TerraformModel): Policy[] =>
  configuration
    .resources(['aws_iam_policy'])
    .flatMap((policy) => new AttachmentReader(configuration).readPolicyMember(policy));

export function findOutsideHolder({ at }: Policy, { configuration, identities }: TerraformModel): string | undefined {
  const isOwnRole = (role: Value): boolean =>
    identities.identifyRole(role) !== undefined ||
    identities.roles().some(({ name }) => name && isSameText(name, role));
  const reachesOutside = (resource: ResourceInstance): boolean => {
    const list = (member: string): readonly Value[] => toValueList(resource.attribute(member));
    const roleMember = POLICY_ATTACHMENT_TYPES.get(resource.type)?.role;
    return !roleMember || list('users').length + list('groups').length > 0 || !list(roleMember).every(isOwnRole);
  };
  const hasPolicy = (resource: ResourceInstance): boolean => {
    const member = TYPES_FOR_PEOPLE.get(resource.type) ?? POLICY_ATTACHMENT_TYPES.get(resource.type)?.policy ?? '';
    const policies = new AttachmentReader(configuration).readAttachment(resource, member);
    return policies.some((policy) => spanKey(policy.at) === spanKey(at));
  };
  return configuration
    .resources([...TYPES_FOR_PEOPLE.keys(), ...POLICY_ATTACHMENT_TYPES.keys()])
    .find((resource) => reachesOutside(resource) && hasPolicy(resource))?.address;
}
