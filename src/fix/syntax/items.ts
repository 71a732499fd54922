import type { Written } from '../../findings/intent.ts';
import { indent, isIdentifier, printKey, printString, printValue } from '../../hcl/print.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import { layoutOf } from './layout.ts';
import { printAfterColon, printFlow, printYamlString } from './print-yaml.ts';
import { type Container, type Document, endsWithHeredoc } from './tree.ts';

/** An entry to write. Its lines are indented as if it stood at the margin. */
export interface Item {
  /** Whole lines, with their endings. */
  readonly above?: string;
  readonly text: string;
  /** What follows it and its comma: a comment, and further lines of them. */
  readonly after?: string;
  /** A block: blank lines set it off from its neighbours. */
  readonly apart?: boolean;
}

/** How the entries of a container are written. */
export interface Style {
  readonly document: Document;
  readonly kind: Container['kind'];
  readonly inline: boolean;
  /** The text of a key that is there already. */
  readonly sampleKey?: string;
}

/** A container with no entries is opened up when the one around it has an entry a line. */
export function styleOf(container: Container): Style {
  const { document, kind, entries, holder } = container;
  const { text } = document;
  if (entries.length === 0 && layoutOf(container) === 'inline') {
    if (holder?.container.kind === 'indented') return styleOf(holder.container);
    const isCramped = holder && layoutOf(holder.container) !== 'lines';
    return { document, kind, inline: document.language !== 'hcl' || Boolean(isCramped) };
  }
  // A key that needs its quotes says nothing of the author's taste.
  const key = entries.find((entry) => isIdentifier(entry.key?.name ?? ''))?.key;
  const inline = kind !== 'body' && layoutOf(container) === 'inline';
  return { document, kind, inline, sampleKey: key && text.slice(key.start, key.end) };
}

/** `old` is the text of the key that it replaces. */
export function keyText(name: string, { document, kind, sampleKey }: Style, old?: string): string {
  const like = old !== undefined && isIdentifier(old.replace(/["']/g, '')) ? old : sampleKey;
  if (document.language !== 'hcl') return printYamlString(name, { document, flow: kind !== 'indented', like });
  if (kind === 'object') return like?.startsWith('"') ? printString(name) : printKey(name);
  return isIdentifier(name) ? name : decline(`${code(name)} is not a valid name for an attribute`);
}

const separatorOf = ({ document }: Style): string => (document.language === 'hcl' ? ' = ' : ': ');

export function valueText(value: Written, { document, kind, inline }: Style): string {
  if ('expression' in value) return document.interpolate(value.expression);
  if (document.language === 'hcl') return printValue(value.data, inline ? undefined : document.unit);
  return printFlow(value.data, { document, flow: kind !== 'indented' });
}

export function pairItem(name: string, value: Written, style: Style): Item {
  const key = keyText(name, style);
  if (style.kind === 'indented' && 'data' in value)
    return { text: `${key}:${printAfterColon(value.data, style.document)}` };
  return { text: key + separatorOf(style) + valueText(value, style) };
}

/** A new map that holds the items. */
export function parentItem(name: string, items: readonly Item[], style: Style): Item {
  const key = keyText(name, style);
  if (style.kind === 'indented') return { text: `${key}:\n${indent(joinLines(items, 'none'), style.document.unit)}` };
  return { text: key + separatorOf(style) + bracketed(items, { ...style, kind: 'object' }) };
}

export function bracketed(items: readonly Item[], { document, kind, inline }: Style): string {
  const isHclMap = document.language === 'hcl' && kind !== 'list';
  const [open, close] = kind === 'list' ? '[]' : '{}';
  const space = isHclMap ? ' ' : '';
  if (inline) return `${open}${space}${joinInline(items)}${space}${close}`;
  const hclCommas = kind === 'list' ? 'after' : 'none';
  const commas = document.language === 'hcl' ? hclCommas : 'between';
  return `${open}\n${indent(joinLines(items, commas), document.unit)}\n${close}`;
}

export function joinInline(items: readonly Item[]): string {
  if (items.some(({ above, text, after }) => above || after || /[\n\0]/.test(text)))
    decline('the destination is written on one line, and the entry has a comment or spans several lines');
  return items.map(({ text }) => text).join(', ');
}

export type Commas = 'none' | 'between' | 'after';

/** Without an ending after the last line. */
export function joinLines(items: readonly Item[], commas: Commas): string {
  const lines = items.map(({ above = '', text, after = '', apart }, index) => {
    const previous = items[index - 1];
    const gap = previous && (apart || previous.apart) ? '\n' : '';
    const wantsComma = commas === 'after' || (commas === 'between' && index < items.length - 1);
    return `${gap}${above}${text}${wantsComma && !endsWithHeredoc(text) ? ',' : ''}${after}`;
  });
  return lines.join('\n');
}
