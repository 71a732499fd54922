import type { SchemaFault } from '../../analysis/schemas/fault.ts';
import { code, formatList } from '../../text/prose.ts';
import { normaliseName } from '../../text/similar.ts';
import { nonSensitiveText } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { formatPathAsCode } from '../common/wording.ts';

const MAX_VALUES_SHOWN = 12;

const TYPE_NAMES = {
  object: 'a map',
  array: 'a list',
  string: 'a string',
  integer: 'an integer',
  number: 'a number',
  boolean: 'a boolean',
  'int-or-string': 'an integer or a string',
  quantity: 'a quantity',
};

const VALUE_NAMES: Readonly<Record<Value['kind'], string>> = {
  map: 'a map',
  list: 'a list',
  string: 'a string',
  partial: 'a string',
  number: 'a number',
  bool: 'a boolean',
  null: 'null',
  unknown: 'unknown',
};

/** The allowed value that differs from the given one only in letter case or punctuation. */
export function findIntendedValue({ value, allowed }: SchemaFault & { kind: 'not-listed' }): string | undefined {
  const text = nonSensitiveText(value);
  const alike = allowed
    .filter((each) => typeof each === 'string')
    .filter((each) => text && normaliseName(each) === normaliseName(text));
  return alike.length === 1 ? alike[0] : undefined;
}

/** Several faults are given only for the fields that one object lacks. */
export function describeFaults(
  faults: readonly [SchemaFault, ...SchemaFault[]],
  kind: string,
): { title: string; advice?: string } {
  const [fault] = faults;
  const where = fault.path.length > 0 ? formatPathAsCode(fault.path) : code(kind);
  const text = nonSensitiveText(fault.value);
  switch (fault.kind) {
    case 'unknown-field': {
      const meant = formatList(fault.suggestions.map(formatPathAsCode), 'or');
      return { title: `${code(kind)} has no field ${where}`, advice: meant ? `Use ${meant}.` : 'Remove it.' };
    }
    case 'missing-field': {
      const names = faults.flatMap((each) => (each.kind === 'missing-field' ? code(each.name) : []));
      return { title: `${where} lacks ${formatList(names)}`, advice: `Add ${names.length > 1 ? 'them' : 'it'}.` };
    }
    case 'wrong-type': {
      const needsQuotes = fault.expected === 'string' && (fault.value.kind === 'number' || fault.value.kind === 'bool');
      return {
        title: `${where} must be ${TYPE_NAMES[fault.expected]}, but is ${VALUE_NAMES[fault.value.kind]}`,
        advice: needsQuotes ? 'Put the value in quotes.' : undefined,
      };
    }
    case 'not-listed': {
      const intended = findIntendedValue(fault);
      const choices = (intended ? [intended] : fault.allowed).map((each) =>
        code(typeof each === 'string' ? each : JSON.stringify(each)),
      );
      return {
        title: `${where} cannot be ${text === undefined ? 'this value' : code(text)}`,
        advice: `Use ${formatList(choices, 'or', MAX_VALUES_SHOWN)}.`,
      };
    }
    case 'constraint':
      return { title: `${where} is not valid`, advice: `It ${fault.requirement}.` };
    default:
      return { title: `${where} is not valid`, advice: fault.message };
  }
}
