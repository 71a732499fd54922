// VPCs and their subnets, as resources or as a call of terraform-aws-modules/vpc.
import { isCertainlyOff, isOffByDefault } from '../../../model/declaration.ts';
import type { Network, Subnets } from '../../../model/infrastructure.ts';
import type { OtherUnits } from '../../../model/other-units.ts';
import type { BlockView, RemoteModuleCall, ResourceInstance } from '../../../terraform/types.ts';
import { memoizeWeak } from '../../../util/memoize.ts';
import { isBlank } from '../../../value/access.ts';
import { listItems, unlessNull } from '../../../value/collections.ts';
import type { Value } from '../../../value/value.ts';
import { dependsOn } from '../iam/attachments.ts';
import { findReferencedResource } from '../iam/roles.ts';
import { isTerraformModel, type TerraformModel } from '../model.ts';
import { followOutput } from '../other-roots.ts';
import { locateTagInput, readAddedTags, readImplicitTags, readTags, UNREAD_TAGS } from './tags.ts';

const VPC_MODULE = /(?:^|[/:])terraform-aws-modules\/(?:vpc\/aws|terraform-aws-vpc(?:\.git)?)(?:\/\/\.?)?(?:\?|$)/;
export const isVpcModule = (source: string): boolean => VPC_MODULE.test(source);

/** The module's kinds of subnet, and whether they are public. Other inputs decide that for the last four. */
const SUBNET_KINDS = new Map([
  ['public', true],
  ['private', false],
  ['intra', false],
  ['database', undefined],
  ['elasticache', undefined],
  ['redshift', undefined],
  ['outpost', undefined],
]);

function readModuleSubnets(call: RemoteModuleCall, model: TerraformModel): Subnets[] {
  return [...SUBNET_KINDS].flatMap(([kind, isPublic]) => {
    const ranges = [`${kind}_subnets`, `${kind}_subnet_ipv6_prefixes`].flatMap((name) => call.attribute(name) ?? []);
    if (ranges.every((list) => isBlank(list) && !list.assumed)) return [];
    const input = `${kind}_subnet_tags`;
    const perZone = listItems(call.attribute(`${input}_per_az`));
    const tags = [
      ...readTags([call.attribute('tags'), call.attribute(input), ...perZone.items], model),
      ...(perZone.hidden ? UNREAD_TAGS : []),
      ...readImplicitTags(call, model),
    ];
    const at = call.members.find(({ name }) => name === input)?.nameSpan ?? call.header;
    return { address: `${call.address}.aws_subnet.${kind}`, at, isPublic, tags, tagSite: locateTagInput(call, input) };
  });
}

const findTarget = (block: BlockView, name: string): string | undefined => block.attribute(name)?.reference?.address;

function isSubnetPublic(subnet: ResourceInstance, model: TerraformModel): boolean | undefined {
  const { configuration } = model;
  const association = configuration
    .resources(['aws_route_table_association'])
    .find((each) => findTarget(each, 'subnet_id') === subnet.address);
  const id = association?.attribute('route_table_id');
  const table = id && findReferencedResource(id, model);
  if (table?.type !== 'aws_route_table' || table.mode === 'data') return undefined;
  const separate = configuration.resources(['aws_route']);
  const routes = [
    ...table.blocks('route'),
    ...separate.filter((route) => findTarget(route, 'route_table_id') === table.address),
  ];
  const leadsTo = (type: string): boolean =>
    routes.some((route) =>
      ['gateway_id', 'nat_gateway_id'].some((name) => {
        const gateway = unlessNull(route.attribute(name));
        return gateway && findReferencedResource(gateway, model)?.type === type;
      }),
    );
  if (leadsTo('aws_internet_gateway')) return true;
  return leadsTo('aws_nat_gateway') ? false : undefined;
}

function readNetwork(vpc: ResourceInstance | RemoteModuleCall, model: TerraformModel): Network {
  const { configuration } = model;
  const { address, header: at } = vpc;
  const resources = configuration.resources(['aws_subnet']).flatMap((subnet): Subnets[] => {
    const owner = findTarget(subnet, 'vpc_id');
    if (owner !== address && !dependsOn(subnet, vpc)) return [];
    const tags = [...readTags([subnet.attribute('tags')], model), ...readImplicitTags(subnet, model)];
    const isPublic = owner === address ? isSubnetPublic(subnet, model) : undefined;
    return [{ address: subnet.address, at: subnet.header, isPublic, tags }];
  });
  const mayHaveOthers =
    configuration.incomplete() ||
    configuration.remoteModules((source) => /subnet/i.test(source)).some((call) => dependsOn(call, vpc));
  const subnets = [...('source' in vpc ? readModuleSubnets(vpc, model) : []), ...resources];
  const isUnread = mayHaveOthers || subnets.length === 0;
  return withAddedTags(
    { address, at, subnets: isUnread ? [...subnets, { address, at, tags: UNREAD_TAGS }] : subnets },
    model,
  );
}

/** Which subnets an `aws_ec2_tag` is for is rarely known, so its tag counts as that of further subnets. */
function withAddedTags(network: Network, model: TerraformModel): Network {
  const added = readAddedTags(/security_group/, model);
  const { address, at, subnets } = network;
  const tags = [...added, ...subnets.flatMap((each) => each.tags)];
  return added.length > 0 ? { ...network, subnets: [...subnets, { address, at, tags }] } : network;
}

export const listNetworks = memoizeWeak((model: TerraformModel): readonly Network[] => {
  const { configuration } = model;
  const calls = configuration
    .remoteModules(isVpcModule)
    .filter((call) => !isCertainlyOff(call.attribute('create_vpc')));
  return [...configuration.resources(['aws_vpc']), ...calls]
    .filter((vpc) => !isOffByDefault(vpc))
    .map((vpc) => readNetwork(vpc, model));
});

/** An id in one branch of an unknown condition does not tell the VPC. */
const listReferences = (values: readonly Value[]): Value[] =>
  values
    .flatMap((each) => [each, ...listItems(each).items])
    .filter(({ reference, conditional }) => reference && !conditional);

function findOwnNetwork(id: Value, model: TerraformModel): Network | undefined {
  const subnet = findReferencedResource(id, model);
  const vpc = subnet?.type === 'aws_subnet' ? findTarget(subnet, 'vpc_id') : id.reference?.address;
  return listNetworks(model).find(({ address }) => address === vpc);
}

/** The VPC that the first of these ids, of a VPC or of subnets, belongs to. It may be another unit's. */
export function findNetwork(ids: readonly Value[], model: TerraformModel, otherUnits: OtherUnits): Network | undefined {
  for (const id of listReferences(ids)) {
    const own = findOwnNetwork(id, model);
    if (own) return own;
    const { part, model: other } = followOutput(id, model, otherUnits) ?? {};
    if (!part || !other || !isTerraformModel(other)) continue;
    const [network] = listReferences([part]).flatMap((each) => findOwnNetwork(each, other) ?? []);
    if (!network) continue;
    // A fix for this cluster must not edit a VPC that other clusters may share.
    const subnets = network.subnets.map((each) => ({ ...each, tagSite: undefined }));
    return withAddedTags({ ...network, subnets }, model);
  }
  return undefined;
}
