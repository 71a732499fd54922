import type { FixStepOfKind } from '../../findings/intent.ts';
import type { Span } from '../../text/span.ts';
import { isList, isMap } from '../../value/plain.ts';
import type { Plain } from '../../value/value.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { detectStyle, type EntryStyle, printEntryKey, printEntryValue, printInBrackets } from '../syntax/items.ts';
import { findEnclosingYaml, hclDocumentAt } from '../syntax/locate.ts';
import { isHcl } from '../syntax/source.ts';
import type { DocumentEntry } from '../syntax/tree.ts';

function findListItem({ snapshot }: EditDraft, span: Span): DocumentEntry {
  const node = isHcl(span.file) ? hclDocumentAt(snapshot, span).nodeAround(span) : undefined;
  const isInText = !node || (node.expression?.kind === 'template' && node.start < span.start);
  const item = isInText ? findEnclosingYaml(snapshot, span).flowItemAt(span.start) : node?.entry;
  return item?.container.kind === 'list' && !item.container.anchored
    ? item
    : decline('the list is computed by an expression, so there are no brackets to add an item to');
}

/** Maps have a key a line, unless the list is on one line. Lists of one scalar stay on their key's line. */
function printData(data: Plain, style: EntryStyle, separator: string): string {
  const print = (inner: Plain): string => printData(inner, style, separator);
  if (isList(data)) {
    const items = data.map((item) => ({ text: print(item) }));
    return printInBrackets(items, { ...style, kind: 'list', inline: style.inline || items.length === 1 });
  }
  if (!isMap(data)) return printEntryValue({ data }, style);
  const inObject = { ...style, kind: 'object' } as const;
  const pairs = Object.entries(data).map(([key, value]) => ({
    text: printEntryKey(key, inObject) + separator + print(value),
  }));
  return printInBrackets(pairs, inObject);
}

export function insertItems(draft: EditDraft, { after, data }: FixStepOfKind<'insert-items'>): void {
  const neighbour = findListItem(draft, after);
  const { container } = neighbour;
  const { text, language } = container.document;
  // A new object spells its keys as its neighbour does: `Effect = `, `"Effect" : ` or `"Effect": `.
  const [, sampleKey, typed] = /^\{\s*("?\w+"?)([ \t]*[=:])/.exec(text.slice(neighbour.start, neighbour.end)) ?? [];
  const separator = language !== 'hcl' ? ': ' : typed?.endsWith(':') ? ' : ' : ' = ';
  const style = { ...detectStyle(container), sampleKey };
  const printed = data.map((item) => ({ text: printData(item, style, separator) }));
  draft.insert(container, printed, neighbour.index + 1);
}
