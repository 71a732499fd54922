import { unicodeEscape } from '../text/escapes.ts';
import { isList } from '../value/plain.ts';
import type { Plain } from '../value/value.ts';

const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '"': '\\"', '\\': '\\\\' };

/** As the first key of an object, `for` would start a loop. The others read as values. */
const KEYWORDS = new Set(['for', 'null', 'true', 'false']);

export const isIdentifier = (text: string): boolean => /^[A-Za-z_][\w-]*$/.test(text);

/** For a heredoc or a template file. */
export const escapeTemplate = (text: string): string => text.replace(/([$%])\{/g, '$1$1{');

/** For the inside of a quoted string. */
export function escapeQuoted(text: string): string {
  const escaped = text.replace(
    /["\\\p{Cc}\u2028\u2029]/gu,
    (character) => ESCAPES[character] ?? unicodeEscape(character),
  );
  // HCL reads `$$${` as an escape only from its first character, so those before the last are spelt another way.
  return escapeTemplate(escaped.replace(/[$%](?=[$%]+\{)/g, unicodeEscape));
}

export const printString = (text: string): string => `"${escapeQuoted(text)}"`;

export const printKey = (key: string): string => (isIdentifier(key) && !KEYWORDS.has(key) ? key : printString(key));

/** Indents every line that is not empty. */
export const indent = (text: string, unit: string): string => text.replace(/(?<=^|\n)(?=[^\n])/g, unit);

/** Data as an expression, one item a line when `unit` is given. The `=` signs are not aligned. */
export function printValue(data: Plain, unit?: string): string {
  if (typeof data === 'string') return printString(data);
  if (data === null || typeof data !== 'object') return String(data);
  if (isList(data)) {
    const items = data.map((item) => printValue(item, unit));
    const isFlat = unit === undefined || data.every((item) => item === null || typeof item !== 'object');
    return isFlat ? `[${items.join(', ')}]` : `[\n${indent(items.join(',\n'), unit)},\n]`;
  }
  const items = Object.entries(data).map(([key, item]) => `${printKey(key)} = ${printValue(item, unit)}`);
  if (items.length === 0) return '{}';
  return unit === undefined ? `{ ${items.join(', ')} }` : `{\n${indent(items.join('\n'), unit)}\n}`;
}
