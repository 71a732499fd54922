import { indent } from '../../hcl/print.ts';
import { unicodeEscape } from '../../text/escapes.ts';
import { isList } from '../../value/plain.ts';
import type { Plain } from '../../value/value.ts';
import { parsePlainScalar } from '../../value/yaml-scalars.ts';
import type { EditableDocument } from './tree.ts';

/** Safe without quotes in block style. It leaves out all that starts with a digit: dates, and numbers in base 60. */
const PLAIN = /^[A-Za-z_/][\w./@=+-]*(?::[\w./@=+-]+|:+\w[\w./@=+-]*| [\w./@=+-]+)*$/;
const VERSION = /^\d+\.\d+\.\d[\w.+-]*$/;
const UNPRINTABLE = /[\p{Cc}\p{Co}\u2028\u2029\uFEFF]/gu;

export interface ScalarContext {
  readonly document: EditableDocument;
  readonly flow: boolean;
  /** The text that is replaced, or that of a neighbour: its quotes are kept where they can be. */
  readonly like?: string;
}

export function printYamlString(text: string, { document, flow, like }: ScalarContext): string {
  if (document.language === 'yaml' && !like?.startsWith('"') && document.allows(text)) {
    if (like?.startsWith("'") && text.search(UNPRINTABLE) < 0) return `'${text.replaceAll("'", "''")}'`;
    const isPlain = VERSION.test(text) || (PLAIN.test(text) && parsePlainScalar(text, 'helm') === text);
    if (isPlain && !(flow && text.includes(':'))) return text;
  }
  const quoted = JSON.stringify(text).replace(UNPRINTABLE, (found) => found.split('').map(unicodeEscape).join(''));
  return document.allows(text) ? quoted : quoted.replace(/[$%](?=\{)/g, unicodeEscape);
}

/** Data on one line. */
export function printFlow(data: Plain, place: ScalarContext): string {
  if (typeof data === 'string') return printYamlString(data, place);
  if (data === null || typeof data !== 'object') return String(data);
  const inside = { document: place.document, flow: true };
  if (isList(data)) return `[${data.map((item) => printFlow(item, inside)).join(', ')}]`;
  const items = Object.entries(data).map(([key, item]) => `${printFlow(key, inside)}: ${printFlow(item, inside)}`);
  return `{${items.join(', ')}}`;
}

/** What follows a key's colon in block style. */
export function printAfterColon(data: Plain, document: EditableDocument): string {
  const lines = printLines(data, document);
  return lines === undefined
    ? ` ${printFlow(data, { document, flow: false })}`
    : `\n${indent(lines, document.indentUnit)}`;
}

/** Undefined for a scalar or an empty collection. */
function printLines(data: Plain, document: EditableDocument): string | undefined {
  if (data === null || typeof data !== 'object') return undefined;
  const place = { document, flow: false };
  const lines = isList(data)
    ? data.map((item) => `- ${indent(printLines(item, document) ?? printFlow(item, place), '  ').slice(2)}`)
    : Object.entries(data).map(([key, item]) => `${printYamlString(key, place)}:${printAfterColon(item, document)}`);
  return lines.length > 0 ? lines.join('\n') : undefined;
}
