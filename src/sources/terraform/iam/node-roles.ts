// Whether a node's role can do more than a node needs.
import type { ResourceInstance } from '../../../terraform/types.ts';
import { possibleValues } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import type { NodeRole } from '../../../model/cluster.ts';
import { flatText, mayMatch } from '../../../value/matching.ts';
import { parseKnownModuleSource } from '../modules/source.ts';
import { stripInstanceKeys } from '../../../model/declaration.ts';
import { POLICY_ATTACHMENT_TYPES } from './attachments.ts';
import { toValueList, UNREADABLE } from './policy.ts';
import { findReferencedResource } from './roles.ts';
import type { TerraformModel } from '../model.ts';

/** AWS managed policies that nodes commonly carry. None lets a controller change volumes, load balancers, DNS or groups. */
const NODE_POLICIES = new Set([
  'AmazonEKSWorkerNodePolicy',
  'AmazonEKSWorkerNodeMinimalPolicy',
  'AmazonEKS_CNI_Policy',
  'AmazonEC2ContainerRegistryReadOnly',
  'AmazonEC2ContainerRegistryPullOnly',
  'AmazonEC2ContainerRegistryPowerUser',
  'AmazonSSMManagedInstanceCore',
  'CloudWatchAgentServerPolicy',
  'AWSXrayWriteOnlyAccess',
]);

function isNodePolicy(arn: Value, except: string | undefined): boolean {
  const name = /:iam::aws:policy\/(\w+)$/.exec(flatText(arn))?.[1];
  return name !== undefined && NODE_POLICIES.has(name) && name !== except && !arn.assumed;
}

/** Only a name that is plainly another role's rules it out. */
function mayReferToRole(name: Value, address: string, own: Value | undefined, model: TerraformModel): boolean {
  return possibleValues(name).some((branch) => {
    const source = branch.reference?.address;
    if (source === address) return true;
    const resource = findReferencedResource(branch, model);
    const isOtherRole = resource?.type === 'aws_iam_role' && resource.mode === 'resource';
    const isOtherModule = model.moduleCalls.some(({ call }) => call.address === source);
    return !isOtherRole && !isOtherModule && mayMatch(branch, own ?? UNREADABLE);
  });
}

function listAttachedPolicies(address: string, name: Value | undefined, model: TerraformModel): Value[] {
  return model.configuration.resources([...POLICY_ATTACHMENT_TYPES.keys()]).flatMap((grant) => {
    const { role = '', policy = '' } = POLICY_ATTACHMENT_TYPES.get(grant.type) ?? {};
    const mayBeForIt = toValueList(grant.attribute(role)).some((named) => mayReferToRole(named, address, name, model));
    return mayBeForIt ? toValueList(grant.attribute(policy)) : [];
  });
}

function listRoleResourcePolicies(role: ResourceInstance, model: TerraformModel): Value[] {
  const unread = model.configuration.remoteModules((source) => !parseKnownModuleSource(source));
  const isHandedOn = unread.some((call) => call.dependencies().includes(stripInstanceKeys(role.address)));
  if (isHandedOn || role.members.some(({ name }) => name === 'inline_policy')) return [UNREADABLE];
  return [
    ...toValueList(role.attribute('managed_policy_arns')),
    ...listAttachedPolicies(role.address, role.attribute('name'), model),
  ];
}

function listNodeRolePolicies(role: NodeRole, model: TerraformModel): Value[] {
  if (role.kind === 'given') {
    const resource = findReferencedResource(role.arn, model);
    const isDefined = resource?.type === 'aws_iam_role' && resource.mode === 'resource';
    return isDefined ? listRoleResourcePolicies(resource, model) : [UNREADABLE];
  }
  const { items, hidden, assumed } = role.policyArns;
  if (role.hasInlinePolicy || hidden || assumed) return [UNREADABLE];
  return [...items, ...listAttachedPolicies(role.outputs.address, undefined, model)];
}

/** True only when all of its policies are in view, and are those that nodes commonly have, other than `except`. */
export const hasOnlyNodePolicies = (role: NodeRole, model: TerraformModel, except?: string): boolean =>
  listNodeRolePolicies(role, model).every((arn) => isNodePolicy(arn, except));
