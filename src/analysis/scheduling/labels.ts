// The labels of a group's or a pool's nodes: those that the code sets, and those that EKS, the kubelet and agents add.
import { POOL_NAME_LABELS } from '../../catalog/node-pool-api.ts';
import { toBoolean, inheritMarks, string, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { NodeGroup, NodePool } from '../../model/cluster.ts';
import { listItems } from '../../value/collections.ts';
import { mayMatch } from '../../value/matching.ts';
import { anyOf, areEqual, type Truth } from './truth.ts';

export const NODE_GROUP_LABEL = 'eks.amazonaws.com/nodegroup';

export interface NodeLabel {
  readonly exists: Truth;
  is(value: Value): Truth;
  /** The values that the label is known to have on some node of the group. */
  readonly values: readonly Value[];
}

const ABSENT: NodeLabel = { exists: false, is: () => false, values: [] };
const UNKNOWN: NodeLabel = { exists: undefined, is: () => undefined, values: [] };
const PRESENT_WITH_UNKNOWN_VALUE: NodeLabel = { ...UNKNOWN, exists: true };

function labelWithValues(values: readonly Value[]): NodeLabel {
  const is = (wanted: Value): Truth => {
    // A caller that replaces a default may give it any value.
    const isListed = anyOf(values.map((value) => (value.assumed ? undefined : areEqual(value, wanted))));
    return isListed && values.length > 1 ? undefined : isListed;
  };
  return { exists: true, is, values };
}

const labelWithText = (text: string | undefined): NodeLabel =>
  text === undefined ? PRESENT_WITH_UNKNOWN_VALUE : labelWithValues([string(text)]);

/** Terraform completes a prefix with a timestamp and a counter. */
const GENERATED_SUFFIX = /[\da-f]{16}$/;

function nameLabel({ name, nameIsPrefix }: NodeGroup): NodeLabel {
  const isPrefix = toBoolean(nameIsPrefix);
  if (isPrefix === false && name) return labelWithValues([name]);
  if (!isPrefix || nameIsPrefix.assumed) return PRESENT_WITH_UNKNOWN_VALUE;
  const is = (wanted: Value): Truth => {
    const text = textOf(wanted);
    if (text === undefined) return areEqual(wanted, name) ? false : undefined;
    return GENERATED_SUFFIX.test(text) && text.startsWith(textOf(name) ?? '') ? undefined : false;
  };
  return { ...PRESENT_WITH_UNKNOWN_VALUE, is };
}

function instanceTypeLabel({ instanceTypes }: NodeGroup): NodeLabel {
  const { items, hidden, assumed } = listItems(instanceTypes);
  return hidden || assumed || items.length === 0 ? PRESENT_WITH_UNKNOWN_VALUE : labelWithValues(items);
}

function capacityLabel({ capacityType, assumed }: NodeGroup): NodeLabel {
  if (assumed || capacityType?.assumed) return PRESENT_WITH_UNKNOWN_VALUE;
  return labelWithValues([capacityType ?? string('ON_DEMAND')]);
}

const onManagedGroupsOnly =
  (label: (group: NodeGroup) => NodeLabel) =>
  (group: NodeGroup): NodeLabel => {
    if (group.kind === 'managed') return label(group);
    return group.labels.open ? UNKNOWN : ABSENT;
  };

const OTHER_COMPUTE = new Set<string | undefined>(['fargate', 'auto', 'hybrid']);
const NOT_OTHER_COMPUTE: NodeLabel = {
  ...UNKNOWN,
  is: (value) => (OTHER_COMPUTE.has(textOf(value)) ? false : undefined),
};

export const BUILT_IN_LABELS = new Map<string, (group: NodeGroup) => NodeLabel>([
  [NODE_GROUP_LABEL, onManagedGroupsOnly(nameLabel)],
  ['eks.amazonaws.com/capacityType', onManagedGroupsOnly(capacityLabel)],
  ['eks.amazonaws.com/compute-type', () => NOT_OTHER_COMPUTE],
  ['kubernetes.io/arch', ({ architecture }) => labelWithText(architecture)],
  ['kubernetes.io/hostname', () => PRESENT_WITH_UNKNOWN_VALUE],
  ['kubernetes.io/os', ({ os }) => labelWithText(os)],
  ['node.kubernetes.io/instance-type', instanceTypeLabel],
  ['topology.kubernetes.io/region', () => PRESENT_WITH_UNKNOWN_VALUE],
  ['topology.kubernetes.io/zone', () => PRESENT_WITH_UNKNOWN_VALUE],
  // The control plane's machines are not nodes of an EKS cluster.
  ['node-role.kubernetes.io/control-plane', () => ABSENT],
  ['node-role.kubernetes.io/master', () => ABSENT],
]);

/** `isUserDefinedKey` tells the keys that only the code can set from those that an agent on the node may add. */
export function findNodeLabel(group: NodeGroup, key: string, isUserDefinedKey: (key: string) => boolean): NodeLabel {
  const { labels } = group;
  const own = labels.entries.get(key)?.value;
  if (own) return own.conditional ? UNKNOWN : labelWithValues([inheritMarks(own, labels)]);
  const builtIn = BUILT_IN_LABELS.get(key);
  if (builtIn) return builtIn(group);
  return labels.open || labels.assumed || !isUserDefinedKey(key) ? UNKNOWN : ABSENT;
}

/** The label that a pool's requirements give its nodes. Undefined when none of them concerns the key. */
function findRequiredLabel({ requirements }: NodePool, key: string): NodeLabel | undefined {
  const [only, ...others] = requirements.items.filter((each) => {
    const own = valueAt(each, ['key']);
    return own && mayMatch(own, string(key));
  });
  if (requirements.hidden || requirements.assumed || others.length > 0) return UNKNOWN;
  if (!only) return undefined;
  const { items, hidden, assumed } = listItems(valueAt(only, ['values']));
  const isPlain = !only.conditional && !hidden && !assumed && textOf(valueAt(only, ['key'])) === key;
  return isPlain && textOf(valueAt(only, ['operator'])) === 'In' ? labelWithValues(items) : UNKNOWN;
}

export function findPoolLabel(pool: NodePool, key: string, isUserDefinedKey: (key: string) => boolean): NodeLabel {
  const { labels, kind } = pool;
  if (POOL_NAME_LABELS.has(key)) return labelWithValues([pool.name]);
  const own = labels.entries.get(key)?.value;
  if (own) return own.conditional ? UNKNOWN : labelWithValues([inheritMarks(own, labels)]);
  const required = findRequiredLabel(pool, key);
  if (required) return required;
  if (key === 'eks.amazonaws.com/compute-type') return kind === 'auto-mode' ? labelWithText('auto') : NOT_OTHER_COMPUTE;
  if (labels.open || labels.assumed) return UNKNOWN;
  const isForManagedGroups = key === NODE_GROUP_LABEL || key === 'eks.amazonaws.com/capacityType';
  return isForManagedGroups || isUserDefinedKey(key) ? ABSENT : UNKNOWN;
}

/** Like `findNodeLabel`, on a cluster whose pools are in view: only their nodes have Karpenter's labels. */
export function findLabelBesidePools(
  group: NodeGroup,
  key: string,
  isUserDefinedKey: (key: string) => boolean,
): NodeLabel {
  const isForPools = POOL_NAME_LABELS.has(key) && !group.labels.entries.has(key);
  return isForPools ? ABSENT : findNodeLabel(group, key, isUserDefinedKey);
}
