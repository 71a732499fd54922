// The AWS region of a cluster.
import type { Cluster, ClusterRegion } from '../../../model/cluster.ts';
import { NOT_GIVEN, unlessNull } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { terraformBlock } from '../model.ts';
import { findAwsProvider } from './provider.ts';

/** It is the region of the block that creates the cluster or looks it up, or else of that block's provider. */
export function findClusterRegion(cluster: Cluster, context: AdapterContext): ClusterRegion {
  const { configuration } = context;
  const owner = cluster.definition
    ? configuration.instanceAt(terraformBlock(cluster.definition).address)
    : configuration
        .resources(['aws_eks_cluster'], 'data')
        .find((lookup) => context.resolveCluster(lookup.attribute('name') ?? NOT_GIVEN, lookup.provider()) === cluster);
  const provider = findAwsProvider(owner);
  const name = unlessNull(owner?.attribute('region')) ?? provider?.attribute('region');
  // A module that configures its own Helm provider counts as a root, but still gets the AWS provider from its caller.
  const isModule = configuration.role === 'library' || (owner !== undefined && provider === undefined);
  return { name, isLeftToCaller: name === undefined && isModule };
}
