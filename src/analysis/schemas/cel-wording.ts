// Says in words what a CRD's CEL rule demands. The catalog holds the constraints, and none of upstream's messages.
import { code, formatList } from '../../text/prose.ts';
import { evaluateRule } from './cel.ts';

const MAX_FIELDS = 8;

const HAS_FIELD = /has\((?:self|x)\.(\w+)\)/g;
const listLiterals = (text: string): string[] =>
  Array.from(text.matchAll(/["']([^"']*)["']/g), ([, each = '']) => each);

/** A sentence that says what the rule demands. A rule of no common shape is quoted. */
export const describeRule = (rule: string): string =>
  describePresenceRule(rule) ?? describeListedValues(rule) ?? `The CRD requires that ${code(rule)} holds.`;

/**
 * Upstream writes "exactly one of" in many ways, such as `has(self.a) != has(self.b)` or a filter over a list. So the
 * rule is run on every subset of the fields that it names, and the sizes of the subsets that pass give its meaning.
 */
function describePresenceRule(rule: string): string | undefined {
  const fields = [...new Set(Array.from(rule.matchAll(HAS_FIELD), ([, name = '']) => name))];
  const readsValues = /\b(?:self|x)\.(?!all\(|exists\()/.test(rule.replace(HAS_FIELD, ''));
  if (fields.length < 2 || fields.length > MAX_FIELDS || readsValues) return undefined;

  const isForItems = /self\.(?:all|exists)\(/.test(rule);
  const outcomes = Array.from({ length: 2 ** fields.length }, (_, bits) => {
    const given = new Map(fields.filter((_name, index) => bits & (1 << index)).map((name) => [name, true]));
    return { count: given.size, passes: evaluateRule(rule, isForItems ? [given] : given) === true };
  });
  const demands: [string, (count: number) => boolean][] = [
    ['exactly one', (count) => count === 1],
    ['at least one', (count) => count >= 1],
    ['at most one', (count) => count <= 1],
    ['all or none', (count) => count === 0 || count === fields.length],
  ];
  const [demand] = demands.find(([, fits]) => outcomes.every(({ count, passes }) => passes === fits(count))) ?? [];
  const names = formatList(fields.map(code), 'and', MAX_FIELDS);
  return demand
    ? `${isForItems ? 'Each item' : 'It'} must have ${demand} of ${names}.`
    : `The CRD does not allow this combination of ${names}.`;
}

function describeListedValues(rule: string): string | undefined {
  const [, domain] = /!(?:self|x)\.find\([^ ]+\)\.endsWith\("([^"]+)"\)\)?$/.exec(rule) ?? [];
  const [, list] = / in \[([^\]]*)\]/.exec(rule) ?? [];
  const allowed = listLiterals(list ?? '').map(code);
  if (domain) {
    const exceptions = allowed.length > 0 ? ` to ${formatList(allowed, 'and', 4)}` : '';
    return `The label domain ${code(domain)} is restricted${exceptions}.`;
  }
  if (/^self(?:\.all\(\w, \w| ) ?!= ?["'][^"']+["']\)?$/.test(rule)) {
    return `The CRD does not allow ${listLiterals(rule).map(code).join('')} here.`;
  }
  const isOnlyList = /^(?:self|self\.all\(\w, \w) in \[[^\]]*\]\)?$/.test(rule);
  return isOnlyList ? `The CRD allows only ${formatList(allowed, 'and', MAX_FIELDS)}.` : undefined;
}
