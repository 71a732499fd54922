// The ports on which the EKS module's node security group admits the control plane.
import gte from 'semver/functions/gte.js';
import type { Configuration } from '../../../terraform/types.ts';
import { textOf, toBoolean } from '../../../value/access.ts';
import { listEntries, listItems, unlessNull } from '../../../value/collections.ts';
import type { Value } from '../../../value/value.ts';
import type { ModuleCall } from '../modules/types.ts';
import { blockSettings, objectSettings, type Settings } from '../settings.ts';
import { hasResourceOffByDefault } from '../unseen.ts';

/** Source: node_groups.tf of the module. Earlier versions open every port above 1024. */
const FIRST_VERSION = '18.0.0';
const ALWAYS_OPEN = [443, 10250];
/** The version from which each port is among the module's "recommended rules". */
const RECOMMENDED_SINCE = new Map([
  [8443, '19.0.0'],
  [9443, '19.0.0'],
  [4443, '19.3.0'],
  [6443, '19.6.0'],
  [10251, '21.7.0'],
]);

const RULE_TYPES = ['aws_security_group_rule', 'aws_vpc_security_group_ingress_rule'];
/** The module's inputs, and a group's settings, that can give the nodes other security groups or rules. */
const OWN_NODE_GROUP = /^(?:create_node_security_group|node_security_group_id)$/;
const OWN_GROUPS = /security_group|launch_template|network_interfaces/;

export const findVersionThatOpens = (port: number): string | undefined => RECOMMENDED_SINCE.get(port);

export function areRecommendedRulesOff({ call }: ModuleCall): boolean {
  const flag = call.attribute('node_security_group_enable_recommended_rules');
  return toBoolean(flag) === false && !flag?.assumed;
}

function mayOpenByDefault(module: ModuleCall, port: number): boolean {
  const { versions, mayBeNewer } = module;
  if (mayBeNewer || versions.length === 0 || !versions.every((version) => gte(version, FIRST_VERSION))) return true;
  const since = RECOMMENDED_SINCE.get(port);
  const isRecommended = since !== undefined && versions.some((version) => gte(version, since));
  return ALWAYS_OPEN.includes(port) || (isRecommended && !areRecommendedRulesOff(module));
}

/** Any source but the nodes' own group may cover the control plane, and so may any setting that is unknown. */
function mayAdmit(rule: Settings, port: number, isControlPlaneInNodeGroup: boolean): boolean {
  const known = (name: string): string | undefined => (rule.get(name)?.assumed ? undefined : textOf(rule.get(name)));
  const protocol = (known('protocol') ?? known('ip_protocol'))?.toLowerCase();
  if (known('type') === 'egress' || (known('self') === 'true' && !isControlPlaneInNodeGroup)) return false;
  if (protocol === 'udp' || protocol === 'icmp') return false;
  // With any protocol but TCP, such as `-1`, the ports do not count. A rule of module 21 is for TCP unless it says otherwise.
  const isTcp = protocol === 'tcp' || protocol === '6' || (!rule.get('protocol') && !rule.get('ip_protocol'));
  return !isTcp || !(port < Number(known('from_port')) || port > Number(known('to_port')));
}

function mayHaveOwnGroups(settings: Value): boolean {
  const { items, hidden, assumed } = listEntries(settings);
  return hidden !== undefined || assumed || items.some(({ key }) => OWN_GROUPS.test(key.value));
}

/** True only when no rule in view may let the control plane reach that TCP port on the module's own node groups. */
export function blocksControlPlane(module: ModuleCall, port: number, configuration: Configuration): boolean {
  if (mayOpenByDefault(module, port)) return false;
  const { call } = module;
  const inputs = call.members.map(({ name }) => name);
  const groups = inputs.flatMap((name) => {
    if (name.endsWith('_node_groups')) return listItems(call.attribute(name)).items;
    return name.endsWith('_node_group_defaults') ? (call.attribute(name) ?? []) : [];
  });
  const replacesGroup = inputs.some((name) => OWN_NODE_GROUP.test(name) && !isDefault(name, call.attribute(name)));
  if (replacesGroup || groups.some(mayHaveOwnGroups)) return false;

  const additional = listItems(call.attribute('node_security_group_additional_rules'));
  if (additional.hidden || additional.assumed || hasResourceOffByDefault(RULE_TYPES, configuration)) return false;
  const rules = [
    ...additional.items.map((rule) => objectSettings(rule, call.header)),
    ...configuration.resources(RULE_TYPES).map(blockSettings),
  ];
  const mayShareGroup = inputs.some((name) => name.endsWith('additional_security_group_ids'));
  return !rules.some((rule) => mayAdmit(rule, port, mayShareGroup));
}

const isDefault = (input: string, value: Value | undefined): boolean =>
  !value?.assumed && (input.startsWith('create_') ? toBoolean(value) === true : !unlessNull(value));
