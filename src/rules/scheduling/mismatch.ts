// Why no node meets a requirement, and the one edit that would mend it.
import { isNodePool, type NodeSet } from '../../model/cluster.ts';
import type { Install } from '../../model/install.ts';
import { BUILT_IN_LABELS, NODE_GROUP_LABEL } from '../../analysis/scheduling/labels.ts';
import { meetsRequirement, type NodeRequirement } from '../../analysis/scheduling/selectors.ts';
import { areEqual } from '../../analysis/scheduling/truth.ts';
import type { RelatedLocation } from '../../findings/finding.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import { code, formatList } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { toBoolean, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { resembles } from '../../text/similar.ts';
import { readableName } from '../common/wording.ts';
import type { PlacedPods } from './scheduled-workloads.ts';

interface Mismatch {
  readonly advice: string;
  readonly span?: Span;
  readonly related?: readonly RelatedLocation[];
  /** It is plainly a mistake, and not a choice of nodes that are yet to come. */
  readonly isClearMistake?: boolean;
  readonly intent?: Intent;
}

interface UnmetRequirement {
  readonly install: Install;
  readonly pods: PlacedPods;
  readonly groups: readonly NodeSet[];
  readonly requirement: NodeRequirement;
}

const listNonSensitiveTexts = (values: readonly Value[]): string[] => [
  ...new Set(values.flatMap((value) => (value.sensitive ? [] : (textOf(value) ?? [])))),
];

const proposeSelector = (meant: string, step: FixStep): Intent => ({
  title: `Select ${code(meant)}`,
  effect: 'The pods are scheduled on the nodes with that label.',
  steps: [step],
});

function describePrefixMismatch({ groups, requirement: { key, values } }: UnmetRequirement): Mismatch | undefined {
  if (key.value !== NODE_GROUP_LABEL) return undefined;
  const prefixed = groups.filter((group) => group.kind === 'managed' && toBoolean(group.nameIsPrefix));
  const named = prefixed.find(({ name }) => values.some((value) => areEqual(value, name)));
  if (!named?.name) return undefined;
  return {
    advice:
      `${code(readableName(named.name))} is only the start of the group's name: Terraform adds a generated suffix. ` +
      'Give the group a label of your own and select that. Making the name exact would replace the group.',
    span: values[0]?.origin,
    related: [{ message: 'This group gets a generated name', span: named.name.origin ?? named.at }],
    isClearMistake: true,
  };
}

function planKeyCorrection(
  { install, pods, requirement: { field, key } }: UnmetRequirement,
  meant: string,
): FixStep | undefined {
  if (field === 'nodeAffinity') return { kind: 'replace-value', old: key, value: { data: meant } };
  const moves = pods.nodeSelector.sources.flatMap((source) => {
    const from = [...source, key.value];
    const layers = install.values.layers.filter(({ tree }) => valueAt(tree, from));
    return layers.map((layer): FixStep => ({ kind: 'move-value', layer, from, to: [...source, meant] }));
  });
  return moves.length === 1 ? moves[0] : undefined;
}

function describeKeyMismatch(unmet: UnmetRequirement): Mismatch {
  const { groups, pods, requirement } = unmet;
  const own = listNonSensitiveTexts(
    groups.flatMap(({ labels }) => Array.from(labels.entries.values(), ({ key }) => key)),
  );
  const [meant, ...others] = [...new Set([...own, ...BUILT_IN_LABELS.keys()])].filter(
    (key) =>
      resembles(requirement.key.value, key) &&
      groups.some((group) => meetsRequirement(pods.placement.labelOn(group, key), requirement) !== false),
  );
  const span = requirement.key.origin;
  if (meant === undefined || others.length > 0) {
    const labels = own.length > 0 ? `set only ${formatList(own.map(code))}` : 'set no labels';
    return {
      span,
      advice: `The node groups${groups.some(isNodePool) ? ' and pools' : ''} ${labels}. Label a group, or correct the key.`,
    };
  }
  const step = planKeyCorrection(unmet, meant);
  return {
    span,
    advice: `Did you mean ${code(meant)}?`,
    isClearMistake: true,
    intent: step && proposeSelector(meant, step),
  };
}

function describeValueMismatch({ groups, pods, requirement: { key, values } }: UnmetRequirement): Mismatch {
  const present = listNonSensitiveTexts(groups.flatMap((group) => pods.placement.labelOn(group, key.value).values));
  const [old] = values;
  const span = old?.origin;
  const [meant, ...others] = present.filter((text) => values.length === 1 && resembles(textOf(old) ?? '', text));
  if (old && meant !== undefined && others.length === 0) {
    const intent = proposeSelector(meant, { kind: 'replace-value', old, value: { data: meant } });
    return { span, advice: `Did you mean ${code(meant)}?`, isClearMistake: true, intent };
  }
  const fact = present.length > 0 ? `The nodes have ${formatList(present.map(code), 'or')} there.` : 'No group has it.';
  return { span, advice: `${fact} Label a group, or correct the value.` };
}

export function describeMismatch(unmet: UnmetRequirement): Mismatch {
  const { groups, pods, requirement } = unmet;
  const { key, operator, values } = requirement;
  // A near miss would give a secret away.
  if ([key, ...values].some(({ sensitive }) => sensitive)) return { advice: "Compare it with the groups' labels." };
  if (operator !== 'In' && operator !== 'Exists')
    return {
      span: key.origin,
      advice: 'That rules out every group: drop the requirement, or add a group that meets it.',
    };
  const isKeyAbsent = groups.every((group) => pods.placement.labelOn(group, key.value).exists === false);
  return describePrefixMismatch(unmet) ?? (isKeyAbsent ? describeKeyMismatch(unmet) : describeValueMismatch(unmet));
}
