// Values that Helm takes apart: at a comma, or because they start with a brace.
import type { Intent } from '../../../findings/intent.ts';
import { code, joinSentences } from '../../../text/prose.ts';
import { textOf } from '../../../value/access.ts';
import { FlatText, HOLE } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import {
  expectedFormAt,
  isNamedLikeStringMap,
  isStringMap,
  locateSetValue,
  findUnescaped,
  type ParsedSetEntry,
  type SetFault,
} from './entry.ts';
import { proposeListSyntax, wantsList } from './shapes.ts';

const JSON_START = /^(?:\{\s*"|\[\s*[{"])/;

export const findSplitFault = (setEntry: ParsedSetEntry): SetFault | undefined =>
  setEntry.entry.channel === 'set_list' ? checkListItemSplit(setEntry) : checkValueSplit(setEntry);

function checkValueSplit(setEntry: ParsedSetEntry): SetFault | undefined {
  const { entry, parsed, path, label } = setEntry;
  const { value } = entry;
  if (value.kind === 'unknown' && value.separator) return checkJoinedListSplit(setEntry, value.separator);
  if (value.kind !== 'string' && value.kind !== 'partial') return undefined;
  const { text } = new FlatText(value);
  const commas = findUnescaped(text, ',').filter((at) => at < text.length - 1);
  const fault = { path, subject: `${label} value`, certain: !value.assumed, span: locateSetValue(setEntry) };
  const useValues = `pass it in ${code('values')} with ${code('yamlencode')}`;

  if (JSON_START.test(text) && (text.startsWith('{') || commas.length > 0)) {
    return {
      ...fault,
      title: `${label} is given as JSON, which ${code(entry.channel)} does not read`,
      detail: `Helm cuts the text at its braces and commas, so the apply fails or the chart gets scraps of it. Instead, ${useValues}.`,
    };
  }
  if (text.startsWith('{')) {
    const isBroken = parsed.error !== undefined && (parsed.error !== 'bad-index' || parsed.assignments.length > 0);
    const detail = `Helm reads it as a list, which ends at the first ${code('}')}, and the apply will fail. Escape the first brace, or ${useValues}.`;
    return isBroken ? { ...fault, title: `The value of ${label} starts with a brace`, detail } : undefined;
  }
  const mayBeInBraces = text.startsWith(HOLE) && text.endsWith('}');
  if (commas.length === 0 || mayBeInBraces || setsOtherKeys(setEntry)) return undefined;
  const isSilent = parsed.error === undefined && !text.includes(HOLE);
  const outcome = isSilent
    ? 'the value is cut short there without an error'
    : 'the apply fails over a key with no value';
  const isList = wantsList(setEntry);
  return {
    ...fault,
    title: `The value of ${label} is cut at a comma`,
    detail: joinSentences(
      `A comma starts another key, even with ${code('type = "string"')}, so ${outcome}.`,
      isList
        ? `The chart wants a list here, which is written ${code('{a,b}')}.`
        : `In a quoted HCL string, write it as ${code('\\\\,')}; a list is written ${code('{a,b}')}.`,
    ),
    intent: isList
      ? proposeListSyntax(setEntry)
      : wantsText(setEntry, text)
        ? proposeEscapedCommas(label, [value])
        : undefined,
  };
}

/** The fault is not certain, because a list of one item has no comma. */
function checkJoinedListSplit(setEntry: ParsedSetEntry, separator: Value): SetFault | undefined {
  const { path, label } = setEntry;
  const text = textOf(separator) ?? '';
  if (findUnescaped(text, ',').length === 0) return undefined;
  const isList = wantsList(setEntry);
  return {
    path,
    subject: `${label} value`,
    certain: false,
    span: locateSetValue(setEntry),
    title: `The value of ${label} is cut at a comma`,
    detail: joinSentences(
      'A comma starts another key, so with two items or more the apply fails, or the value is cut short.',
      isList ? `The chart wants a list here, which is written ${code('{a,b}')}.` : `Join them with ${code('\\\\,')}.`,
    ),
    intent: !isList && wantsText(setEntry, text) ? proposeEscapedCommas(label, [separator]) : undefined,
  };
}

/** `1,other.key=2` is an odd way to set two values, but it works. */
function setsOtherKeys({ parsed: { assignments, error }, versions }: ParsedSetEntry): boolean {
  const paths = assignments
    .slice(1)
    .map(({ path }) => path.map((step) => (typeof step === 'number' ? step : step.value)));
  // In `team=a,env=b`, the chart may have a key `env` by coincidence.
  if (error || textOf(assignments[0]?.value)?.includes('=')) return false;
  return paths.length > 0 && paths.every((path) => path.length > 0 && versions?.contract.keys.at(path));
}

const isFlag = (text: string): boolean => /^--?[\w.-]+=/.test(text) && !/,\s*-/.test(text);

function wantsText(setEntry: ParsedSetEntry, text: string): boolean {
  const { path, entry, versions } = setEntry;
  if (typeof path.at(-1) === 'number') return isFlag(text);
  const isInStringMap =
    isStringMap(expectedFormAt(setEntry, path.slice(0, -1))) || path.slice(0, -1).some(isNamedLikeStringMap);
  const type = versions?.contract.keys.at(path)?.type;
  return isInStringMap || type === 'string' || (type === undefined && textOf(entry.type) === 'string');
}

function proposeEscapedCommas(label: string, values: readonly Value[]): Intent {
  return {
    title: 'Escape the commas',
    effect: `The whole value of ${label} reaches the chart.`,
    steps: values.flatMap((old) =>
      findUnescaped(new FlatText(old).text, ',').map((start) => ({
        kind: 'replace-text' as const,
        old,
        start,
        end: start + 1,
        text: '\\,',
      })),
    ),
  };
}

/** Other items with commas may be lists that were joined, which come out right. */
function checkListItemSplit(setEntry: ParsedSetEntry): SetFault | undefined {
  const { entry, path, label } = setEntry;
  const items = (entry.value.kind === 'list' ? entry.value.items : []).filter((item) => {
    const { text } = new FlatText(item);
    return isFlag(text) && findUnescaped(text, ',').length > 0;
  });
  if (items.length === 0) return undefined;
  return {
    path,
    subject: `${label} value`,
    certain: !entry.value.assumed,
    span: locateSetValue(setEntry),
    title: `An item of ${label} is cut at a comma`,
    detail: `The provider joins the items and Helm splits them again, at every comma. In a quoted HCL string, write it as ${code('\\\\,')}.`,
    intent: proposeEscapedCommas(label, items),
  };
}
