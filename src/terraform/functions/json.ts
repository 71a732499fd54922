import { unicodeEscape } from '../../text/escapes.ts';
import { inheritMarks, mapFromEntries } from '../../value/access.ts';
import type { PartialValue, Piece, StringValue, Value } from '../../value/value.ts';
import { checkSize } from '../conversion/summary.ts';
import { sortedEntries } from '../conversion/order.ts';
import { formatNumber } from '../conversion/primitives.ts';
import { TextBuilder } from './text.ts';

/** As Go does it: what is special in HTML is escaped too. */
export const quoteJson = (text: string): string => JSON.stringify(text).replace(/[<>&\u2028\u2029]/g, unicodeEscape);

/** Its text is not known. It stands in encoded text as one hole, from which decoding gets it back whole. */
export const isHole = (value: Value): boolean =>
  value.kind === 'unknown' || value.kind === 'partial' || ('open' in value && Boolean(value.open));

export const toTextPiece = (value: Value, text: string): Piece => ({
  text,
  origin: value.origin,
  sensitive: value.sensitive,
});

/** Null, a bool or a number, which JSON and YAML write alike. */
export function formatJsonLiteral(value: Value): string {
  if (value.kind === 'number') return formatNumber(value.value);
  return value.kind === 'bool' ? String(value.value) : 'null';
}

/** Text has no sets: they come back as lists. */
export function setsToLists(value: Value): Value {
  if (value.kind === 'list') return { ...value, set: undefined, items: value.items.map(setsToLists) };
  if (value.kind !== 'map') return value;
  const entries = Array.from(value.entries.values(), (entry) => ({ ...entry, value: setsToLists(entry.value) }));
  return { ...value, entries: mapFromEntries(entries).entries };
}

export function encodeJson(value: Value): StringValue | PartialValue {
  checkSize(value);
  const builder = new TextBuilder();
  writeJson(value, builder);
  return { ...builder.finish(), encodes: { format: 'json', value: setsToLists(value) } };
}

function writeJson(value: Value, builder: TextBuilder): void {
  if (isHole(value)) builder.add([{ hole: value }]);
  else if (value.kind === 'list') {
    builder.write('[');
    value.items.forEach((item, at) => {
      if (at > 0) builder.write(',');
      writeJson(inheritMarks(item, value), builder);
    });
    builder.write(']');
  } else if (value.kind === 'map') {
    builder.write('{');
    sortedEntries(value).forEach((entry, at) => {
      if (at > 0) builder.write(',');
      writeJson(inheritMarks(entry.key, value), builder);
      builder.write(':');
      writeJson(inheritMarks(entry.value, value), builder);
    });
    builder.write('}');
  } else builder.add([toTextPiece(value, value.kind === 'string' ? quoteJson(value.value) : formatJsonLiteral(value))]);
}
