// HCL for a cluster's name, VPC and region, for fixes that must write one.
import type { BlockView, Instance, ModuleInstance } from '../../../terraform/types.ts';
import type { Value } from '../../../value/value.ts';
import { NOT_GIVEN } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { isSameText } from '../../../value/matching.ts';
import { findAwsProvider } from './provider.ts';
import type { Cluster, ClusterExpressions } from '../../../model/cluster.ts';
import { terraformBlock, findDefiningModule } from '../model.ts';

const REPETITION = /\b(?:each|count)\./;

/** How a module refers to one of its own instances. */
function buildLocalReference({ address, module }: Instance, from: ModuleInstance): string | undefined {
  const local = module.address === '' ? address : address.slice(module.address.length + 1);
  // Code that is shared by several instances must not be tied to one key.
  return module.address === from.address && !local.includes('[') ? local : undefined;
}

/** An attribute's own text, if it means the same elsewhere in that module. */
function copyPortableExpression(
  block: BlockView & Pick<Instance, 'module'>,
  name: string,
  from: ModuleInstance,
  context: AdapterContext,
): string | undefined {
  const member = block.members.find((written) => written.name === name);
  const value = block.attribute(name);
  if (!member?.valueSpan || !value || value.sensitive || value.kind === 'null') return undefined;
  const { file, start, end } = member.valueSpan;
  const source = context.snapshot.textOf(file).slice(start, end);
  const isPortable = member.form === 'attribute' && !source.includes('\n') && !REPETITION.test(source);
  return isPortable && block.module.address === from.address ? source : undefined;
}

/** The variables through which a module's caller hands it the cluster's own name and VPC. */
function findClusterVariables(
  { call }: ModuleInstance,
  cluster: Cluster,
  owners: readonly Instance[],
): ClusterExpressions {
  const variableFor = (input: RegExp, attribute: RegExp, own: Value | undefined): string | undefined => {
    const isOwn = (value: Value): boolean => {
      const { address, path = [] } = value.reference ?? {};
      const isReadFromIt = owners.some((owner) => owner.address === address) && attribute.test(String(path.at(-1)));
      return !value.sensitive && (isReadFromIt || (own !== undefined && isSameText(value, own)));
    };
    const member = call?.members.find(({ name }) => input.test(name) && isOwn(call.attribute(name) ?? NOT_GIVEN));
    return member && `var.${member.name}`;
  };
  return {
    name: variableFor(/cluster|eks/, /^(?:cluster_)?name$/, cluster.name),
    vpcId: variableFor(/vpc/, /^vpc_id$/, cluster.definition && terraformBlock(cluster.definition).attribute('vpc_id')),
  };
}

export function findClusterExpressions(
  cluster: Cluster,
  from: ModuleInstance,
  context: AdapterContext,
): ClusterExpressions {
  const { configuration } = context;
  const lookups = configuration
    .resources(['aws_eks_cluster'], 'data')
    .filter((lookup) => context.resolveCluster(lookup.attribute('name') ?? NOT_GIVEN, lookup.provider()) === cluster);
  const owners = [...(cluster.definition ? [terraformBlock(cluster.definition)] : []), ...lookups];
  const owner = owners.find((instance) => buildLocalReference(instance, from));
  const reference = owner && buildLocalReference(owner, from);
  if (!owner || !reference) return findClusterVariables(from, cluster, owners);
  const aws = findAwsProvider(configuration.instanceAt(owner.address));
  const hasOwnRegion = owner.members.some((member) => member.name === 'region');
  const region = hasOwnRegion
    ? copyPortableExpression(owner, 'region', from, context)
    : aws && copyPortableExpression(aws, 'region', from, context);
  return 'source' in owner
    ? {
        name: `${reference}.${clusterNameOutput(cluster, context)}`,
        vpcId: copyPortableExpression(owner, 'vpc_id', from, context),
        region,
      }
    : { name: `${reference}.name`, vpcId: `${reference}.vpc_config[0].vpc_id`, region };
}

function clusterNameOutput(cluster: Cluster, { moduleCalls }: AdapterContext): string {
  const versions = findDefiningModule(cluster, moduleCalls)?.likely ?? [];
  return versions.at(-1)?.outputs().includes('cluster_name') ? 'cluster_name' : 'cluster_id';
}
