import type { ValueToWrite } from '../../findings/intent.ts';
import { indent, isIdentifier, printKey, printString, printValue } from '../../hcl/print.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import { detectLayout } from './layout.ts';
import { printAfterColon, printFlow, printYamlString } from './print-yaml.ts';
import { type EntryContainer, type EditableDocument, endsWithHeredoc } from './tree.ts';

/** An entry to write. Its lines are indented as if it stood at the margin. */
export interface PrintedEntry {
  /** Whole lines, with their endings. */
  readonly above?: string;
  readonly text: string;
  /** What follows it and its comma: a comment, and further lines of them. */
  readonly after?: string;
  /** A block: blank lines set it off from its neighbours. */
  readonly needsBlankLines?: boolean;
}

/** How the entries of a container are written. */
export interface EntryStyle {
  readonly document: EditableDocument;
  readonly kind: EntryContainer['kind'];
  readonly inline: boolean;
  /** The text of a key that is there already. */
  readonly sampleKey?: string;
}

/** An empty container gets one entry on each line if the container around it is written that way. */
export function detectStyle(container: EntryContainer): EntryStyle {
  const { document, kind, entries, parentEntry: holder } = container;
  const { text } = document;
  if (entries.length === 0 && detectLayout(container) === 'inline') {
    if (holder?.container.kind === 'indented') return detectStyle(holder.container);
    const isCramped = holder && detectLayout(holder.container) !== 'lines';
    return { document, kind, inline: document.language !== 'hcl' || Boolean(isCramped) };
  }
  // A key that needs its quotes does not show whether the author prefers quotes.
  const key = entries.find((entry) => isIdentifier(entry.key?.name ?? ''))?.key;
  const inline = kind !== 'body' && detectLayout(container) === 'inline';
  return { document, kind, inline, sampleKey: key && text.slice(key.start, key.end) };
}

/** `old` is the text of the key that it replaces. */
export function printEntryKey(name: string, { document, kind, sampleKey }: EntryStyle, old?: string): string {
  const like = old !== undefined && isIdentifier(old.replace(/["']/g, '')) ? old : sampleKey;
  if (document.language !== 'hcl') return printYamlString(name, { document, flow: kind !== 'indented', like });
  if (kind === 'object') return like?.startsWith('"') ? printString(name) : printKey(name);
  return isIdentifier(name) ? name : decline(`${code(name)} is not a valid name for an attribute`);
}

const keyValueSeparator = ({ document }: EntryStyle): string => (document.language === 'hcl' ? ' = ' : ': ');

export function printEntryValue(value: ValueToWrite, { document, kind, inline }: EntryStyle): string {
  if ('expression' in value) return document.interpolate(value.expression);
  if (document.language === 'hcl') return printValue(value.data, inline ? undefined : document.indentUnit);
  return printFlow(value.data, { document, flow: kind !== 'indented' });
}

export function printPair(name: string, value: ValueToWrite, style: EntryStyle): PrintedEntry {
  const key = printEntryKey(name, style);
  if (style.kind === 'indented' && 'data' in value)
    return { text: `${key}:${printAfterColon(value.data, style.document)}` };
  return { text: key + keyValueSeparator(style) + printEntryValue(value, style) };
}

/** A new map that holds the items. */
export function printNestedMap(name: string, items: readonly PrintedEntry[], style: EntryStyle): PrintedEntry {
  const key = printEntryKey(name, style);
  if (style.kind === 'indented')
    return { text: `${key}:\n${indent(joinLines(items, 'none'), style.document.indentUnit)}` };
  return { text: key + keyValueSeparator(style) + printInBrackets(items, { ...style, kind: 'object' }) };
}

export function printInBrackets(items: readonly PrintedEntry[], { document, kind, inline }: EntryStyle): string {
  const isHclMap = document.language === 'hcl' && kind !== 'list';
  const [open, close] = kind === 'list' ? '[]' : '{}';
  const space = isHclMap ? ' ' : '';
  if (inline) return `${open}${space}${joinInline(items)}${space}${close}`;
  const hclCommas = kind === 'list' ? 'after' : 'none';
  const commas = document.language === 'hcl' ? hclCommas : 'between';
  return `${open}\n${indent(joinLines(items, commas), document.indentUnit)}\n${close}`;
}

export function joinInline(items: readonly PrintedEntry[]): string {
  if (items.some(({ above, text, after }) => above || after || /[\n\0]/.test(text)))
    decline('the destination is written on one line, and the entry has a comment or spans several lines');
  return items.map(({ text }) => text).join(', ');
}

export type Commas = 'none' | 'between' | 'after';

/** Without an ending after the last line. */
export function joinLines(items: readonly PrintedEntry[], commas: Commas): string {
  const lines = items.map(({ above = '', text, after = '', needsBlankLines: apart }, index) => {
    const previous = items[index - 1];
    const gap = previous && (apart || previous.needsBlankLines) ? '\n' : '';
    const wantsComma = commas === 'after' || (commas === 'between' && index < items.length - 1);
    return `${gap}${above}${text}${wantsComma && !endsWithHeredoc(text) ? ',' : ''}${after}`;
  });
  return lines.join('\n');
}
