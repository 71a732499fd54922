import type { ProviderConfiguration } from '../../../terraform/types.ts';
import { memoize, once } from '../../../util/memoize.ts';
import { isBlank, possibleValues } from '../../../value/access.ts';
import { readModuleClusters } from '../adapters/eks-module.ts';
import { readModuleCompute } from '../adapters/eks-module-compute.ts';
import { readClusterResources, readComputeResources } from '../adapters/eks-resources.ts';
import { NOT_GIVEN } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import type { ClusterTarget, Cluster } from '../../../model/cluster.ts';
import { collectCompute } from './compute.ts';
import { readProviderConnection } from './provider.ts';
import { ClusterRegistry, type ClusterFactory } from './registry.ts';
import type { TerraformModel, TerraformInstall } from '../model.ts';

export type Clusters = Pick<TerraformModel, 'clusters' | 'resolveCluster' | 'resolveTarget'>;

export function findClusters(context: AdapterContext, installs: readonly TerraformInstall[]): Clusters {
  const { configuration } = context;
  const sources = once(() => [...readComputeResources(context), ...readModuleCompute(context)]);
  const make: ClusterFactory = (known) => {
    const cluster: Cluster = {
      ...known,
      compute: once(() => collectCompute(cluster, sources(), installs, context)),
    };
    return cluster;
  };
  const definitions = [...readClusterResources(configuration), ...readModuleClusters(context.moduleCalls)];
  const registry = new ClusterRegistry(configuration, definitions, make);

  /** Those that the code names without the help of a provider block. */
  const namedClusters = once(() => {
    const lookups = configuration.resources(['aws_eks_cluster'], 'data');
    return new Set([
      ...registry.defined,
      ...lookups.map((lookup) => registry.resolveName(lookup.attribute('name') ?? NOT_GIVEN, lookup.provider())),
      ...installs.filter((install) => install.kind === 'managed').map((install) => install.target().cluster),
    ]);
  });

  function findTarget(provider: ProviderConfiguration | undefined): ClusterTarget {
    const { host, clues = [], clusterName } = provider ? readProviderConnection(provider) : {};
    const [behind] = clues.flatMap((clue) => registry.findByReference(clue) ?? []);
    const cluster = behind ?? (clusterName && registry.resolveName(clusterName));
    // In `coalesce(var.endpoint, aws_eks_cluster.this.endpoint)`, a caller may bring another cluster.
    const branches = host ? possibleValues(host) : [];
    const mayBeAnother =
      branches.length > 1 && branches.some((branch) => !isBlank(branch) && !registry.findByReference(branch));
    if (cluster) return { cluster, guessed: mayBeAnother };
    const [only, ...others] = namedClusters();
    if (only && others.length === 0 && !host && !provider?.alias) return { cluster: only, guessed: true };
    const key = `provider ${provider?.module.address ?? ''} ${provider?.alias ?? ''}${provider?.instanceKey ?? ''}`;
    return { cluster: registry.getOrCreate(key), guessed: false };
  }

  return {
    clusters: once(() => [...new Set([...namedClusters(), ...installs.map((install) => install.target().cluster)])]),
    resolveCluster: (name, aws) => registry.resolveName(name, aws),
    resolveTarget: memoize(findTarget),
  };
}
