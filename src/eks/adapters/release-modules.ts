// Modules that wrap one release: aws-ia/eks-blueprints-addon and cloudposse/helm-release.
import { fromPlain, string, textOf, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { itemsOf, memberOf, NOT_GIVEN, symbolOf, unlessNull } from '../collections.ts';
import type { Context } from '../context.ts';
import { helmInstall, roleSets, type Release } from '../installs/helm.ts';
import { consistentSettings } from '../installs/switched-on.ts';
import type { CreatedRole, HelmInstall } from '../model.ts';
import { callsOf } from '../modules/calls.ts';
import { innerPart, inputsOf } from '../modules/inputs.ts';
import { BLUEPRINTS_ADDON, CLOUDPOSSE_RELEASE } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceBehind } from '../part.ts';
import type { Settings } from '../settings.ts';

const ADDRESS = 'helm_release.this[0]';
const CHART_INPUTS = ['repository', 'chart', 'chart_version'];

/** What the releases of all these modules have in common. */
export const inModule = ({ call }: ModuleCall, context: Context): Pick<Release, 'channels' | 'setForm' | 'target'> => ({
  channels: ['set', 'set_sensitive'],
  setForm: 'list',
  target: () => context.targetOf(call.provider('helm')),
});

/** As Terraform's `coalesce`. */
const firstGiven = (...values: (Value | undefined)[]): Value | undefined =>
  values.find((value) => value !== undefined && textOf(value) !== '');

const chartIn = (
  inputs: Settings,
): Pick<Release, 'repository' | 'chartName' | 'version' | 'documents' | 'settings'> => ({
  repository: inputs.get('repository'),
  chartName: firstGiven(inputs.get('chart')) ?? NOT_GIVEN,
  version: inputs.get('chart_version'),
  documents: inputs.get('values'),
  settings: inputs,
});

function trustsOf(inputs: Settings, namespace: Value): CreatedRole['trusts'] {
  const { items, hidden } = itemsOf(inputs.get('oidc_providers'));
  if (hidden) return undefined;
  return items.map((provider) => ({
    namespace: unlessNull(memberOf(provider, 'namespace')) ?? namespace,
    serviceAccount: memberOf(provider, 'service_account') ?? NOT_GIVEN,
  }));
}

function blueprintsAddon(module: ModuleCall, context: Context): HelmInstall[] {
  const inputs = consistentSettings(module.call, inputsOf(module), CHART_INPUTS, ['create', 'create_release']);
  const presence = presenceBehind(inputs, inputs.get('create'), inputs.get('create_release'));
  if (!presence) return [];
  const part = innerPart(module, { address: ADDRESS, settings: inputs, presence });
  const namespace = firstGiven(inputs.get('namespace')) ?? string('default');
  const rolePresence = presenceBehind(presence, inputs.get('create_role') ?? fromPlain(false));
  const createdRole = rolePresence && {
    ...rolePresence,
    arn: symbolOf(module.call.address, 'iam_role_arn'),
    trusts: trustsOf(inputs, namespace),
  };
  const { items: annotations, hidden } = itemsOf(inputs.get('set_irsa_names'));
  const release: Release = {
    ...inModule(module, context),
    ...chartIn(inputs),
    releaseName: firstGiven(inputs.get('name'), inputs.get('chart')) ?? NOT_GIVEN,
    namespace,
    wait: inputs.get('wait') ?? fromPlain(false),
    createdRole,
    injected: { sets: roleSets(createdRole, hidden ? [...annotations, unknown(hidden)] : annotations, part) },
  };
  return [helmInstall(part, release, context)];
}

function cloudposseRelease(module: ModuleCall, context: Context): HelmInstall[] {
  const inputs = consistentSettings(module.call, inputsOf(module), CHART_INPUTS, ['enabled']);
  // Cloud Posse's modules take what is not given from a shared `context`.
  const label = (name: string): Value | undefined =>
    inputs.get(name) ?? unlessNull(memberOf(inputs.get('context'), name));
  const presence = presenceBehind(inputs, label('enabled'));
  if (!presence) return [];
  const part = innerPart(module, { address: ADDRESS, settings: inputs, presence });
  const rolePresence = presenceBehind(presence, inputs.get('iam_role_enabled') ?? fromPlain(false));
  const namespace = inputs.get('service_account_namespace');
  const serviceAccount = inputs.get('service_account_name');
  const createdRole = rolePresence && {
    ...rolePresence,
    arn: symbolOf(module.call.address, 'service_account_role_arn'),
    trusts: namespace && serviceAccount && [{ namespace, serviceAccount }],
  };
  const annotates =
    createdRole && presenceBehind(createdRole, inputs.get('service_account_role_arn_annotation_enabled'));
  const annotation = inputs.get('service_account_set_key_path');
  const release: Release = {
    ...inModule(module, context),
    ...chartIn(inputs),
    setForm: 'typed-list',
    releaseName: firstGiven(inputs.get('release_name'), label('name'), inputs.get('chart')) ?? NOT_GIVEN,
    namespace: inputs.get('kubernetes_namespace'),
    wait: inputs.get('wait') ?? fromPlain(true),
    createdRole,
    injected: { sets: annotates && annotation ? roleSets({ ...createdRole, ...annotates }, [annotation], part) : [] },
  };
  return [helmInstall(part, release, context)];
}

export const wrappedReleases = (context: Context): HelmInstall[] => [
  ...callsOf(context.moduleCalls, BLUEPRINTS_ADDON).flatMap((module) => blueprintsAddon(module, context)),
  ...callsOf(context.moduleCalls, CLOUDPOSSE_RELEASE).flatMap((module) => cloudposseRelease(module, context)),
];
