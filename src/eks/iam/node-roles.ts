// Whether a node's role can do more than a node needs.
import type { ResourceInstance } from '../../terraform/types.ts';
import { possibilitiesOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { NodeRole } from '../clusters/types.ts';
import { flatText, mayMatch } from '../matching.ts';
import type { Model } from '../model.ts';
import { parseSource } from '../modules/source.ts';
import { withoutKeys } from '../part.ts';
import { oneOrMany, UNSEEN } from './policy.ts';
import { resourceBehind } from './roles.ts';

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

/** The resources that give a role permissions, with the arguments that name the role and a managed policy. */
export const GRANTS = new Map([
  ['aws_iam_role_policy_attachment', { role: 'role', policy: 'policy_arn' }],
  ['aws_iam_policy_attachment', { role: 'roles', policy: 'policy_arn' }],
  ['aws_iam_role_policy_attachments_exclusive', { role: 'role_name', policy: 'policy_arns' }],
  ['aws_iam_role_policy', { role: 'role', policy: 'policy' }],
]);

function isNodePolicy(arn: Value, except: string | undefined): boolean {
  const name = /:iam::aws:policy\/(\w+)$/.exec(flatText(arn))?.[1];
  return name !== undefined && NODE_POLICIES.has(name) && name !== except && !arn.assumed;
}

/** Only a name that is plainly another role's rules it out. */
function mayName(name: Value, address: string, own: Value | undefined, model: Model): boolean {
  return possibilitiesOf(name).some((branch) => {
    const source = branch.reference?.address;
    if (source === address) return true;
    const resource = resourceBehind(branch, model);
    const isOtherRole = resource?.type === 'aws_iam_role' && resource.mode === 'resource';
    const isOtherModule = model.moduleCalls.some(({ call }) => call.address === source);
    return !isOtherRole && !isOtherModule && mayMatch(branch, own ?? UNSEEN);
  });
}

function policiesAttachedTo(address: string, name: Value | undefined, model: Model): Value[] {
  return model.configuration.resources([...GRANTS.keys()]).flatMap((grant) => {
    const { role = '', policy = '' } = GRANTS.get(grant.type) ?? {};
    const mayBeForIt = oneOrMany(grant.attribute(role)).some((named) => mayName(named, address, name, model));
    return mayBeForIt ? oneOrMany(grant.attribute(policy)) : [];
  });
}

function policiesOfResource(role: ResourceInstance, model: Model): Value[] {
  const unread = model.configuration.remoteModules((source) => !parseSource(source));
  const isHandedOn = unread.some((call) => call.dependencies().includes(withoutKeys(role.address)));
  if (isHandedOn || role.members.some(({ name }) => name === 'inline_policy')) return [UNSEEN];
  return [
    ...oneOrMany(role.attribute('managed_policy_arns')),
    ...policiesAttachedTo(role.address, role.attribute('name'), model),
  ];
}

function policiesOf(role: NodeRole, model: Model): Value[] {
  if (role.kind === 'given') {
    const resource = resourceBehind(role.arn, model);
    const isDefined = resource?.type === 'aws_iam_role' && resource.mode === 'resource';
    return isDefined ? policiesOfResource(resource, model) : [UNSEEN];
  }
  const { items, hidden, assumed } = role.policyArns;
  if (role.hasInlinePolicy || hidden || assumed) return [UNSEEN];
  return [...items, ...policiesAttachedTo(role.outputs.address, undefined, model)];
}

/** True only when all of its policies are in view, and are those that nodes commonly have, other than `except`. */
export const isPlainNodeRole = (role: NodeRole, model: Model, except?: string): boolean =>
  policiesOf(role, model).every((arn) => isNodePolicy(arn, except));
