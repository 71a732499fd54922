import type { Install } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import type { SchemaViolation } from '../../helm/chart/types.ts';
import type { SetEntry } from '../../helm/values/types.ts';
import { code, formatList } from '../../text/prose.ts';
import { isSpanWithin } from '../../text/span.ts';
import { formatPath, textOf } from '../../value/access.ts';
import { FlatText } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { findValueSource, findSetEntriesAt, type ValueSource } from '../../analysis/installs/value-sources.ts';
import { formatPathAsCode } from '../common/wording.ts';

const NOUNS = new Map([
  ['array', 'a list'],
  ['list', 'a list'],
  ['object', 'a map'],
  ['map', 'a map'],
  ['boolean', 'a boolean'],
  ['bool', 'a boolean'],
  ['integer', 'a whole number'],
  ['number', 'a number'],
  ['string', 'a string'],
]);

/** For a JSON type or the kind of a value. */
export const describeType = (type: string): string => NOUNS.get(type) ?? type;

/** A wrong type, a wrong choice or a broken limit. `schemaOwner` follows "the schema of". */
export function describeWrongValue(
  install: Install,
  { path, problem, expected }: SchemaViolation,
  schemaOwner: string,
): Omit<Problem, 'certain'> | undefined {
  const given = findValueSource(install, path);
  if (!given) return undefined;
  const { value, span } = given;
  const place = { address: install.address, subject: `${formatPath(path)} ${problem}`, span };
  if (problem === 'limit') {
    return {
      ...place,
      title: `${formatPathAsCode(path)} is outside what the schema allows`,
      detail: `The schema of ${schemaOwner} wants ${formatList(expected)} there, so the apply will fail.`,
    };
  }
  if (problem === 'enum') {
    const meant = expected.find((choice) => choice.toLowerCase() === textOf(value)?.toLowerCase());
    return {
      ...place,
      title: `${formatPathAsCode(path)} is not one of the values allowed`,
      detail: `The schema of ${schemaOwner} takes only ${formatList(expected.map(code), 'or', 10)}, so the apply will fail.`,
      intent: meant === undefined || value.sensitive ? undefined : proposeEnumValue(path, value, meant),
    };
  }
  const types = expected.filter((type) => type !== 'null' && (type !== 'integer' || !expected.includes('number')));
  const wanted = formatList(types.map(describeType), 'or') || 'null';
  const isGuessed = given.layer.kind === 'set' && (value.kind === 'bool' || value.kind === 'number');
  const actual = `${isGuessed ? `Helm reads this ${code('set')} value as` : 'This is'} ${describeType(value.kind)}`;
  return {
    ...place,
    title: `${formatPathAsCode(path)} has the wrong type`,
    detail: `${actual}, but the schema of ${schemaOwner} wants ${wanted}, so the apply will fail.`,
    intent: proposeTypeConversion(install, given, path, expected),
  };
}

const proposeEnumValue = (path: KeyPath, old: Value, data: string): Intent => ({
  title: `Use ${code(data)}`,
  effect: `${formatPathAsCode(path)} is accepted, and takes effect.`,
  steps: [{ kind: 'replace-value', old, value: { data } }],
});

function findConvertibleType(value: Value, expected: readonly string[]): 'string' | 'number' | 'bool' | undefined {
  if (value.kind === 'bool' || value.kind === 'number') return expected.includes('string') ? 'string' : undefined;
  if (value.kind !== 'string') return undefined;
  if (/^(?:true|false)$/.test(value.value)) return expected.includes('boolean') ? 'bool' : undefined;
  const isNumber = /^-?(?:0|[1-9]\d{0,14})$/.test(value.value);
  return isNumber && (expected.includes('integer') || expected.includes('number')) ? 'number' : undefined;
}

/** Turns a scalar into one of the JSON types expected, where its text allows that. */
export function proposeTypeConversion(
  install: Install,
  given: ValueSource,
  path: KeyPath,
  expected: readonly string[],
): Intent | undefined {
  const { layer, key, value } = given;
  const to = findConvertibleType(value, expected);
  if (!to || (value.sensitive && layer.kind === 'document')) return undefined;
  let step: FixStep | undefined;
  if (layer.kind === 'document') step = key && { kind: 'convert-value', key, to };
  else if (hasOwnType(layer.entry, install)) {
    const type = to === 'string' ? 'string' : 'auto';
    step = {
      kind: 'set-attribute',
      block: layer.entry.span,
      name: 'type',
      value: { data: type },
      changesOneValue: true,
    };
  }
  const title = `Pass ${formatPathAsCode(path)} as ${describeType(to)}`;
  return (
    step && {
      title,
      effect: `${formatPathAsCode(path)} is accepted, and takes effect.`,
      steps: [step],
      holdsForAny: value,
    }
  );
}

/** The `type` in a loop holds for every entry that the loop makes, or that another caller may have it make. */
function hasOwnType({ channel, name, span }: SetEntry, install: Install): boolean {
  const [first] = new FlatText(name).piecesIn(0, 1);
  const typedAt = first && 'text' in first ? first.origin : undefined;
  const isTypedThere = isSpanWithin(typedAt, span);
  const isAlone = findSetEntriesAt(install, span).length === 1;
  return channel !== 'set_list' && isTypedThere && isAlone;
}
