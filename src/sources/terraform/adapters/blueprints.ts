// aws-ia/eks-blueprints-addons: its own releases, each behind a flag, and the maps `eks_addons` and `helm_releases`.
import type { SetEntry } from '../../../helm/values/types.ts';
import { fromPlain, string, unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { listItems, NOT_GIVEN, unknownUntilApply } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { createHelmInstall, buildRoleSetEntries, type ReleaseArguments } from '../installs/helm.ts';
import { readEntryVersionLookup } from '../installs/version-lookup.ts';
import { createManagedInstall } from '../installs/managed.ts';
import type { ClusterTarget } from '../../../model/cluster.ts';
import { filterCallsToPackage } from '../modules/calls.ts';
import type { ReleaseArgument, ReleaseRecipe } from '../modules/format.ts';
import {
  mergeVersionDefaults,
  readInputEntriesWithUnknown,
  createInnerDeclaration,
  readModuleInputs,
  addonEntryName,
  readInputObject,
  locateInput,
} from '../modules/inputs.ts';
import { BLUEPRINTS_ADDONS } from '../modules/packages.ts';
import { evaluateRecipe } from '../modules/recipe.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceGivenFlags } from '../../../model/declaration.ts';
import type { Settings } from '../settings.ts';
import { findClusterPassedTo, readModuleClusters } from './eks-module.ts';
import { readClusterResources } from './eks-resources.ts';
import { moduleReleaseDefaults } from './release-modules.ts';
import type { TerraformInstall, TerraformHelmInstall, TerraformManagedInstall } from '../model.ts';

const FLOATING_DEFAULT = unknown(
  "it is the module's default, and the call allows module versions newer than the catalog",
);

/** Where the release is asked for: its own map of settings, or else its `enable_` flag. */
function findReleaseInput({ call }: ModuleCall, { input, arguments: { create } }: ReleaseRecipe): string {
  const flag = create && 'input' in create ? create.input[0] : undefined;
  return call.members.some((member) => member.name === input) ? input : (flag ?? input);
}

/** `recipe` is that of the newest likely version, which is the one that a fresh init takes. */
function readBuiltInRelease(
  module: ModuleCall,
  inputs: Settings,
  label: string,
  recipe: ReleaseRecipe,
  context: AdapterContext,
): TerraformHelmInstall[] {
  const argument = (name: ReleaseArgument): Value | undefined => evaluateRecipe(recipe.arguments[name], inputs);
  const presence = presenceGivenFlags(module.call, argument('create') ?? fromPlain(false), argument('create_release'));
  if (!presence) return [];

  const recipes = [...new Set(module.likely.flatMap((facts) => facts.releases().get(label) ?? []))];
  const inAllVersions = (name: ReleaseArgument): Value | undefined =>
    mergeVersionDefaults(recipes.flatMap((each) => evaluateRecipe(each.arguments[name], inputs) ?? []));
  const at = locateInput(module, findReleaseInput(module, recipe));
  const settings = readInputObject(module, recipe.input, inputs.get(recipe.input), at);
  const inner = `module.${label}`;
  const declaration = {
    ...createInnerDeclaration(module, { address: `${inner}.helm_release.this[0]`, settings, presence }),
    ...presence,
  };

  const namespace = inAllVersions('namespace') ?? string('default');
  const rolePresence = presenceGivenFlags(presence, argument('create_role') ?? fromPlain(false));
  const createdRole = rolePresence && {
    ...rolePresence,
    arn: unknownUntilApply(`${module.call.address}.${inner}.aws_iam_role.this[0]`, 'arn'),
    trusts: recipe.accounts.map((account) => ({
      namespace,
      serviceAccount: evaluateRecipe(account, inputs) ?? NOT_GIVEN,
    })),
  };
  const ownSets = recipe.sets.flatMap((entry): SetEntry[] => {
    const value = evaluateRecipe(entry.value, inputs);
    return value ? [{ channel: 'set', name: evaluateRecipe(entry.name, inputs) ?? NOT_GIVEN, value, span: at }] : [];
  });
  const documents = settings.get('values');
  const version = inAllVersions('chart_version');
  const release: ReleaseArguments = {
    ...moduleReleaseDefaults(module, context),
    repository: inAllVersions('repository'),
    chartName: inAllVersions('chart') ?? NOT_GIVEN,
    version: module.mayBeNewer && !version?.origin ? FLOATING_DEFAULT : version,
    releaseName: inAllVersions('name') ?? NOT_GIVEN,
    namespace,
    wait: argument('wait') ?? fromPlain(false),
    documents,
    settings,
    createdRole,
    injected: {
      documents: documents ? [] : listItems(argument('values')).items,
      sets: [...ownSets, ...buildRoleSetEntries(createdRole, listItems(argument('set_irsa_names')).items, declaration)],
    },
  };
  const absentInput = findReleaseInput(module, recipe) === recipe.input ? undefined : recipe.input;
  return [{ ...createHelmInstall(declaration, release, context), absentInput }];
}

function readManagedAddons(module: ModuleCall, context: AdapterContext): TerraformManagedInstall[] {
  const target = (): ClusterTarget => ({ cluster: findClusterPassedTo(module, context), guessed: false });
  return readInputEntriesWithUnknown(module, 'eks_addons').map((entry) => {
    const { index, settings } = entry;
    const address = `aws_eks_addon.this${index}`;
    const declaration = createInnerDeclaration(module, {
      address,
      settings,
      presence: module.call,
      after: ['module.cert_manager'],
    });
    const install = createManagedInstall({ ...declaration, target }, addonEntryName(entry), settings, context);
    const { legacy, onCreate = legacy, onUpdate = legacy } = install.resolveConflicts;
    const preserve = install.preserve ?? entry.getDefault('preserve');
    const versionLookup = install.versionLookup ?? readEntryVersionLookup(entry);
    return { ...install, versionLookup, resolveConflicts: { onCreate, onUpdate }, preserve };
  });
}

const readCustomReleases = (module: ModuleCall, context: AdapterContext): TerraformHelmInstall[] =>
  readInputEntriesWithUnknown(module, 'helm_releases').map(({ key, index, settings }) => {
    const address = `helm_release.this${index}`;
    const declaration = createInnerDeclaration(module, {
      address,
      settings,
      presence: module.call,
      after: ['aws_eks_addon.this'],
    });
    const release: ReleaseArguments = {
      ...moduleReleaseDefaults(module, context),
      repository: settings.get('repository'),
      chartName: settings.get('chart') ?? NOT_GIVEN,
      version: settings.get('chart_version'),
      releaseName: settings.get('name') ?? key,
      namespace: settings.get('namespace'),
      wait: settings.get('wait') ?? fromPlain(false),
      documents: settings.get('values'),
      settings,
    };
    return createHelmInstall(declaration, release, context);
  });

/** For a version older than the data, whose own releases we do not know: they are listed by their flags. */
function listReleasesByFlag(module: ModuleCall, context: AdapterContext): TerraformHelmInstall[] {
  const reason = unknown('this version of the module is older than the catalog');
  const flags = module.call.members.filter(({ name }) => name.startsWith('enable_'));
  return flags.flatMap(({ name, nameSpan }) => {
    const presence = presenceGivenFlags(module.call, module.call.attribute(name));
    if (!presence) return [];
    const settings = readInputObject(module, name, reason, nameSpan);
    const declaration = createInnerDeclaration(module, {
      address: `module.${name.slice('enable_'.length)}`,
      settings,
      presence,
    });
    const unknowns = { chartName: reason, version: reason, releaseName: reason, namespace: reason, wait: reason };
    return createHelmInstall(
      declaration,
      { ...moduleReleaseDefaults(module, context), ...unknowns, documents: reason, settings },
      context,
    );
  });
}

/** The module picks the autoscaler's image by `cluster_version`, which is usually an output of the cluster's module. */
function withClusterVersion(inputs: Settings, { moduleCalls, configuration }: AdapterContext): Settings {
  const get = (name: string): Value | undefined => {
    const value = inputs.get(name);
    const output = name === 'cluster_version' && value?.kind === 'unknown' ? value.reference : undefined;
    if (!output || !/^(?:cluster_)?version$/.test(output.path.join())) return value;
    // The model's clusters cannot be asked for yet, since they are worked out from the installs.
    const definitions = [...readModuleClusters(moduleCalls), ...readClusterResources(configuration)];
    return definitions.find(({ address }) => address === output.address)?.version ?? value;
  };
  return { ...inputs, get };
}

function readBuiltInReleases(module: ModuleCall, context: AdapterContext): TerraformHelmInstall[] {
  const newest = module.likely.at(-1);
  if (!newest) return listReleasesByFlag(module, context);
  const inputs = withClusterVersion(readModuleInputs(module), context);
  return [...newest.releases()].flatMap(([label, recipe]) =>
    readBuiltInRelease(module, inputs, label, recipe, context),
  );
}

export const readBlueprintsInstalls = (context: AdapterContext): TerraformInstall[] =>
  filterCallsToPackage(context.moduleCalls, BLUEPRINTS_ADDONS).flatMap((module) => [
    ...readManagedAddons(module, context),
    ...readBuiltInReleases(module, context),
    ...readCustomReleases(module, context),
  ]);

/**
 * Whether the address is one of the call's releases that waits for no other, such as
 * `module.addons.module.karpenter.helm_release.this[0]`. The module installs each chart from a module of its own, and only
 * Bottlerocket's wait for another. Source: its `main.tf`, in versions 1.0 to 1.24.
 */
export const isUnorderedRelease = (address: string, call: string): boolean =>
  /^\.module\.(?!bottlerocket_)\w+\.helm_release\.this\[0\]$/.test(address.slice(call.length));
