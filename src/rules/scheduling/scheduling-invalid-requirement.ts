import { INSTANCE_LABEL_FORMS, POOL_API_GROUP, POOL_LAYOUTS } from '../../catalog/node-pool-api.ts';
import type { Problem } from '../../findings/finding.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { getMember, listItems } from '../../value/collections.ts';
import { fieldAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

const AWS_CLASS_KINDS = new Set(['EC2NodeClass', 'NodeClass', 'AWSNodeTemplate']);

export const schedulingInvalidRequirement: Rule = {
  id: 'scheduling-invalid-requirement',
  summary: "A node pool's requirement lists a value that no instance can have",
  *check({ model }) {
    for (const pool of model.manifests().items) {
      const layout = readApiGroup(pool) === POOL_API_GROUP ? POOL_LAYOUTS.get(pool.kind) : undefined;
      if (!layout) continue;
      // Karpenter runs on other clouds too, whose instances are named differently.
      const classKind = textAt(pool.body, ...layout.node, layout.classField, 'kind');
      if (classKind !== undefined && !AWS_CLASS_KINDS.has(classKind)) continue;
      const { items } = listItems(fieldAt(pool.body, ...layout.node, 'requirements'));
      yield* items.flatMap((requirement) => checkRequirement(requirement, pool));
    }
  },
};

function describeOutcome(operator: string, areAllWrong: boolean): string {
  if (operator === 'NotIn') return 'excludes nothing by it';
  return areAllWrong ? 'can launch no node' : 'launches only what the other values match';
}

/** A placeholder for a script or a template, or an empty default. `ON_DEMAND` is a real value in the wrong spelling. */
function isPlaceholder(text: string, examples: readonly string[]): boolean {
  if (!/^[a-z\d][\w.-]*$/i.test(text) || /placeholder/i.test(text)) return true;
  return /^[A-Z][A-Z_-]+$/.test(text) && !examples.includes(text.toLowerCase().replaceAll('_', '-'));
}

function checkRequirement(requirement: Value, pool: Manifest): Problem[] {
  const [key = '', operator] = [textAt(requirement, 'key'), textAt(requirement, 'operator')];
  const label = INSTANCE_LABEL_FORMS.find((each) => each.key.test(key));
  if (!label || (operator !== 'In' && operator !== 'NotIn')) return [];
  const { items, hidden } = listItems(getMember(requirement, 'values'));
  const wrong = items.flatMap((value) => {
    const text = nonSensitiveText(value) ?? '';
    return label.form.test(text) || isPlaceholder(text, label.examples) ? [] : [{ value, text }];
  });
  const [first] = wrong;
  if (!first) return [];
  const areAllWrong = !hidden && wrong.length === items.length;
  const fitting = INSTANCE_LABEL_FORMS.find(({ name, form }) => name && wrong.every(({ text }) => form.test(text)));
  return [
    {
      address: pool.address,
      subject: `${pool.key} ${key} ${operator}`,
      // A patch or a script may replace the requirement's values before the pool is applied.
      certain: false,
      advisory: operator === 'In' && !areAllWrong,
      span: first.value.origin ?? pool.at,
      title: `No instance has ${formatList(
        wrong.map(({ text }) => code(text)),
        'or',
      )} as its ${code(key)}`,
      detail: joinSentences(
        `The ${formatObjectLabel(pool)} ${describeOutcome(operator, areAllWrong)}.`,
        `This label has values such as ${formatList(label.examples.map(code))}.`,
        fitting?.name && `You may mean the label ${code(fitting.name)}.`,
      ),
    },
  ];
}
