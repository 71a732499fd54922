import type { Install } from '../../model/install.ts';
import { IGNORED_TEXT, type Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { compareText } from '../../util/group.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { startsWithPath } from '../../value/access.ts';
import type { KeyPath } from '../../value/value.ts';
import { splitIntoWords } from '../../text/similar.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { ChartContract } from '../../analysis/keys/chart-contract.ts';
import { findHint } from './hints.ts';
import type { ValuesContract } from '../../analysis/keys/values-contract.ts';
import { fixUnlessRisky } from './risky-keys.ts';
import type { UnusedKey, UnusedKeyGroup } from '../../analysis/keys/unused-keys.ts';

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)];

/** The keys of a group, and the words that agree with their number. */
export function formatGroupKeys({ unusedKeys }: UnusedKeyGroup): { keys: string; it: string; plural: boolean } {
  const keys = distinct(unusedKeys.map(({ path }) => formatPathAsCode(path)));
  return { keys: formatList(keys, 'and', 4), it: keys.length > 1 ? 'them' : 'it', plural: keys.length > 1 };
}

/** The part of a problem that says where a group is and how to move it. */
export function unusedKeyProblemFields(
  install: Install,
  group: UnusedKeyGroup,
  knowledge?: ChartKnowledge,
): Pick<Problem, 'address' | 'subject' | 'items' | 'span' | 'related' | 'intent' | 'noFix' | 'cause'> {
  const [first, ...others] = group.unusedKeys;
  const related = others.map(({ path, span }) => ({ message: `${formatPathAsCode(path)} is set here`, span }));
  return {
    address: install.address,
    subject: group.subject,
    items: group.unusedKeys.map(({ path }) => JSON.stringify(path)),
    span: first.span,
    related,
    cause: group.otherChart,
    ...moveFix(install, group, knowledge),
  };
}

/** The fix that moves a group's keys, or the reason why there is none. */
export function moveFix(
  install: Install,
  group: UnusedKeyGroup,
  knowledge?: ChartKnowledge,
): Pick<Problem, 'intent' | 'noFix'> {
  const steps = group.unusedKeys.flatMap(({ layer, path, to }) =>
    to ? [{ kind: 'move-value' as const, layer, from: path, to }] : [],
  );
  const noFix = whyNoMove(group);
  if (steps.length === 0 || noFix) return { noFix };
  const destinations = distinct(steps.map(({ to }) => formatPathAsCode(to)));
  const reschedules = steps.some(({ to }) => to.some((step) => SCHEDULING.has(step)));
  const edit = `${formatGroupKeys(group).keys} to ${formatList(destinations, 'and', 4)}`;
  const intent: Intent = {
    title: `Move ${edit}`,
    effect: joinSentences(
      `The ${destinations.length > 1 ? 'settings take' : 'setting takes'} effect on the next apply.`,
      reschedules && 'That replaces the pods, and may move them to other nodes.',
      ...describeReplacedDefaults(group, knowledge),
    ),
    steps,
  };
  const settings = group.unusedKeys.flatMap(({ to, value }) => (to ? [{ path: to, value }] : []));
  return fixUnlessRisky(intent, install, settings, `move ${edit}`);
}

function whyNoMove({ unusedKeys, top, needsChoice, ignored, otherChart }: UnusedKeyGroup): string | undefined {
  if (otherChart) return 'The document looks written for another chart, so moving single keys would not mend it.';
  if (unusedKeys.some(({ occupiedDestination: taken }) => taken))
    return 'The right key is set already, so one of the two values has to go.';
  if (!unusedKeys.some(({ to }) => to)) return 'There is no single key that it evidently stands for.';
  if (ignored) return IGNORED_TEXT;
  return needsChoice
    ? `Another key under ${formatPathAsCode(top)} needs a choice, so a move would be half a fix.`
    : undefined;
}

const SCHEDULING = new Set<string | number>(['nodeSelector', 'affinity', 'tolerations']);

function describeReplacedDefaults({ unusedKeys }: UnusedKeyGroup, knowledge: ChartKnowledge | undefined): string[] {
  const notes = unusedKeys.flatMap(({ to }) => {
    if (!to || !knowledge) return [];
    const displaced = knowledge
      .keysDisplacedBy(to)
      .map((key) => splitIntoWords(key).join(' ').replace('anti ', 'anti-'));
    if (displaced.length > 0)
      return [`Setting ${formatPathAsCode(to)} replaces the chart's default ${formatList(displaced)}.`];
    const fallback = knowledge.defaultAt(to);
    const isList = Array.isArray(fallback) && fallback.length > 0;
    return isList ? [`Setting ${formatPathAsCode(to)} replaces the chart's default list; it does not add to it.`] : [];
  });
  return distinct(notes);
}

