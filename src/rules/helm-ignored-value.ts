import { sentences } from '../text/prose.ts';
import type { Rule } from './rule.ts';
import { chartStrays } from './values/chart-strays.ts';
import { adviceOn, consequenceOf, historyOf, keysOf, placed } from './values/stray-wording.ts';

export const helmIgnoredValue: Rule = {
  id: 'helm-ignored-value',
  summary: 'A Helm value is set that the chart never reads',
  *check(context) {
    for (const { install, reader, group } of chartStrays(context, 'ignored')) {
      const hasTwin = group.strays.some(({ to, taken }) => to ?? taken);
      // A version that we have not seen may read any new key.
      if (!reader.pinned && !hasTwin) continue;

      const history = reader.pinned ? historyOf(group, reader) : undefined;
      const mayRunOtherVersion = history !== undefined && install.version?.assumed;
      const mayBeTemplatedIn = !hasTwin && reader.newest.rendersUserTemplates && install.values.gaps.length > 0;
      const isCertain = reader.pinned && !mayRunOtherVersion && !mayBeTemplatedIn;
      // Giving a value under both names is how a module serves old and new versions of a chart.
      const isRepeated = group.strays.every(({ repeated }) => repeated);
      const { keys, it, plural } = keysOf(group);
      const fact = reader.pinned
        ? `${reader.label} never reads ${it}`
        : `No known version of ${reader.label} reads ${it}`;
      yield {
        ...placed(install, group, reader.newest),
        severity: isRepeated ? 'notice' : isCertain ? 'error' : 'warning',
        title: `${keys} ${plural ? 'have' : 'has'} no effect`,
        detail: sentences(
          `${fact}${consequenceOf(group, reader.newest)}.`,
          history,
          adviceOn(group, 'This chart', reader.newest),
        ),
      };
    }
  },
};
