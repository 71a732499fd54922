import type { Install } from '../../eks/model.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import type { ChartKnowledge } from '../../helm/chart/types.ts';
import { compareText } from '../../text/group.ts';
import { code, listOf, sentences } from '../../text/prose.ts';
import type { KeyPath } from '../../value/value.ts';
import { wordsOf } from '../common/similar.ts';
import { pathCode } from '../common/wording.ts';
import type { ChartReader } from './chart-reader.ts';
import type { Stray, StrayGroup } from './strays.ts';

const distinct = (texts: readonly string[]): string[] => [...new Set(texts)];

/** The keys of a group, and the words that agree with their number. */
export function keysOf({ strays }: StrayGroup): { keys: string; it: string; plural: boolean } {
  const keys = distinct(strays.map(({ path }) => pathCode(path)));
  return { keys: listOf(keys, 'and', 4), it: keys.length > 1 ? 'them' : 'it', plural: keys.length > 1 };
}

/** The part of a problem that says where a group is and how to move it. */
export function placed(
  install: Install,
  group: StrayGroup,
  knowledge?: ChartKnowledge,
): Pick<Problem, 'address' | 'subject' | 'items' | 'span' | 'related' | 'intent'> {
  const [first, ...others] = group.strays;
  const related = others.map(({ path, span }) => ({ message: `${pathCode(path)} is set here`, span }));
  return {
    address: install.address,
    subject: group.subject,
    items: group.strays.map(({ path }) => JSON.stringify(path)),
    span: first.span,
    related,
    intent: move(group, knowledge),
  };
}

function move(group: StrayGroup, knowledge: ChartKnowledge | undefined): Intent | undefined {
  const steps = group.strays.flatMap(({ layer, path, to }) =>
    to ? [{ kind: 'move-value' as const, layer, from: path, to }] : [],
  );
  if (steps.length === 0 || group.needsChoice) return undefined;
  const destinations = distinct(steps.map(({ to }) => pathCode(to)));
  const reschedules = steps.some(({ to }) => to.some((step) => SCHEDULING.has(step)));
  return {
    title: `Move ${keysOf(group).keys} to ${listOf(destinations, 'and', 4)}`,
    effect: sentences(
      `The ${destinations.length > 1 ? 'settings take' : 'setting takes'} effect on the next apply.`,
      reschedules && 'That replaces the pods, and may move them to other nodes.',
      ...replacedDefaults(group, knowledge),
    ),
    steps,
  };
}

const SCHEDULING = new Set<string | number>(['nodeSelector', 'affinity', 'tolerations']);

function replacedDefaults({ strays }: StrayGroup, knowledge: ChartKnowledge | undefined): string[] {
  const notes = strays.flatMap(({ to }) => {
    if (!to || !knowledge) return [];
    const displaced = knowledge.displacedBy(to).map((key) => wordsOf(key).join(' ').replace('anti ', 'anti-'));
    if (displaced.length > 0) return [`Setting ${pathCode(to)} replaces the chart's default ${listOf(displaced)}.`];
    const fallback = knowledge.defaultAt(to);
    const isList = Array.isArray(fallback) && fallback.length > 0;
    return isList ? [`Setting ${pathCode(to)} replaces the chart's default list; it does not add to it.`] : [];
  });
  return distinct(notes);
}

/** What follows from the keys being ignored: ", so the pods can run on any node". */
export function consequenceOf({ strays }: StrayGroup, knowledge: ChartKnowledge): string {
  const [{ to, path }] = strays;
  const key = to ?? path;
  if (strays.length > 1 && !strays.every((stray) => stray.to?.at(-1) === key.at(-1))) return '';
  if (key.includes('nodeSelector') || key.includes('affinity')) return ', so it does not decide where the pods run';
  if (key.includes('tolerations')) return ', so the pods do not tolerate those taints';
  const fallback = to && knowledge.defaultAt(to);
  const isShown = fallback !== undefined && fallback !== '' && typeof fallback !== 'object';
  return isShown ? `, so the default, ${code(String(fallback))}, stays in force` : '';
}

/** Which key to use instead. `taker` is "This chart" or "This add-on". */
export function adviceOn(group: StrayGroup, taker: string, knowledge?: ChartKnowledge): string {
  const { strays } = group;
  const named = (pick: (stray: Stray) => readonly KeyPath[]): string[] => distinct(strays.flatMap(pick).map(pathCode));
  const meant = named(({ to }) => (to ? [to] : []));
  if (meant.length > 0) {
    const lifted = strays.every(({ path, to }) => to?.length === 1 && path.length > 1);
    const advice = `${taker} takes ${listOf(meant, 'and', 4)}${lifted ? ' at the top level' : ''}.`;
    const isDotted = strays.some(({ path, to }) => to && to.length > path.length && to.join('.') === path.join('.'));
    const dots = isDotted && 'A dot in a key does not nest here: write one map inside the other.';
    return sentences(advice, dots, ...replacedDefaults(group, knowledge));
  }
  const taken = named((stray) => (stray.taken ? [stray.taken] : []));
  const possible = named((stray) => stray.possible).toSorted(compareText);
  return (
    sentences(
      taken.length > 0 && `${taker} takes ${listOf(taken)}, which is set already: keep the value that you want there.`,
      possible.length > 0 && `${taker} has ${listOf(possible)}: use what you meant.`,
    ) || `Remove ${keysOf(group).it}, or find the key that you meant with ${code('eks-addon-doctor values')}.`
  );
}

/** "Versions 0.19.0 to 0.32.10 read it.", when other versions do. */
export function historyOf({ top, strays: [{ path }] }: StrayGroup, reader: ChartReader): string | undefined {
  const versions = reader.lastReaders(path).map(({ version }) => version);
  // A version that passes the whole section on takes any misspelling too.
  if (versions.length === 0 || !reader.everNames(top)) return undefined;
  const range =
    versions.length > 1 ? `Versions ${versions[0]} to ${versions.at(-1)} read` : `Version ${versions[0]} reads`;
  return `${range} ${pathCode(path)}.`;
}
