import { sentences } from '../text/prose.ts';
import type { Rule } from './rule.ts';
import type { ChartReader } from './values/chart-reader.ts';
import { chartStrays } from './values/chart-strays.ts';
import { findHarmless } from './values/harmless.ts';
import { isReadElsewhere, isTrigger } from './values/other-uses.ts';
import { chartAdvice, consequenceOf, historyOf, keysOf, placed } from './values/stray-wording.ts';
import type { Stray } from './values/strays.ts';
import { isCommon } from './values/vocabulary.ts';

export const helmIgnoredValue: Rule = {
  id: 'helm-ignored-value',
  summary: 'A Helm value is set that the chart never reads',
  *check(context) {
    for (const { install, reader, group, cause } of chartStrays(context, 'ignored', 'subchart')) {
      const hasTwin = group.strays.some(({ to, taken }) => to ?? taken);
      const knowsAllReads = reader.pinned && !reader.opaque;
      // A version that we have not seen may read any new key.
      if (!knowsAllReads && !hasTwin && !group.strays.every(hasOneNamesake)) continue;
      const isMeantHere = hasTwin || group.strays.some(({ possible }) => possible.length > 0);
      if (!isMeantHere && group.strays.every((stray) => isTrigger(stray) || isReadElsewhere(stray, context))) continue;

      const history = knowsAllReads ? historyOf(group, reader) : undefined;
      const mayRunOtherVersion = history !== undefined && install.version?.assumed;
      const mayBeTemplatedIn = !hasTwin && reader.newest.rendersUserTemplates && install.values.gaps.length > 0;
      const isCertain = knowsAllReads && cause === 'ignored' && !mayRunOtherVersion && !mayBeTemplatedIn;
      const harmless = findHarmless(group, install, reader);
      const { keys, it, plural } = keysOf(group);
      yield {
        ...placed(install, group, reader.newest),
        severity: harmless && !harmless.assumed ? 'notice' : isCertain && !harmless ? 'error' : 'warning',
        title: `${keys} ${plural ? 'have' : 'has'} no effect`,
        detail: sentences(
          `${factOn(it, reader, cause === 'subchart')}${harmless ? '' : consequenceOf(group, reader.newest)}.`,
          harmless?.reason,
          harmless?.assumed && "That rests on a variable's default, and any other value would be lost.",
          history,
          chartAdvice(group, cause === 'subchart' ? 'It' : 'This chart', reader),
        ),
      };
    }
  },
};

/** The chart takes a key of that name in one other place, and it is no name that a new component would have too. */
const hasOneNamesake = ({ path, possible }: Stray): boolean => possible.length === 1 && !isCommon(String(path.at(-1)));

function factOn(it: string, { label, pinned, opaque }: ChartReader, isSubchart: boolean): string {
  if (!pinned) return `No known version of ${isSubchart ? 'the subchart ' : ''}${label} reads ${it}`;
  const chart = isSubchart ? `The subchart ${label}` : label;
  return opaque ? `${chart} has no template that uses ${it}` : `${chart} never reads ${it}`;
}
