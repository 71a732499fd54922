import { sentences } from '../text/prose.ts';
import type { Rule } from './rule.ts';
import { chartStrays } from './values/chart-strays.ts';
import { chartAdvice, keysOf, placed } from './values/stray-wording.ts';

export const helmRejectedKey: Rule = {
  id: 'helm-rejected-key',
  summary: "A Helm value is set that the chart's schema does not allow",
  *check(context) {
    for (const { install, reader, group } of chartStrays(context, 'rejected')) {
      const { keys, it, plural } = keysOf(group);
      yield {
        ...placed(install, group, reader.newest),
        severity: install.version?.assumed ? 'warning' : 'error',
        title: `${keys} ${plural ? 'are' : 'is'} rejected by the chart`,
        detail: sentences(
          `The schema of ${reader.label} does not allow ${it}, so the apply will fail.`,
          chartAdvice(group, 'This chart', reader),
        ),
      };
    }
  },
};
