// What a role ARN stands for.
import type { ResourceInstance } from '../../../terraform/types.ts';
import { FlatText, HOLE, joinPieces } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import { hasUnknownLifecycle, readIgnoreChanges } from '../lifecycle.ts';
import { isSameText } from '../../../value/matching.ts';
import { blockSettings } from '../settings.ts';
import { readCreatedRoleTrust, readModuleRoleTrust, ROLE_OUTPUTS } from './module-roles.ts';
import { readModuleRolePermissions, readRolePermissions } from './permissions.ts';
import { combinePresence, presenceGivenFlags } from '../../../model/declaration.ts';
import { once } from '../../../util/memoize.ts';
import { toBoolean } from '../../../value/access.ts';
import { unknownUntilApply, unlessNull } from '../../../value/collections.ts';
import { readModuleInputs } from '../modules/inputs.ts';
import type { ModuleCall } from '../modules/types.ts';
import { readTrustPolicy } from './policy.ts';
import { classifyWrittenArn, type IamRole, type NonRoleArn, unwrapInterpolation } from '../../../model/identity.ts';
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
  return {
    ...combinePresence(resource),
    address: resource.address,
    at,
    name: unlessNull(resource.attribute('name')),
    trust: readTrustPolicy(policy, at, configuration),
    permissions: once(() => readRolePermissions(resource, configuration)),
  };
}

/** Each input that a module has had for its role's name, with the switch that makes the name a prefix. */
const NAME_INPUTS = [
  ['role_name', 'role_name_use_prefix'],
  ['iam_role_name', 'iam_role_use_name_prefix'],
  ['irsa_name', 'irsa_use_name_prefix'],
  ['name', 'use_name_prefix'],
] as const;

function readModuleRoleName(module: ModuleCall): Value | undefined {
  const inputs = readModuleInputs(module);
  // Version 19 of the EKS module's karpenter submodule has `iam_role_name` for its nodes' role.
  const own = NAME_INPUTS.filter(([name]) => module.likely.at(-1)?.hasInput(name));
  const [name, prefixSwitch] = own.find(([input]) => input === 'irsa_name') ?? own[0] ?? [];
  if (name === undefined) return undefined;
  const isPrefix = inputs.get(prefixSwitch);
  return isPrefix === undefined || toBoolean(isPrefix) === false ? inputs.get(name) : undefined;
}

function readModuleRole(module: ModuleCall, output: string, model: TerraformModel): IamRole | undefined {
  const trust = readModuleRoleTrust(module, output, model);
  if (!trust) return undefined;
  const { address, header: at } = module.call;
  const name = readModuleRoleName(module);
  const permissions = once(() => readModuleRolePermissions(module, { name }, model.configuration));
  return { ...combinePresence(module.call), address, at, name, trust, permissions };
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
    if (!maker || maker.newerInputs.length > 0) return undefined;
    const trust = readCreatedRoleTrust(created, { ...blockSettings(install.declaredBy), at: install.at });
    const release = /^\.module\.([\w-]+)\./.exec(address.slice(maker.call.address.length))?.[1];
    return {
      ...combinePresence(created),
      address: address.replace(/\.aws_iam_role\..*/, ''),
      at: install.at,
      trust,
      permissions: once(() => readModuleRolePermissions(maker, { release }, model.configuration)),
    };
  }
  const module = model.moduleCalls.find(({ call }) => call.address === address);
  return module && readModuleRole(module, output, model);
}

const CREATE_SWITCHES = ['create', 'create_role', 'create_irsa'];

function listModuleRoles(module: ModuleCall, model: TerraformModel): IamRole[] {
  const inputs = readModuleInputs(module);
  // Version 19 of the karpenter submodule has `create_iam_role` for its nodes' role.
  const switches = inputs.get('create_irsa') ? CREATE_SWITCHES : [...CREATE_SWITCHES, 'create_iam_role'];
  const presence = presenceGivenFlags(module.call, ...switches.map((name) => inputs.get(name)));
  const [role] = presence ? [...ROLE_OUTPUTS].flatMap((output) => readModuleRole(module, output, model) ?? []) : [];
  return role ? [{ ...role, ...presence }] : [];
}

export function listRoles(model: TerraformModel): IamRole[] {
  const arns = [
    ...model.configuration.resources(['aws_iam_role']).map(({ address }) => unknownUntilApply(address, 'arn')),
    ...model.installs.flatMap((install) => (install.kind === 'helm' && install.createdRole?.arn) || []),
  ];
  return [
    ...arns.flatMap((arn) => findRoleByArn(arn, model) ?? []),
    ...model.moduleCalls.flatMap((module) => listModuleRoles(module, model)),
  ];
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
  return classifyWrittenArn(arn);
}
