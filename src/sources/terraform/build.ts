import type { Catalog } from '../../catalog/types.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import type { Configuration } from '../../terraform/types.ts';
import { once, memoize } from '../../util/memoize.ts';
import { readBlueprintsInstalls } from './adapters/blueprints.ts';
import { readAddonResources } from './adapters/eks-addon.ts';
import { readModuleAddons, isEmptyClusterId } from './adapters/eks-module.ts';
import { readHelmReleases } from './adapters/helm-release.ts';
import { readKarpenterSupport } from './adapters/karpenter.ts';
import { readReleaseModules } from './adapters/release-modules.ts';
import { describeInfrastructure } from './aws/infrastructure.ts';
import { listNetworks } from './aws/networks.ts';
import { findClusters } from './clusters/clusters.ts';
import { readImageLookups } from './clusters/image-lookups.ts';
import { findClusterRegion } from './clusters/region.ts';
import type { AdapterContext } from './context.ts';
import { withGaps } from './installs/helm.ts';
import { findModuleCalls, explainUnpredictableModule } from './modules/calls.ts';
import { findAllowedProviderMajors } from './modules/provider-majors.ts';
import type { ModuleCall } from './modules/types.ts';
import { buildDependencyOrder, buildPossibleOrder, locateDependency } from './order.ts';
import type { TerraformModel, TerraformInstall } from './model.ts';
import { toDeclaringBlock } from './settings.ts';
import type { Cluster } from '../../model/cluster.ts';
import { findOutsideHolder, listCreatedPolicies } from './iam/holders.ts';
import { findOidcProviders } from './iam/oidc-providers.ts';
import { listAssociations } from './iam/associations.ts';
import { identifyRole } from './iam/attachments.ts';
import { readNodeRolePermissions } from './iam/permissions.ts';
import { findRoleByArn, classifyNonRoleArn, listRoles } from './iam/roles.ts';
import { hasOnlyNodePolicies } from './iam/node-roles.ts';
import { followOutput, listBootstraps } from './other-roots.ts';
import { describeUnseen } from './unseen.ts';
import { listManifests } from './kubernetes/manifests.ts';
import { findOpaqueModules } from './clusters/compute.ts';
import { findClusterExpressions } from './clusters/expressions.ts';

const INSTALL_ADAPTERS: readonly ((context: AdapterContext) => readonly TerraformInstall[])[] = [
  readHelmReleases,
  readAddonResources,
  readModuleAddons,
  readBlueprintsInstalls,
  readReleaseModules,
];

const models = new WeakMap<Configuration, TerraformModel>();

export function buildModel(configuration: Configuration, catalog: Catalog, snapshot: Snapshot): TerraformModel {
  const model = models.get(configuration) ?? createModel(configuration, catalog, snapshot);
  models.set(configuration, model);
  return model;
}

/** A module may pass an input that we do not know on to its installs, so nothing counts as missing from them. */
function noteNewerInputs(moduleCalls: readonly ModuleCall[]): (install: TerraformInstall) => TerraformInstall {
  const reasons = new Map(moduleCalls.map((module) => [module.call.address, explainUnpredictableModule(module)]));
  return (install) => {
    const reason = reasons.get(install.declaredBy.address);
    return reason ? { ...install, values: withGaps(install.values, [reason]) } : install;
  };
}

function createModel(configuration: Configuration, catalog: Catalog, snapshot: Snapshot): TerraformModel {
  const moduleCalls = findModuleCalls(configuration);
  const clusters = once(() => findClusters(context, installs));
  const order = once(() => buildDependencyOrder(context, installs));
  const possibleOrder = once(() => buildPossibleOrder(configuration));
  const opaqueModules = memoize((cluster: Cluster) => findOpaqueModules(cluster, context));
  const context: AdapterContext = {
    configuration,
    catalog,
    snapshot,
    moduleCalls,
    helmMajors: once(() => findAllowedProviderMajors(configuration, moduleCalls, 'helm', [2, 3] as const)),
    resolveCluster: (name, aws) => clusters().resolveCluster(name, aws),
    resolveTarget: (provider) => clusters().resolveTarget(provider),
    clusterExpressions: (cluster, module) => findClusterExpressions(cluster, module, context),
    opaqueModules,
  };
  const installs: readonly TerraformInstall[] = INSTALL_ADAPTERS.flatMap((adapter) => adapter(context)).map(
    noteNewerInputs(moduleCalls),
  );
  const model: TerraformModel = {
    tool: 'terraform',
    configuration,
    installs,
    moduleCalls,
    helmMajors: context.helmMajors,
    resolveCluster: context.resolveCluster,
    resolveTarget: context.resolveTarget,
    clusterExpressions: context.clusterExpressions,
    opaqueModules,
    manifests: once(() => listManifests(model, snapshot)),
    identities: {
      associations: () => listAssociations(model),
      oidcProviders: (cluster) => findOidcProviders(cluster, model),
      findRole: (arn) => findRoleByArn(arn, model),
      roles: once(() => listRoles(model)),
      identifyRole: (value) => identifyRole(value, configuration),
      findOutsideHolder: (policy) => findOutsideHolder(policy, model),
      policies: once(() => listCreatedPolicies(model)),
      nodePermissions: (role) => readNodeRolePermissions(role, model),
      classifyNonRoleArn: (arn) => classifyNonRoleArn(arn, model),
      hasOnlyNodePolicies: (role, except) => hasOnlyNodePolicies(role, model, except),
    },
    unseen: describeUnseen(configuration, opaqueModules, snapshot),
    findBlock(address) {
      const instance = configuration.instanceAt(address);
      return instance && toDeclaringBlock(instance);
    },
    isEmptyClusterId: (value) => isEmptyClusterId(value, moduleCalls),
    clusters: () => clusters().clusters(),
    imageLookups: () => readImageLookups(configuration),
    karpenterSupport: once(() => readKarpenterSupport(context)),
    withAllBranchesForced: once(() => buildModel(configuration.withAllBranchesForced(), catalog, snapshot)),
    modelsReaching: (folder) =>
      configuration.configurationsReaching(folder).map((other) => buildModel(other, catalog, snapshot)),
    waitsFor: (waiter, awaited) => order()(waiter, awaited),
    locateDependency,
    runOrder: once(() => configuration.runOrder()),
    definesClusters: true,
    isLibrary: configuration.role === 'library',
    findRegion: (cluster) => findClusterRegion(cluster, context),
    networks: () => listNetworks(model),
    infrastructure: (cluster, otherUnits) => describeInfrastructure(cluster, model, otherUnits),
    bootstraps: () => listBootstraps(model),
    followOutput: (value, otherUnits) => followOutput(value, model, otherUnits),
    mayWaitFor: (waiter, awaited) => possibleOrder()(waiter, awaited),
  };
  return model;
}
