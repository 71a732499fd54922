// The AWS region of a cluster.
import type { Cluster, ClusterRegion } from '../../../model/cluster.ts';
import type { Configuration } from '../../../terraform/types.ts';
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
  const isModule = configuration.role === 'library' || (owner && !provider && looksLikeModule(configuration));
  return { name, isLeftToCaller: name === undefined && isModule === true };
}

/**
 * A module that configures its own Helm provider counts as a root, but still gets the AWS provider from its caller. A
 * real root may lack that provider too, and take its region from the environment.
 */
function looksLikeModule(configuration: Configuration): boolean {
  const { top, folder, varFiles } = configuration;
  const keepsState = top
    .blocks('terraform')
    .some((block) => block.blocks('backend').length + block.blocks('cloud').length > 0);
  // Terragrunt deploys a module from another folder.
  const isDeployed =
    keepsState || varFiles.length > 0 || top.folder !== folder || configuration.providerVersion('aws').locked;
  return !isDeployed && top.blocks('variable').length > 0;
}
