import { textOf } from '../../value/access.ts';
import { listEntries } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';

/** Whether a label selector matches. Undefined if that is unknown, or is decided by a default that may be replaced. */
export function matchesSelector(
  selector: Value | undefined,
  findLabel: (key: string) => Value | undefined,
): boolean | undefined {
  function test(key: string | undefined, operator: string | undefined, values: readonly Value[]): boolean | undefined {
    const label = key === undefined ? undefined : findLabel(key);
    const texts = values.map(textOf);
    if (key === undefined || texts.includes(undefined) || (label && textOf(label) === undefined)) return undefined;
    const isMet = operator?.endsWith('In') ? label !== undefined && texts.includes(textOf(label)) : label !== undefined;
    const result = operator?.includes('Not') ? !isMet : isMet;
    return !result && label?.assumed ? undefined : result;
  }
  const labels = listEntries(fieldAt(selector, 'matchLabels'));
  const results = [
    ...labels.items.map(({ key, value }) => test(key.value, 'In', [value])),
    ...itemsAt(selector, 'matchExpressions').map((each) =>
      test(textAt(each, 'key'), textAt(each, 'operator'), itemsAt(each, 'values')),
    ),
  ];
  if (results.includes(false)) return false;
  return results.includes(undefined) || labels.hidden !== undefined ? undefined : true;
}
