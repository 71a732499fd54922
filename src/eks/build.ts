import type { Catalog } from '../catalog/types.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import type { Configuration } from '../terraform/types.ts';
import { once } from '../text/once.ts';
import { blueprintsInstalls } from './adapters/blueprints.ts';
import { addonResources } from './adapters/eks-addon.ts';
import { moduleAddons } from './adapters/eks-module.ts';
import { helmReleases } from './adapters/helm-release.ts';
import { karpenterSupport } from './adapters/karpenter.ts';
import { wrappedReleases } from './adapters/release-modules.ts';
import { findClusters } from './clusters/clusters.ts';
import type { Context } from './context.ts';
import { withGaps } from './installs/helm.ts';
import type { Install, Model } from './model.ts';
import { findModuleCalls, whyUnpredictable } from './modules/calls.ts';
import { providerMajorsOf } from './modules/provider-majors.ts';
import type { ModuleCall } from './modules/types.ts';
import { orderOf } from './order.ts';

const INSTALL_ADAPTERS: readonly ((context: Context) => readonly Install[])[] = [
  helmReleases,
  addonResources,
  moduleAddons,
  blueprintsInstalls,
  wrappedReleases,
];

const models = new WeakMap<Configuration, Model>();

export function buildModel(configuration: Configuration, catalog: Catalog, snapshot: Snapshot): Model {
  const model = models.get(configuration) ?? newModel(configuration, catalog, snapshot);
  models.set(configuration, model);
  return model;
}

/** A module may pass an input that we do not know on to its installs, so nothing counts as missing from them. */
function noteNewerInputs(moduleCalls: readonly ModuleCall[]): (install: Install) => Install {
  const reasons = new Map(moduleCalls.map((module) => [module.call.address, whyUnpredictable(module)]));
  return (install) => {
    const reason = reasons.get(install.declaredBy.address);
    return reason ? { ...install, values: withGaps(install.values, [reason]) } : install;
  };
}

function newModel(configuration: Configuration, catalog: Catalog, snapshot: Snapshot): Model {
  const moduleCalls = findModuleCalls(configuration);
  const clusters = once(() => findClusters(context, installs));
  const order = once(() => orderOf(context, installs));
  const context: Context = {
    configuration,
    catalog,
    snapshot,
    moduleCalls,
    helmMajors: once(() => providerMajorsOf(configuration, moduleCalls, 'helm', [2, 3] as const)),
    clusterOf: (name, aws) => clusters().clusterOf(name, aws),
    targetOf: (provider) => clusters().targetOf(provider),
  };
  const installs: readonly Install[] = INSTALL_ADAPTERS.flatMap((adapter) => adapter(context)).map(
    noteNewerInputs(moduleCalls),
  );
  return {
    configuration,
    installs,
    moduleCalls,
    helmMajors: context.helmMajors,
    clusterOf: context.clusterOf,
    targetOf: context.targetOf,
    clusters: () => clusters().clusters(),
    karpenterSupport: once(() => karpenterSupport(context)),
    withAllOn: once(() => buildModel(configuration.withAllOn(), catalog, snapshot)),
    reaching: (folder) => configuration.reaching(folder).map((other) => buildModel(other, catalog, snapshot)),
    waitsFor: (waiter, awaited) => order()(waiter, awaited),
  };
}
