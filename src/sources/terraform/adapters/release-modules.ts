// Modules that wrap one release: aws-ia/eks-blueprints-addon and cloudposse/helm-release.
import { fromPlain, string, textOf, unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { listItems, getMember, NOT_GIVEN, unknownUntilApply, unlessNull } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { createHelmInstall, buildRoleSetEntries, type ReleaseArguments } from '../installs/helm.ts';
import { dropImpossibleCombinations } from '../installs/switched-on.ts';
import type { CreatedRole } from '../../../model/install.ts';
import { filterCallsToPackage } from '../modules/calls.ts';
import { createInnerDeclaration, readModuleInputs } from '../modules/inputs.ts';
import { BLUEPRINTS_ADDON, CLOUDPOSSE_RELEASE } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceGivenFlags } from '../../../model/declaration.ts';
import type { Settings } from '../settings.ts';
import type { TerraformHelmInstall } from '../model.ts';

const ADDRESS = 'helm_release.this[0]';
const CHART_INPUTS = ['repository', 'chart', 'chart_version'];

/** What the releases of all these modules have in common. */
export const moduleReleaseDefaults = (
  { call }: ModuleCall,
  context: AdapterContext,
): Pick<ReleaseArguments, 'channels' | 'setForm' | 'target'> => ({
  channels: ['set', 'set_sensitive'],
  setForm: 'list',
  target: () => context.resolveTarget(call.provider('helm')),
});

/** As Terraform's `coalesce`. */
const firstGiven = (...values: (Value | undefined)[]): Value | undefined =>
  values.find((value) => value !== undefined && textOf(value) !== '');

const readChartInputs = (
  inputs: Settings,
): Pick<ReleaseArguments, 'repository' | 'chartName' | 'version' | 'documents' | 'settings'> => ({
  repository: inputs.get('repository'),
  chartName: firstGiven(inputs.get('chart')) ?? NOT_GIVEN,
  version: inputs.get('chart_version'),
  documents: inputs.get('values'),
  settings: inputs,
});

function readTrustedAccounts(inputs: Settings, namespace: Value): CreatedRole['trusts'] {
  const { items, hidden } = listItems(inputs.get('oidc_providers'));
  if (hidden) return undefined;
  return items.map((provider) => ({
    namespace: unlessNull(getMember(provider, 'namespace')) ?? namespace,
    serviceAccount: getMember(provider, 'service_account') ?? NOT_GIVEN,
  }));
}

function readBlueprintsAddon(module: ModuleCall, context: AdapterContext): TerraformHelmInstall[] {
  const inputs = dropImpossibleCombinations(module.call, readModuleInputs(module), CHART_INPUTS, [
    'create',
    'create_release',
  ]);
  const presence = presenceGivenFlags(inputs, inputs.get('create'), inputs.get('create_release'));
  if (!presence) return [];
  const declaration = createInnerDeclaration(module, { address: ADDRESS, settings: inputs, presence });
  const namespace = firstGiven(inputs.get('namespace')) ?? string('default');
  const rolePresence = presenceGivenFlags(presence, inputs.get('create_role') ?? fromPlain(false));
  const createdRole = rolePresence && {
    ...rolePresence,
    arn: unknownUntilApply(module.call.address, 'iam_role_arn'),
    trusts: readTrustedAccounts(inputs, namespace),
  };
  const { items: annotations, hidden } = listItems(inputs.get('set_irsa_names'));
  const release: ReleaseArguments = {
    ...moduleReleaseDefaults(module, context),
    ...readChartInputs(inputs),
    releaseName: firstGiven(inputs.get('name'), inputs.get('chart')) ?? NOT_GIVEN,
    namespace,
    wait: inputs.get('wait') ?? fromPlain(false),
    createdRole,
    injected: {
      sets: buildRoleSetEntries(createdRole, hidden ? [...annotations, unknown(hidden)] : annotations, declaration),
    },
  };
  return [createHelmInstall(declaration, release, context)];
}

function readCloudposseRelease(module: ModuleCall, context: AdapterContext): TerraformHelmInstall[] {
  const inputs = dropImpossibleCombinations(module.call, readModuleInputs(module), CHART_INPUTS, ['enabled']);
  // Cloud Posse's modules take what is not given from a shared `context`.
  const label = (name: string): Value | undefined =>
    inputs.get(name) ?? unlessNull(getMember(inputs.get('context'), name));
  const presence = presenceGivenFlags(inputs, label('enabled'));
  if (!presence) return [];
  const declaration = createInnerDeclaration(module, { address: ADDRESS, settings: inputs, presence });
  const rolePresence = presenceGivenFlags(presence, inputs.get('iam_role_enabled') ?? fromPlain(false));
  const namespace = inputs.get('service_account_namespace');
  const serviceAccount = inputs.get('service_account_name');
  const createdRole = rolePresence && {
    ...rolePresence,
    arn: unknownUntilApply(module.call.address, 'service_account_role_arn'),
    trusts: namespace && serviceAccount && [{ namespace, serviceAccount }],
  };
  const annotates =
    createdRole && presenceGivenFlags(createdRole, inputs.get('service_account_role_arn_annotation_enabled'));
  const annotation = inputs.get('service_account_set_key_path');
  const release: ReleaseArguments = {
    ...moduleReleaseDefaults(module, context),
    ...readChartInputs(inputs),
    setForm: 'typed-list',
    releaseName: firstGiven(inputs.get('release_name'), label('name'), inputs.get('chart')) ?? NOT_GIVEN,
    namespace: inputs.get('kubernetes_namespace'),
    wait: inputs.get('wait') ?? fromPlain(true),
    createdRole,
    injected: {
      sets:
        annotates && annotation ? buildRoleSetEntries({ ...createdRole, ...annotates }, [annotation], declaration) : [],
    },
  };
  return [createHelmInstall(declaration, release, context)];
}

export const readReleaseModules = (context: AdapterContext): TerraformHelmInstall[] => [
  ...filterCallsToPackage(context.moduleCalls, BLUEPRINTS_ADDON).flatMap((module) =>
    readBlueprintsAddon(module, context),
  ),
  ...filterCallsToPackage(context.moduleCalls, CLOUDPOSSE_RELEASE).flatMap((module) =>
    readCloudposseRelease(module, context),
  ),
];
