import type { Intent } from '../../../findings/intent.ts';
import { code, joinSentences } from '../../../text/prose.ts';
import { formatPath } from '../../../value/access.ts';
import { FlatText, HOLE } from '../../../value/strings.ts';
import type { KeyPath } from '../../../value/value.ts';
import {
  expectedFormAt,
  isNamedLikeStringMap,
  isStringMap,
  findUnescaped,
  type ParsedSetEntry,
  type SetFault,
} from './entry.ts';

/** `example.com/name`, as annotations, labels and extended resources are called. */
const QUALIFIED_NAME = /^(?:[a-z\d-]+\.)+[a-z]{2,}\/[^/]+$/;

/** Helm nests no deeper than this. The limit also bounds our search, which tries every way to split a name. */
const MAX_DOTS = 30;
const MAX_NAME_LENGTH = 1000;

/** A part of the name that was meant as one key. */
interface IntendedKey {
  readonly parent: KeyPath;
  /** Of what was typed, with the dot or bracket before it. */
  readonly start: number;
  readonly end: number;
  readonly meant: string;
}

export function findNameFault(setEntry: ParsedSetEntry): SetFault | undefined {
  const { text } = new FlatText(setEntry.entry.name);
  if (findUnescaped(text, '.').length > MAX_DOTS || text.length > MAX_NAME_LENGTH) return undefined;
  return (
    checkStrayBackslashes(setEntry, text) ??
    checkStringMapKey(setEntry, text) ??
    checkDottedChartKey(setEntry, text) ??
    checkListIndex(setEntry)
  );
}

