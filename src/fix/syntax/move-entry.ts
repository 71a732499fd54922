import type { Range } from '../../text/span.ts';
import { decline } from '../decline.ts';
import { findOverlapping } from '../ranges.ts';
import { printEntryKey, type PrintedEntry, type EntryStyle } from './items.ts';
import { entryExtent, entryIndentation, detectLayout } from './layout.ts';
import { indentationAt, nextLine, restOfLine } from './lines.ts';
import { FIXED_BREAK, type EditableDocument, type DocumentEntry } from './tree.ts';

/** A scalar without quotes ends at these inside brackets. */
const UNSAFE_IN_FLOW = /^:\s*(?:$|[^"'[{\s].*[,[\]{}])/;

/** An entry's text for another place and name, with the lines above it from `from` on. */
export function printMovedEntry(entry: DocumentEntry, name: string, style: EntryStyle, from: number): PrintedEntry {
  const { container, key } = entry;
  const { document } = container;
  const layout = detectLayout(container);
  if (!key || layout === 'mixed') decline('the key shares a line with other entries of a map that spans several lines');
  const extent = entryExtent(entry);
  const margin = layout === 'lines' ? entryIndentation(container) : '';
  const cut = (start: number, end: number): string => dedentRange(document, { start, end }, margin);

  let rest = cut(key.end, entry.end);
  if (document.language === 'hcl') rest = rest.replace(/^[ \t]*=/, ' =');
  else if (container.kind !== style.kind) {
    if (/[\n\0]/.test(rest) || (style.kind !== 'indented' && UNSAFE_IN_FLOW.test(rest)))
      decline('the value would move between indented YAML and YAML in braces, where it would read differently');
    rest = rest.replace(/^\s*:\s*/, ': ');
  }
  const text = printEntryKey(name, style, document.text.slice(key.start, key.end)) + rest;
  if (layout !== 'lines') return { text };
  const linesAbove = from < extent.start ? cut(from, extent.start) : '';
  const lineTail = cut(entry.end, extent.end).replace(/^[ \t]*,/, '');
  return {
    above: linesAbove.replace(/^[ \t]+/, '').replace(/\0$/, '\n'),
    text,
    after: lineTail.trimEnd().replace(/\0$/, ''),
  };
}

/** The text of a range, with the margin taken off each line after the first. */
function dedentRange({ text, fixed, language }: EditableDocument, { start, end }: Range, margin: string): string {
  const lineAt = (at: number): string => restOfLine(text, at).slice(0, end - at);
  let result = lineAt(start);
  for (let at = nextLine(text, start); at <= end && text[at - 1] === '\n'; at = nextLine(text, at)) {
    const line = lineAt(at);
    const lead = { start: at, end: at + indentationAt(text, at).length + 1 };
    if (line === '' || findOverlapping(fixed, lead).length > 0) result += FIXED_BREAK + line;
    else if (line.startsWith(margin)) result += `\n${line.slice(margin.length)}`;
    else if (language !== 'yaml' || /^\s*(?:#|$)/.test(line)) result += `\n${line.trimStart()}`;
    else decline('a line of the value is indented less than its key, so the value cannot be re-indented');
    if (at === end) break;
  }
  return result;
}
