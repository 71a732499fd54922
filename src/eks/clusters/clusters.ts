import type { ProviderConfiguration } from '../../terraform/types.ts';
import { memoized, once } from '../../text/once.ts';
import { isBlank, possibilitiesOf } from '../../value/access.ts';
import { moduleClusters } from '../adapters/eks-module.ts';
import { moduleCompute } from '../adapters/eks-module-compute.ts';
import { resourceClusters, resourceCompute } from '../adapters/eks-resources.ts';
import { NOT_GIVEN } from '../collections.ts';
import type { Context } from '../context.ts';
import type { Install, Model, Target } from '../model.ts';
import { computeOf, opaqueModulesOf } from './compute.ts';
import { expressionsOf } from './expressions.ts';
import { connectionOf } from './provider.ts';
import { ClusterRegistry, type ClusterMaker } from './registry.ts';
import type { Cluster } from './types.ts';

export type Clusters = Pick<Model, 'clusters' | 'clusterOf' | 'targetOf'>;

export function findClusters(context: Context, installs: readonly Install[]): Clusters {
  const { configuration } = context;
  const sources = once(() => [...resourceCompute(context), ...moduleCompute(context)]);
  const make: ClusterMaker = (known) => {
    const cluster: Cluster = {
      ...known,
      expressionsIn: (module) => expressionsOf(cluster, module, context),
      compute: once(() => computeOf(cluster, sources(), installs, context)),
      opaqueModules: once(() => opaqueModulesOf(cluster, context)),
    };
    return cluster;
  };
  const definitions = [...resourceClusters(configuration), ...moduleClusters(context.moduleCalls)];
  const registry = new ClusterRegistry(configuration, definitions, make);

  /** Those that the code names without the help of a provider block. */
  const named = once(() => {
    const lookups = configuration.resources(['aws_eks_cluster'], 'data');
    return new Set([
      ...registry.defined,
      ...lookups.map((lookup) => registry.named(lookup.attribute('name') ?? NOT_GIVEN, lookup.provider())),
      ...installs.filter((install) => install.kind === 'managed').map((install) => install.target().cluster),
    ]);
  });

  function findTarget(provider: ProviderConfiguration | undefined): Target {
    const { host, clues = [], clusterName } = provider ? connectionOf(provider) : {};
    const [behind] = clues.flatMap((clue) => registry.behind(clue) ?? []);
    const cluster = behind ?? (clusterName && registry.named(clusterName));
    // In `coalesce(var.endpoint, aws_eks_cluster.this.endpoint)`, a caller may bring another cluster.
    const branches = host ? possibilitiesOf(host) : [];
    const mayBeAnother = branches.length > 1 && branches.some((branch) => !isBlank(branch) && !registry.behind(branch));
    if (cluster) return { cluster, guessed: mayBeAnother };
    const [only, ...others] = named();
    if (only && others.length === 0 && !host && !provider?.alias) return { cluster: only, guessed: true };
    const key = `provider ${provider?.module.address ?? ''} ${provider?.alias ?? ''}${provider?.instanceKey ?? ''}`;
    return { cluster: registry.keyed(key), guessed: false };
  }

  return {
    clusters: once(() => [...new Set([...named(), ...installs.map((install) => install.target().cluster)])]),
    clusterOf: (name, aws) => registry.named(name, aws),
    targetOf: memoized(findTarget),
  };
}
