// Text that holds several YAML documents, as a file of Kubernetes manifests does.
import { FlatText, HOLE, joinPieces } from './strings.ts';
import type { Value } from './value.ts';

const SEPARATOR = /(?<=^\uFEFF?|\n)---(?:[ \t][^\n]*)?\r?(?:\n|$)/g;
const HAS_CONTENT = /^[ \t]*[^\s#]/m;
const LEADING_HOLE = new RegExp(`^${HOLE}`, 'm');

/** Whether an unknown part of the text starts a line, where it could hold a `---` and further documents. */
export const mayHideDocuments = (text: Value): boolean => LEADING_HOLE.test(new FlatText(text).text);

/** The documents that hold more than comments. Each still knows where its text was typed. */
export function splitYamlDocuments(source: Value): Value[] {
  const flat = new FlatText(source);
  const separators = [...flat.text.matchAll(SEPARATOR)];
  if (separators.length === 0) return HAS_CONTENT.test(flat.text) ? [source] : [];
  const starts = [0, ...separators.map((match) => match.index + match[0].length)];
  return starts.flatMap((start, at) => {
    const end = separators[at]?.index ?? flat.text.length;
    if (!HAS_CONTENT.test(flat.text.slice(start, end))) return [];
    const { sensitive: _, ...marks } = flat.marksOfRange(start, end);
    // The origin of the whole tells the document's own text from what is interpolated into it.
    return [joinPieces(flat.piecesIn(start, end), { ...marks, origin: source.origin })];
  });
}
