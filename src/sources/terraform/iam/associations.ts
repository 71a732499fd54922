// Pod Identity associations: resources, settings of add-ons, and those that modules make.
import { memoizeWeak } from '../../../util/memoize.ts';
import type { Value } from '../../../value/value.ts';
import { NOT_GIVEN, unknownUntilApply, unlessNull } from '../../../value/collections.ts';
import { listServiceAccounts } from '../../../analysis/installs/accounts.ts';
import { filterCallsToPackage } from '../modules/calls.ts';
import { readInputEntriesWithUnknown, readModuleInputs, readInputObject, locateInput } from '../modules/inputs.ts';
import { POD_IDENTITY_MODULE } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { isCertainlyOff, presenceGivenFlags, combinePresence } from '../../../model/declaration.ts';
import { blockSettings, toDeclaration, withFallback, type Settings } from '../settings.ts';
import { UNREADABLE } from './policy.ts';
import type { Association } from '../../../model/identity.ts';
import { type TerraformModel, type TerraformManagedInstall, terraformBlock } from '../model.ts';

export const ASSOCIATION_RESOURCE_TYPE = 'aws_eks_pod_identity_association';

const readAssociatedAccount = (
  settings: Settings,
): Pick<Association, 'namespace' | 'serviceAccount' | 'disablesSessionTags'> => ({
  namespace: settings.get('namespace') ?? NOT_GIVEN,
  serviceAccount: settings.get('service_account') ?? NOT_GIVEN,
  disablesSessionTags: settings.get('disable_session_tags'),
});

const readAssociationResources = (model: TerraformModel): Association[] =>
  model.configuration.resources([ASSOCIATION_RESOURCE_TYPE]).map((resource) => {
    const settings = blockSettings(resource);
    return {
      ...combinePresence(settings),
      ...readAssociatedAccount(settings),
      address: resource.address,
      declaration: toDeclaration(resource),
      key: '',
      at: resource.header,
      cluster: model.resolveCluster(settings.get('cluster_name') ?? NOT_GIVEN, resource.provider()),
      roleArn: settings.get('role_arn') ?? NOT_GIVEN,
      purposes: [],
    };
  });

function readAddonAssociations(addon: TerraformManagedInstall): Association[] {
  const { items, hidden } = addon.podIdentities;
  const unseen = { at: addon.at, conditional: true, serviceAccount: UNREADABLE, roleArn: UNREADABLE };
  return (hidden ? [...items, unseen] : items).map(({ at, conditional, serviceAccount, roleArn }, index) => ({
    ...combinePresence(addon, { conditional, assumed: addon.podIdentities.assumed }),
    address: addon.address,
    declaration: addon,
    key: String(index),
    at,
    cluster: addon.target().cluster,
    namespace: listServiceAccounts(addon)[0]?.namespace ?? UNREADABLE,
    serviceAccount: serviceAccount ?? NOT_GIVEN,
    roleArn: roleArn ?? NOT_GIVEN,
    addon,
    purposes: [],
  }));
}

function readModuleAssociations(module: ModuleCall, model: TerraformModel): Association[] {
  const { call } = module;
  const inputs = readModuleInputs(module);
  const presence = presenceGivenFlags(call, inputs.get('create'));
  if (!presence) return [];
  const input = 'association_defaults';
  const defaults = readInputObject(module, input, call.attribute(input), locateInput(module, input));
  const flags = call.members.map(({ name }) => name).filter((name) => /^attach_\w+_policy$/.test(name));
  return readInputEntriesWithUnknown(module, 'associations').map(({ index, settings: own }) => {
    const settings = withFallback(own, defaults);
    return {
      ...combinePresence(presence, own),
      ...readAssociatedAccount(settings),
      address: call.address,
      declaration: toDeclaration(call),
      key: index,
      at: own.at,
      cluster: model.resolveCluster(settings.get('cluster_name') ?? NOT_GIVEN, call.provider('aws')),
      roleArn: unknownUntilApply(call.address, 'iam_role_arn'),
      purposes: flags.filter((flag) => !isCertainlyOff(call.attribute(flag))),
    };
  });
}

function readKarpenterAssociations(model: TerraformModel): Association[] {
  return model.karpenterSupport().flatMap((support) => {
    const { association, address, at, cluster, controllerRoleArn } = support;
    if (!association) return [];
    const asked = terraformBlock(support).members.find(({ name }) => name === 'create_pod_identity_association');
    const roleArn: Value = controllerRoleArn ?? NOT_GIVEN;
    const purposes = ['karpenter'];
    return {
      ...association,
      address,
      declaration: support,
      key: '',
      at: asked?.nameSpan ?? at,
      cluster,
      roleArn,
      purposes,
      implicit: !asked,
    };
  });
}

function addBlockSettings(association: Association): Association {
  const block = terraformBlock(association.declaration);
  const repetition = block.attributeSourceText('count') ?? block.attributeSourceText('for_each') ?? '';
  const condition = `${block.module.address} ${repetition}`;
  return { ...association, region: unlessNull(block.attribute('region')), condition };
}

/** One whose account is unknown stands for all that cannot be seen of a module's or an add-on's list. */
export const listAssociations = memoizeWeak((model: TerraformModel): readonly Association[] =>
  [
    ...readAssociationResources(model),
    ...model.installs.flatMap((install) => (install.kind === 'managed' ? readAddonAssociations(install) : [])),
    ...filterCallsToPackage(model.moduleCalls, POD_IDENTITY_MODULE).flatMap((module) =>
      readModuleAssociations(module, model),
    ),
    ...readKarpenterAssociations(model),
  ].map(addBlockSettings),
);
