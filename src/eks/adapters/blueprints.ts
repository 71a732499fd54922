// aws-ia/eks-blueprints-addons: its own releases, each behind a flag, and the maps `eks_addons` and `helm_releases`.
import type { SetEntry } from '../../helm/values/types.ts';
import { fromPlain, string, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { itemsOf, NOT_GIVEN, symbolOf } from '../collections.ts';
import type { Context } from '../context.ts';
import { helmInstall, roleSets, type Release } from '../installs/helm.ts';
import { managedInstall } from '../installs/managed.ts';
import type { HelmInstall, Install, ManagedInstall, Target } from '../model.ts';
import { callsOf } from '../modules/calls.ts';
import type { ReleaseArgument, ReleaseRecipe } from '../modules/format.ts';
import { agreed, entriesAndRest, innerPart, inputsOf, nameOf, objectIn, placeOfInput } from '../modules/inputs.ts';
import { BLUEPRINTS_ADDONS } from '../modules/packages.ts';
import { followRecipe } from '../modules/recipe.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceBehind } from '../part.ts';
import type { Settings } from '../settings.ts';
import { clusterGivenTo } from './eks-module.ts';
import { inModule } from './release-modules.ts';

const FLOATING_DEFAULT = unknown(
  "it is the module's default, and the call allows module versions newer than the catalog",
);

/** Where the release is asked for: its own map of settings, or else its `enable_` flag. */
function inputFor({ call }: ModuleCall, { input, arguments: { create } }: ReleaseRecipe): string {
  const flag = create && 'input' in create ? create.input[0] : undefined;
  return call.members.some((member) => member.name === input) ? input : (flag ?? input);
}

/** `recipe` is that of the newest likely version, which is the one that a fresh init takes. */
function builtIn(
  module: ModuleCall,
  inputs: Settings,
  label: string,
  recipe: ReleaseRecipe,
  context: Context,
): HelmInstall[] {
  const argument = (name: ReleaseArgument): Value | undefined => followRecipe(recipe.arguments[name], inputs);
  const presence = presenceBehind(module.call, argument('create') ?? fromPlain(false), argument('create_release'));
  if (!presence) return [];

  const recipes = [...new Set(module.likely.flatMap((facts) => facts.releases().get(label) ?? []))];
  const inAllVersions = (name: ReleaseArgument): Value | undefined =>
    agreed(recipes.flatMap((each) => followRecipe(each.arguments[name], inputs) ?? []));
  const at = placeOfInput(module, inputFor(module, recipe));
  const settings = objectIn(module, recipe.input, inputs.get(recipe.input), at);
  const inner = `module.${label}`;
  const part = { ...innerPart(module, { address: `${inner}.helm_release.this[0]`, settings, presence }), ...presence };

  const namespace = inAllVersions('namespace') ?? string('default');
  const rolePresence = presenceBehind(presence, argument('create_role') ?? fromPlain(false));
  const createdRole = rolePresence && {
    ...rolePresence,
    arn: symbolOf(`${module.call.address}.${inner}.aws_iam_role.this[0]`, 'arn'),
    trusts: recipe.accounts.map((account) => ({
      namespace,
      serviceAccount: followRecipe(account, inputs) ?? NOT_GIVEN,
    })),
  };
  const ownSets = recipe.sets.flatMap((entry): SetEntry[] => {
    const value = followRecipe(entry.value, inputs);
    return value ? [{ channel: 'set', name: followRecipe(entry.name, inputs) ?? NOT_GIVEN, value, span: at }] : [];
  });
  const documents = settings.get('values');
  const version = inAllVersions('chart_version');
  const release: Release = {
    ...inModule(module, context),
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
      documents: documents ? [] : itemsOf(argument('values')).items,
      sets: [...ownSets, ...roleSets(createdRole, itemsOf(argument('set_irsa_names')).items, part)],
    },
  };
  const absentInput = inputFor(module, recipe) === recipe.input ? undefined : recipe.input;
  return [{ ...helmInstall(part, release, context), absentInput }];
}

function managedAddons(module: ModuleCall, context: Context): ManagedInstall[] {
  const target = (): Target => ({ cluster: clusterGivenTo(module, context), guessed: false });
  return entriesAndRest(module, 'eks_addons').map((entry) => {
    const { index, settings } = entry;
    const address = `aws_eks_addon.this${index}`;
    const part = innerPart(module, { address, settings, presence: module.call, after: ['module.cert_manager'] });
    const install = managedInstall({ ...part, target }, nameOf(entry), settings, context);
    const { legacy, onCreate = legacy, onUpdate = legacy } = install.resolveConflicts;
    const preserve = install.preserve ?? entry.defaultOf('preserve');
    return { ...install, resolveConflicts: { onCreate, onUpdate }, preserve };
  });
}

const otherReleases = (module: ModuleCall, context: Context): HelmInstall[] =>
  entriesAndRest(module, 'helm_releases').map(({ key, index, settings }) => {
    const address = `helm_release.this${index}`;
    const part = innerPart(module, { address, settings, presence: module.call, after: ['aws_eks_addon.this'] });
    const release: Release = {
      ...inModule(module, context),
      repository: settings.get('repository'),
      chartName: settings.get('chart') ?? NOT_GIVEN,
      version: settings.get('chart_version'),
      releaseName: settings.get('name') ?? key,
      namespace: settings.get('namespace'),
      wait: settings.get('wait') ?? fromPlain(false),
      documents: settings.get('values'),
      settings,
    };
    return helmInstall(part, release, context);
  });

/** For a version older than the data, whose own releases we do not know: they are listed by their flags. */
function unknownReleases(module: ModuleCall, context: Context): HelmInstall[] {
  const reason = unknown('this version of the module is older than the catalog');
  const flags = module.call.members.filter(({ name }) => name.startsWith('enable_'));
  return flags.flatMap(({ name, nameSpan }) => {
    const presence = presenceBehind(module.call, module.call.attribute(name));
    if (!presence) return [];
    const settings = objectIn(module, name, reason, nameSpan);
    const part = innerPart(module, { address: `module.${name.slice('enable_'.length)}`, settings, presence });
    const unknowns = { chartName: reason, version: reason, releaseName: reason, namespace: reason, wait: reason };
    return helmInstall(part, { ...inModule(module, context), ...unknowns, documents: reason, settings }, context);
  });
}

function builtIns(module: ModuleCall, context: Context): HelmInstall[] {
  const newest = module.likely.at(-1);
  if (!newest) return unknownReleases(module, context);
  const inputs = inputsOf(module);
  return [...newest.releases()].flatMap(([label, recipe]) => builtIn(module, inputs, label, recipe, context));
}

export const blueprintsInstalls = (context: Context): Install[] =>
  callsOf(context.moduleCalls, BLUEPRINTS_ADDONS).flatMap((module) => [
    ...managedAddons(module, context),
    ...builtIns(module, context),
    ...otherReleases(module, context),
  ]);