/** What follows from the keys being ignored: ", so the pods can run on any node". */
export function describeConsequence({ unusedKeys }: UnusedKeyGroup, knowledge: ChartKnowledge): string {
  const [{ to, path }] = unusedKeys;
  const key = to ?? path;
  if (unusedKeys.length > 1 && !unusedKeys.every((unusedKey) => unusedKey.to?.at(-1) === key.at(-1))) return '';
  if (key.includes('nodeSelector') || key.includes('affinity')) return ', so it does not decide where the pods run';
  if (key.includes('tolerations')) return ', so the pods do not tolerate those taints';
  const fallback = to && knowledge.defaultAt(to);
  const isShown = fallback !== undefined && fallback !== '' && typeof fallback !== 'object';
  return isShown ? `, so the default, ${code(String(fallback))}, stays in force` : '';
}

/** Says which key to use instead. Undefined when we know of none. */
export function adviseOnUnusedKeys(
  group: UnusedKeyGroup,
  subjectPhrase: string,
  contract: ValuesContract,
  knowledge?: ChartKnowledge,
): string | undefined {
  const { unusedKeys } = group;
  const named = (pick: (unusedKey: UnusedKey) => readonly KeyPath[]): string[] =>
    distinct(unusedKeys.flatMap(pick).map(formatPathAsCode));
  const meant = named(({ to }) => (to ? [to] : []));
  if (meant.length > 0) {
    const lifted = unusedKeys.every(({ path, to }) => to?.length === 1 && path.length > 1);
    const advice = `${subjectPhrase} takes ${formatList(meant, 'and', 4)}${lifted ? ' at the top level' : ''}.`;
    const isDotted = unusedKeys.some(
      ({ path, to }) => to && to.length > path.length && to.join('.') === path.join('.'),
    );
    const dots = isDotted && 'A dot in a key does not nest here: write one map inside the other.';
    return joinSentences(advice, dots, ...describeReplacedDefaults(group, knowledge));
  }
  const taken = named((unusedKey) => (unusedKey.occupiedDestination ? [unusedKey.occupiedDestination] : []));
  const hints = unusedKeys.flatMap((unusedKey) => findHint(unusedKey, group.top, contract) ?? []);
  const keys = distinct(hints.flatMap((hint) => (hint.kind === 'keys' ? hint.keys.map(formatPathAsCode) : [])));
  const flags = hints.filter((hint) => hint.kind === 'flag');
  const flagNames = formatList(distinct(flags.map(({ flag }) => code(flag))));
  return (
    joinSentences(
      taken.length > 0 &&
        `${subjectPhrase} takes ${formatList(taken)}, which is set already: keep the value that you want there.`,
      keys.length === 1 && `You probably mean ${keys[0]}.`,
      keys.length > 1 && `${subjectPhrase} has ${formatList(keys.toSorted(compareText))}: use what you meant.`,
      flags[0] && `Pass ${flagNames} in ${code(flags[0].key)} instead.`,
    ) || undefined
  );
}

/** A parent may keep only a subchart's switch, under a name like its own: `nodeExporter` for `prometheus-node-exporter`. */
function pointToSubchart({ top }: UnusedKeyGroup, contract: ChartContract): string | undefined {
  const [subchart, another] = contract.subchartPaths().filter((path) => {
    const [typed, name] = [String(top[path.length - 1]), String(path.at(-1))];
    if (top.length <= path.length || typed === name || !startsWithPath(top, path.slice(0, -1))) return false;
    const words = splitIntoWords(typed);
    return splitIntoWords(name).slice(-words.length).join() === words.join();
  });
  return subchart && !another
    ? `That component is a subchart, whose values stand below ${formatPathAsCode(subchart)}.`
    : undefined;
}

/** The result of `adviseOnUnusedKeys`, or general advice when there is no key to suggest. */
export const chartAdvice = (group: UnusedKeyGroup, subjectPhrase: string, contract: ChartContract): string =>
  adviseOnUnusedKeys(group, subjectPhrase, contract, contract.newest) ??
  pointToSubchart(group, contract) ??
  `Remove ${formatGroupKeys(group).it}, or find the key that you meant with ${code('eks-addon-doctor values')}.`;

/** "Versions 0.19.0 to 0.32.10 read it.", when other versions do. */
export function describeVersionHistory(
  { top, unusedKeys: [{ path }] }: UnusedKeyGroup,
  contract: ChartContract,
): string | undefined {
  const versions = contract.lastVersionsReading(path).map(({ version }) => version);
  // A version that passes the whole section on takes any misspelling too.
  if (versions.length === 0 || !contract.isNamedInAnyVersion(top)) return undefined;
  const range =
    versions.length > 1 ? `Versions ${versions[0]} to ${versions.at(-1)} read` : `Version ${versions[0]} reads`;
  return `${range} ${formatPathAsCode(path)}.`;
}
