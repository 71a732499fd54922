// Pod Identity associations: resources, settings of add-ons, and those that modules make.
import { perObject } from '../../text/once.ts';
import type { Value } from '../../value/value.ts';
import { NOT_GIVEN, symbolOf } from '../collections.ts';
import { accountsOf } from '../installs/accounts.ts';
import type { ManagedInstall, Model } from '../model.ts';
import { callsOf } from '../modules/calls.ts';
import { entriesAndRest, inputsOf, objectIn, placeOfInput } from '../modules/inputs.ts';
import { POD_IDENTITY } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { isOff, presenceBehind, presenceWithin } from '../part.ts';
import { blockSettings, withFallback, type Settings } from '../settings.ts';
import { UNSEEN } from './policy.ts';
import type { Association } from './types.ts';

export const ASSOCIATION = 'aws_eks_pod_identity_association';

const accountIn = (settings: Settings): Pick<Association, 'namespace' | 'serviceAccount' | 'disablesSessionTags'> => ({
  namespace: settings.get('namespace') ?? NOT_GIVEN,
  serviceAccount: settings.get('service_account') ?? NOT_GIVEN,
  disablesSessionTags: settings.get('disable_session_tags'),
});

const resourceAssociations = (model: Model): Association[] =>
  model.configuration.resources([ASSOCIATION]).map((resource) => {
    const settings = blockSettings(resource);
    return {
      ...presenceWithin(settings),
      ...accountIn(settings),
      address: resource.address,
      key: '',
      at: resource.header,
      cluster: model.clusterOf(settings.get('cluster_name') ?? NOT_GIVEN, resource.provider()),
      roleArn: settings.get('role_arn') ?? NOT_GIVEN,
      purposes: [],
    };
  });

function addonAssociations(addon: ManagedInstall): Association[] {
  const { items, hidden } = addon.podIdentities;
  const unseen = { at: addon.at, conditional: true, serviceAccount: UNSEEN, roleArn: UNSEEN };
  return (hidden ? [...items, unseen] : items).map(({ at, conditional, serviceAccount, roleArn }, index) => ({
    ...presenceWithin(addon, { conditional, assumed: addon.podIdentities.assumed }),
    address: addon.address,
    key: String(index),
    at,
    cluster: addon.target().cluster,
    namespace: accountsOf(addon)[0]?.namespace ?? UNSEEN,
    serviceAccount: serviceAccount ?? NOT_GIVEN,
    roleArn: roleArn ?? NOT_GIVEN,
    addon,
    purposes: [],
  }));
}

function moduleAssociations(module: ModuleCall, model: Model): Association[] {
  const { call } = module;
  const inputs = inputsOf(module);
  const presence = presenceBehind(call, inputs.get('create'));
  if (!presence) return [];
  const input = 'association_defaults';
  const defaults = objectIn(module, input, call.attribute(input), placeOfInput(module, input));
  const flags = call.members.map(({ name }) => name).filter((name) => /^attach_\w+_policy$/.test(name));
  return entriesAndRest(module, 'associations').map(({ index, settings: own }) => {
    const settings = withFallback(own, defaults);
    return {
      ...presenceWithin(presence, own),
      ...accountIn(settings),
      address: call.address,
      key: index,
      at: own.at,
      cluster: model.clusterOf(settings.get('cluster_name') ?? NOT_GIVEN, call.provider('aws')),
      roleArn: symbolOf(call.address, 'iam_role_arn'),
      purposes: flags.filter((flag) => !isOff(call.attribute(flag))),
    };
  });
}

function karpenterAssociations(model: Model): Association[] {
  return model.karpenterSupport().flatMap(({ association, address, at, cluster, controllerRoleArn, declaredBy }) => {
    if (!association) return [];
    const asked = declaredBy.members.find(({ name }) => name === 'create_pod_identity_association');
    const roleArn: Value = controllerRoleArn ?? NOT_GIVEN;
    const purposes = ['karpenter'];
    return {
      ...association,
      address,
      key: '',
      at: asked?.nameSpan ?? at,
      cluster,
      roleArn,
      purposes,
      implicit: !asked,
    };
  });
}

/** One whose account is unknown stands for all that cannot be seen of a module's or an add-on's list. */
export const associationsOf = perObject((model: Model): readonly Association[] => [
  ...resourceAssociations(model),
  ...model.installs.flatMap((install) => (install.kind === 'managed' ? addonAssociations(install) : [])),
  ...callsOf(model.moduleCalls, POD_IDENTITY).flatMap((module) => moduleAssociations(module, model)),
  ...karpenterAssociations(model),
]);
