import type { FixStepOfKind } from '../../findings/intent.ts';
import type { Span } from '../../text/span.ts';
import { isList, isMap, stringItems } from '../../value/plain.ts';
import type { Plain } from '../../value/value.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { detectStyle, type EntryStyle, printEntryKey, printEntryValue, printInBrackets } from '../syntax/items.ts';
import { findEnclosingYaml, hclDocumentAt } from '../syntax/locate.ts';
import { isHcl } from '../syntax/source.ts';
import type { DocumentEntry } from '../syntax/tree.ts';

const PLAIN_WORD = /^\w+=\w+$/;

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

/** Adds `name=value` strings to a YAML list that has a dash for each item. False if the item is not in such a list. */
function insertDashedItems(draft: EditDraft, { after, data }: FixStepOfKind<'insert-items'>): boolean {
  const words = stringItems(data).filter((item) => PLAIN_WORD.test(item));
  if (isHcl(after.file) || words.length < data.length) return false;
  const document = findEnclosingYaml(draft.snapshot, after);
  const { text } = document;
  const { start, end, flow } = document.literalAt(after.start);
  const dash = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const rest = /^[ \t]*(?:#[^\r\n]*)?(?=\r?\n|$)/.exec(text.slice(end))?.[0];
  if (flow || !/^ *- +$/.test(dash) || rest === undefined) return false;
  const lineEnd = end + rest.length;
  draft.replace(document, { start: lineEnd, end: lineEnd }, words.map((word) => `\n${dash}${word}`).join(''));
  return true;
}

export function insertItems(draft: EditDraft, step: FixStepOfKind<'insert-items'>): void {
  if (insertDashedItems(draft, step)) return;
  const { after, data } = step;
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
