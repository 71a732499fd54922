import { inheritMarks } from '../../value/access.ts';
import type { ListValue, MapValue, PartialValue, StringValue, Value } from '../../value/value.ts';
import { checkLength, checkSize } from '../conversion/summary.ts';
import { sortedEntries } from '../conversion/order.ts';
import { setsToLists, isHole, formatJsonLiteral, toTextPiece } from './json.ts';
import { TextBuilder } from './text.ts';

const LINE_WIDTH = 80;
const MAX_SIMPLE_KEY_LENGTH = 128;
const NEEDS_ESCAPE = /["\\]|[^ -~\u00A0-\u2027\u202A-\uD7FF\uE000-\uFEFE\uFF00-\uFFFD]/gu;
const NOT_FOR_BLOCKS = / \n| $|[^\n -~\u00A0-\uD7FF\uE000-\uFEFE\uFF00-\uFFFD]/u;
const SHORT_ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1B"\\\x85\u2028\u2029', (character, at) => [character, '0abtnvfre"\\NLP'.charAt(at)]),
);

function escapeYamlString(text: string): string {
  return text.replace(NEEDS_ESCAPE, (character) => {
    const short = SHORT_ESCAPES.get(character);
    if (short) return `\\${short}`;
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    if (hex.length <= 2) return `\\x${hex.padStart(2, '0')}`;
    return hex.length <= 4 ? `\\u${hex.padStart(4, '0')}` : `\\U${hex.padStart(8, '0')}`;
  });
}

/** A quoted string goes on in the next line at the first space past the line width. */
function formatQuotedScalar(text: string, startColumn: number, indent: number): string {
  const words = escapeYamlString(text).split(' ');
  let result = '"';
  let column = startColumn + 1;
  words.forEach((word, at) => {
    const isLast = at === words.length - 1;
    if (at > 0 && words[at - 1] !== '' && column > LINE_WIDTH && !(isLast && word === '')) {
      const keepsSpace = word === '' ? '\\' : '';
      result += `\n${' '.repeat(indent)}${keepsSpace}`;
      column = indent + keepsSpace.length;
    } else if (at > 0) {
      result += ' ';
      column++;
    }
    result += word;
    column += word.length;
  });
  return `${result}"`;
}

const usesBlockScalar = (text: string): boolean => text.includes('\n') && !NOT_FOR_BLOCKS.test(text);

const keepsBlankLines = (text: string): boolean => text === '\n' || text.endsWith('\n\n');

/** Without its last line break. */
function formatBlockScalar(text: string, indent: number): string {
  const lines = text.replace(/\n$/, '').split('\n');
  checkLength(lines.length * indent);
  const indentHint = /^[ \n]/.test(text) ? '2' : '';
  const chomping = text.endsWith('\n') ? (keepsBlankLines(text) ? '+' : '') : '-';
  return [`|${indentHint}${chomping}`, ...lines.map((line) => line && ' '.repeat(indent) + line)].join('\n');
}

const isSimpleKey = (key: string): boolean => !key.includes('\n') && Buffer.byteLength(key) <= MAX_SIMPLE_KEY_LENGTH;

/** The text of Terraform's `yamlencode`. */
export function encodeYaml(value: Value): StringValue | PartialValue {
  checkSize(value);
  const builder = new TextBuilder();
  writeNode(builder, value, 0, 0);
  if (value.kind === 'null' || value.kind === 'bool' || value.kind === 'number') builder.write('...\n');
  return { ...builder.finish(), encodes: { format: 'yaml', value: setsToLists(value) } };
}

/** Whether it is written over lines of its own, and not as a scalar, `[]`, `{}` or a hole. */
function hasMembers(value: Value): value is ListValue | MapValue {
  if (isHole(value)) return false;
  return value.kind === 'list' ? value.items.length > 0 : value.kind === 'map' && value.entries.size > 0;
}

/** Writes from `column` through the end of the last line. Further lines are indented by `indent`. */
function writeNode(builder: TextBuilder, value: Value, column: number, indent: number): void {
  if (!hasMembers(value)) {
    builder.add([
      isHole(value) ? { hole: value } : toTextPiece(value, formatScalar(value, column, Math.max(indent, 2))),
    ]);
    builder.write('\n');
  } else if (value.kind === 'map') writeMap(builder, value, indent);
  else {
    value.items.forEach((item, at) => {
      builder.write(`${' '.repeat(at > 0 ? indent : 0)}- `);
      writeNode(builder, inheritMarks(item, value), indent + 2, indent + 2);
    });
  }
}

function formatScalar(value: Value, column: number, indent: number): string {
  if (value.kind === 'string')
    return usesBlockScalar(value.value)
      ? formatBlockScalar(value.value, indent)
      : formatQuotedScalar(value.value, column, indent);
  if (value.kind === 'list') return '[]';
  return value.kind === 'map' ? '{}' : formatJsonLiteral(value);
}

function writeMap(builder: TextBuilder, map: MapValue, indent: number): void {
  const margin = ' '.repeat(indent);
  sortedEntries(map).forEach((entry, at) => {
    const key = inheritMarks(entry.key, map);
    const value = inheritMarks(entry.value, map);
    if (at > 0) builder.write(margin);
    if (!isSimpleKey(key.value)) {
      builder.write('? ');
      writeNode(builder, key, indent + 2, indent + 2);
      builder.write(`${margin}: `);
      writeNode(builder, value, indent + 2, indent + 2);
      return;
    }
    const keyText = `"${escapeYamlString(key.value)}"`;
    builder.add([toTextPiece(key, keyText)]);
    // A list's dashes stand under its key.
    const inner = hasMembers(value) && value.kind === 'list' ? indent : indent + 2;
    builder.write(hasMembers(value) ? `:\n${' '.repeat(inner)}` : ': ');
    writeNode(builder, value, indent + keyText.length + 2, inner);
  });
}
