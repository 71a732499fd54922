// The labels of a group's nodes: those that the code sets, and those that EKS, the kubelet and agents add.
import { boolOf, inheriting, string, textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import type { NodeGroup } from '../clusters/types.ts';
import { itemsOf } from '../collections.ts';
import { anyOf, areEqual, type Truth } from './truth.ts';

export const NODE_GROUP_LABEL = 'eks.amazonaws.com/nodegroup';

export interface Label {
  readonly exists: Truth;
  is(value: Value): Truth;
  /** What it is known to be on some node. */
  readonly values: readonly Value[];
}

const ABSENT: Label = { exists: false, is: () => false, values: [] };
const UNKNOWN: Label = { exists: undefined, is: () => undefined, values: [] };
const SOMETHING: Label = { ...UNKNOWN, exists: true };

function oneOf(values: readonly Value[]): Label {
  const is = (wanted: Value): Truth => {
    // A caller that replaces a default may give it any value.
    const isListed = anyOf(values.map((value) => (value.assumed ? undefined : areEqual(value, wanted))));
    return isListed && values.length > 1 ? undefined : isListed;
  };
  return { exists: true, is, values };
}

const fixed = (text: string | undefined): Label => (text === undefined ? SOMETHING : oneOf([string(text)]));

/** Terraform completes a prefix with a timestamp and a counter. */
const GENERATED_SUFFIX = /[\da-f]{16}$/;

function nameLabel({ name, nameIsPrefix }: NodeGroup): Label {
  const isPrefix = boolOf(nameIsPrefix);
  if (isPrefix === false && name) return oneOf([name]);
  if (!isPrefix || nameIsPrefix.assumed) return SOMETHING;
  const is = (wanted: Value): Truth => {
    const text = textOf(wanted);
    if (text === undefined) return areEqual(wanted, name) ? false : undefined;
    return GENERATED_SUFFIX.test(text) && text.startsWith(textOf(name) ?? '') ? undefined : false;
  };
  return { ...SOMETHING, is };
}

function instanceTypeLabel({ instanceTypes }: NodeGroup): Label {
  const { items, hidden, assumed } = itemsOf(instanceTypes);
  return hidden || assumed || items.length === 0 ? SOMETHING : oneOf(items);
}

function capacityLabel({ capacityType, assumed }: NodeGroup): Label {
  if (assumed || capacityType?.assumed) return SOMETHING;
  return oneOf([capacityType ?? string('ON_DEMAND')]);
}

const onManaged =
  (label: (group: NodeGroup) => Label) =>
  (group: NodeGroup): Label => {
    if (group.kind === 'managed') return label(group);
    return group.labels.open ? UNKNOWN : ABSENT;
  };

const OTHER_COMPUTE = new Set<string | undefined>(['fargate', 'auto', 'hybrid']);
const NOT_OTHER_COMPUTE: Label = { ...UNKNOWN, is: (value) => (OTHER_COMPUTE.has(textOf(value)) ? false : undefined) };

export const BUILT_IN_LABELS = new Map<string, (group: NodeGroup) => Label>([
  [NODE_GROUP_LABEL, onManaged(nameLabel)],
  ['eks.amazonaws.com/capacityType', onManaged(capacityLabel)],
  ['eks.amazonaws.com/compute-type', () => NOT_OTHER_COMPUTE],
  ['kubernetes.io/arch', ({ architecture }) => fixed(architecture)],
  ['kubernetes.io/hostname', () => SOMETHING],
  ['kubernetes.io/os', ({ os }) => fixed(os)],
  ['node.kubernetes.io/instance-type', instanceTypeLabel],
  ['topology.kubernetes.io/region', () => SOMETHING],
  ['topology.kubernetes.io/zone', () => SOMETHING],
  // The control plane's machines are not nodes of an EKS cluster.
  ['node-role.kubernetes.io/control-plane', () => ABSENT],
  ['node-role.kubernetes.io/master', () => ABSENT],
]);

/** `isUsers` tells the keys that only the code can set from those that an agent on the node may add. */
export function labelOf(group: NodeGroup, key: string, isUsers: (key: string) => boolean): Label {
  const { labels } = group;
  const own = labels.entries.get(key)?.value;
  if (own) return own.conditional ? UNKNOWN : oneOf([inheriting(own, labels)]);
  const builtIn = BUILT_IN_LABELS.get(key);
  if (builtIn) return builtIn(group);
  return labels.open || labels.assumed || !isUsers(key) ? UNKNOWN : ABSENT;
}