/** Every way to cut the name into a map and the rest, outermost first. */
function listNameSplits(text: string): IntendedKey[] {
  const starts = [...findUnescaped(text, '.'), ...Array.from(text.matchAll(/\[(?=["'])/g), ({ index }) => index)];
  return starts
    .toSorted((a, b) => a - b)
    .map((start) => ({
      parent: parseSetPath(text.slice(0, start)),
      start,
      end: text.length,
      meant: text
        .slice(start)
        .replace(/^\.?\[?\\*["']?|\\*["']\]?$/g, '')
        .replace(/\\+\./g, '.'),
    }));
}

const parseSetPath = (name: string): KeyPath =>
  Array.from(name.matchAll(/\[(\d+)\]|(?:\\.|[^.[\\])+/gs), ([step, index]) =>
    index ? Number(index) : step.replace(/\\(.)/gs, '$1'),
  );

/** Finds `eks\amazonaws\com/role-arn` and `eks.\amazonaws.\com/role-arn`, where a backslash escapes a letter. */
function checkStrayBackslashes(setEntry: ParsedSetEntry, text: string): SetFault | undefined {
  const found = listNameSplits(text).find(({ parent }) => isNamedLikeStringMap(parent.at(-1)));
  if (!found || !/\\[a-z\d]/.test(found.meant)) return undefined;
  const key = { ...found, meant: found.meant.replace(/\.?\\+(?=[a-z\d])/g, '.') };
  if (!isQualified(setEntry, key.parent, key.meant)) return undefined;
  const { entry, install, label } = setEntry;
  return {
    path: key.parent,
    meant: { path: [...key.parent, key.meant], entry },
    subject: `${label} name`,
    certain: true,
    span: entry.name.origin ?? install.at,
    title: `A backslash in ${label} escapes no dot`,
    detail: `Helm drops a backslash before a letter, so ${code(key.meant)} is never set. In a quoted HCL string, write each dot of the key as ${code('\\\\.')}.`,
    intent: proposeEscapedDots(setEntry, key, text),
  };
}

function checkStringMapKey(setEntry: ParsedSetEntry, text: string): SetFault | undefined {
  const cuts = listNameSplits(text);
  const key =
    cuts.find(({ parent }) => isStringMap(expectedFormAt(setEntry, parent))) ??
    cuts.find(({ parent, meant }) => isNamedLikeStringMap(parent.at(-1)) && isQualified(setEntry, parent, meant));
  if (!key) return undefined;
  const typed = text.slice(key.start);
  const form = expectedFormAt(setEntry, key.parent);
  const isSplit = typed.startsWith('[') || findUnescaped(typed.slice(1), '.').length > 0;
  // A template that prints each key by itself hands the quotes to YAML, which takes them off.
  const hasQuotes = /^\.\\*["']/.test(typed) && (form === undefined || form === 'typed-strings');
  if (!isSplit && !hasQuotes) return undefined;

  const { entry, install, label } = setEntry;
  const isEvident =
    QUALIFIED_NAME.test(key.meant.replaceAll(HOLE, 'x')) || !/selector$/i.test(String(key.parent.at(-1)));
  const outcome = form === 'quoted-strings' ? 'the key that you meant is never set' : 'Kubernetes refuses the object';
  return {
    path: key.parent,
    meant: { path: [...key.parent, key.meant], entry },
    subject: `${label} name`,
    certain: isSplit || form !== undefined,
    span: entry.name.origin ?? install.at,
    title: isSplit ? `The key in ${label} is split at its dots` : `The quotes in ${label} become part of the key`,
    detail: isSplit
      ? joinSentences(
          `Each dot that is not escaped starts a nested map, so ${outcome}.`,
          /["']/.test(typed) && 'Quotes and brackets do not protect it.',
          `In a quoted HCL string, write each dot of the key as ${code('\\\\.')}.`,
        )
      : 'Kubernetes refuses such a key. Escaping its dots is enough.',
    intent: isEvident && !/["'[\]]/.test(key.meant) ? proposeEscapedDots(setEntry, key, text) : undefined,
  };
}

/**
 * Whether the rest of the name is one qualified key. It is not if it starts with a key of the chart, as in
 * `annotations.webhook.example.com/name`.
 */
function isQualified({ versions }: ParsedSetEntry, parent: KeyPath, meant: string): boolean {
  const [first = ''] = meant.split('.');
  return QUALIFIED_NAME.test(meant) && !isNamedLikeStringMap(first) && !versions?.contract.keys.at([...parent, first]);
}

/** Some charts have keys with a dot, such as `grafana.ini`. */
function checkDottedChartKey(setEntry: ParsedSetEntry, text: string): SetFault | undefined {
  const { entry, install, label, versions } = setEntry;
  const ends = [...findUnescaped(text, '.'), text.length];
  const keys = [-1, ...ends].flatMap((start, at) =>
    ends.slice(at + 1).map((end) => ({
      parent: parseSetPath(text.slice(0, Math.max(start, 0))),
      start,
      end,
      meant: text.slice(start + 1, end),
    })),
  );
  const key = keys.find(({ parent, meant }) => versions?.contract.keys.at([...parent, meant]));
  if (!key || !versions?.contract.isUnusedInAllVersions(setEntry.path)) return undefined;
  const span = entry.name.origin ?? install.at;
  return {
    path: [...key.parent, ...key.meant.split('.', 1)],
    meant: { path: [...key.parent, key.meant, ...parseSetPath(text.slice(key.end))], entry },
    subject: `${label} name`,
    certain: versions.certain,
    span,
    covers: [span],
    title: `The key in ${label} is split at its dots`,
    detail: `${code(key.meant)} is one key of this chart, but Helm makes nested maps of it, which the chart never reads. Escape its dots.`,
    intent: proposeEscapedDots(setEntry, key, text),
  };
}

/** Leaves the start and the end alone where they are right, since they may be typed elsewhere. */
function proposeEscapedDots(
  { entry }: ParsedSetEntry,
  { parent, start, end, meant }: IntendedKey,
  name: string,
): Intent {
  const wanted = `${name.slice(0, Math.max(start, 0))}${start < 0 ? '' : '.'}${formatPath([meant])}${name.slice(end)}`;
  let head = 0;
  while (head < name.length && name[head] === wanted[head]) head++;
  let tail = 0;
  while (head + tail < Math.min(name.length, wanted.length) && name.at(-1 - tail) === wanted.at(-1 - tail)) tail++;
  const text = wanted.slice(head, wanted.length - tail);
  const shown = code(meant.replaceAll(HOLE, '<unknown>'));
  return {
    title: `Write ${shown} as one key`,
    effect: joinSentences(
      `${shown} takes effect on the next apply.`,
      parent.at(-1) === 'nodeSelector' && 'That replaces the pods, and may move them to other nodes.',
    ),
    steps: [{ kind: 'replace-text', old: entry.name, start: head, end: name.length - tail, text }],
  };
}

function checkListIndex({ entry, install, label, parsed, path }: ParsedSetEntry): SetFault | undefined {
  if (parsed.error !== 'bad-index' || parsed.assignments.length > 0) return undefined;
  return {
    path,
    subject: `${label} name`,
    certain: true,
    span: entry.name.origin ?? install.at,
    title: `${label} is not a valid name`,
    detail: 'Helm takes only a number between brackets, so the apply will fail. Put a dot before the key of a map.',
  };
}
