// What a role ARN stands for.
import type { ResourceInstance } from '../../../terraform/types.ts';
import { FlatText, HOLE, joinPieces } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import { hasUnknownLifecycle, readIgnoreChanges } from '../lifecycle.ts';
import { flatText, isSameText } from '../../../value/matching.ts';
import { blockSettings } from '../settings.ts';
import { readCreatedRoleTrust, readModuleRoleTrust } from './module-roles.ts';
import { readTrustPolicy } from './policy.ts';
import { type IamRole, type NonRoleArn, unwrapInterpolation } from '../../../model/identity.ts';
import type { TerraformModel } from '../model.ts';

export function findReferencedResource({ reference }: Value, model: TerraformModel): ResourceInstance | undefined {
  const instance = reference && model.configuration.instanceAt(reference.address);
  return instance && 'type' in instance ? instance : undefined;
}

/** The role whose `name` ends an ARN that is put together by hand. */
function findRoleNamedInArn(arn: Value, model: TerraformModel): ResourceInstance | undefined {
  const flat = new FlatText(arn);
  const prefix = /^arn:[^:]+:iam::[^:]*:role\//.exec(flat.text)?.[0];
  if (prefix === undefined) return undefined;
  const name = joinPieces(flat.piecesIn(prefix.length, flat.text.length));
  // An account that is typed out may be another one, with a role of the same name.
  const isOwnAccount = prefix.includes(`::${HOLE}:`);
  return (
    findReferencedResource(unwrapInterpolation(name), model) ?? (isOwnAccount ? findRoleByName(name, model) : undefined)
  );
}

function findRoleByName(name: Value, { configuration }: TerraformModel): ResourceInstance | undefined {
  const [only, other] = configuration.resources(['aws_iam_role']).filter((role) => {
    const own = role.attribute('name');
    return own !== undefined && isSameText(own, name) && !role.attribute('path');
  });
  return other ? undefined : only;
}

function readRoleResource(
  resource: ResourceInstance | undefined,
  { configuration }: TerraformModel,
): IamRole | undefined {
  const isRole = resource?.type === 'aws_iam_role' && resource.mode === 'resource';
  const policy = isRole ? resource.attribute('assume_role_policy') : undefined;
  if (!resource || !policy || hasUnknownLifecycle(resource)) return undefined;
  if (readIgnoreChanges(resource).covers('assume_role_policy')) return undefined;
  const at = resource.members.find(({ name }) => name === 'assume_role_policy')?.nameSpan ?? resource.header;
  return { address: resource.address, at, trust: readTrustPolicy(policy, at, configuration) };
}

/** Undefined unless it is the ARN of a role that this configuration creates. */
export function findRoleByArn(arn: Value, model: TerraformModel): IamRole | undefined {
  const { address, path = [] } = arn.reference ?? {};
  if (arn.kind !== 'unknown' || address === undefined) return readRoleResource(findRoleNamedInArn(arn, model), model);
  const output = path.join('.');
  const resource = findReferencedResource(arn, model);
  if (resource) return output === 'arn' ? readRoleResource(resource, model) : undefined;

  for (const install of model.installs) {
    const created = install.kind === 'helm' ? install.createdRole : undefined;
    if (created?.arn.reference?.address !== address || created.arn.reference.path.join('.') !== output) continue;
    const maker = model.moduleCalls.find(({ call }) => call === install.declaredBy);
    if (maker && maker.newerInputs.length > 0) return undefined;
    const trust = readCreatedRoleTrust(created, { ...blockSettings(install.declaredBy), at: install.at });
    return { address: address.replace(/\.aws_iam_role\..*/, ''), at: install.at, trust };
  }
  const module = model.moduleCalls.find(({ call }) => call.address === address);
  const trust = module && readModuleRoleTrust(module, output, model);
  return trust && { address, at: module.call.header, trust };
}

const OTHER_TYPES = new Map<string, NonRoleArn['is']>([
  ['aws_iam_policy', 'policy'],
  ['aws_iam_role_policy_attachment', 'policy'],
  ['aws_iam_instance_profile', 'instance-profile'],
  ['aws_iam_openid_connect_provider', 'oidc-provider'],
]);

function classifyAttribute(type: string, attribute: string): NonRoleArn['is'] | undefined {
  if (type === 'aws_iam_role' && (attribute === 'name' || attribute === 'id')) return 'role-name';
  return attribute === 'arn' || attribute === 'policy_arn' ? OTHER_TYPES.get(type) : undefined;
}

function classifyOutput(module: TerraformModel['moduleCalls'][number], output: string): NonRoleArn['is'] | undefined {
  if (output === 'iam_policy_arn' || (output === 'arn' && module.subdirectory.endsWith('policy'))) return 'policy';
  if (output === 'iam_role_name' || (output === 'name' && module.subdirectory.includes('role'))) return 'role-name';
  return output === 'oidc_provider_arn' ? 'oidc-provider' : undefined;
}

/** What a value that should be a role's ARN certainly is instead. */
export function classifyNonRoleArn(arn: Value, model: TerraformModel): NonRoleArn | undefined {
  const { address, path = [] } = arn.reference ?? {};
  const resource = findReferencedResource(arn, model);
  const module = model.moduleCalls.find(({ call }) => call.address === address);
  const is =
    (resource && classifyAttribute(resource.type, path.join('.'))) ??
    (module && classifyOutput(module, path.join('.')));
  if (is) return { is, at: (resource ?? module?.call)?.header };
  return /^arn:[^:]+:iam::[^:]*:policy\//.test(flatText(arn)) ? { is: 'policy' } : undefined;
}
