// Amounts in a `resources` section that have the form of a quantity, and still cannot be meant.
import type { Located, SchemaFault } from '../../analysis/schemas/fault.ts';
import { parseQuantity, type Quantity } from '../../analysis/schemas/quantities.ts';
import { code } from '../../text/prose.ts';
import { inheritMarks, nonSensitiveText, valueAt } from '../../value/access.ts';

type Amount = Located & Quantity & { readonly text: string };

const SIZES = ['memory', 'storage', 'ephemeral-storage'];
/** A size below this many bytes lacks its unit. */
const SMALLEST_SIZE = 100_000;

function readAmount(section: Located, bound: 'requests' | 'limits', name: string): Amount | undefined {
  const given = valueAt(section.value, [bound, name]);
  const value = given && inheritMarks(given, section.value);
  const text = nonSensitiveText(value) ?? '';
  const quantity = parseQuantity(text);
  return value && quantity && { path: [...section.path, bound, name], value, text, ...quantity };
}

function explainWrongUnit({ path, amount, unit, text }: Amount): string | undefined {
  if (amount === 0) return undefined;
  if (path.at(-1) === 'cpu') {
    return /^[KMG]/.test(unit)
      ? `${code(text)} counts whole cores, which no node has so many of. Thousandths of a core are written ${code('m')}.`
      : undefined;
  }
  if (amount >= SMALLEST_SIZE || (unit !== 'm' && unit !== '')) return undefined;
  return `${code(text)} counts ${unit === 'm' ? 'thousandths of a byte' : 'bytes'}. Use ${code('Mi')} or ${code('Gi')}.`;
}

export function findWrongAmounts(section: Located): SchemaFault[] {
  return ['cpu', ...SIZES].flatMap((name): SchemaFault[] => {
    const [request, limit] = [readAmount(section, 'requests', name), readAmount(section, 'limits', name)];
    const wrongUnits = [request, limit].flatMap((amount): SchemaFault[] => {
      const message = amount && explainWrongUnit(amount);
      return message ? [{ path: amount.path, value: amount.value, kind: 'rule', message }] : [];
    });
    if (wrongUnits.length > 0 || !request || !limit || request.amount <= limit.amount) return wrongUnits;
    // The two may belong to different branches of a condition.
    if (request.value.conditional || limit.value.conditional) return [];
    const message = `It is above the limit of ${code(limit.text)}, so Kubernetes refuses the pods. Lower it, or raise the limit.`;
    return [{ path: request.path, value: request.value, kind: 'rule', message }];
  });
}
