import { areAllValueKeysKnown } from '../../analysis/installs/values-completeness.ts';
import { getReleaseContracts } from '../../analysis/keys/subchart-contracts.ts';
import { joinSentences } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';
import { findUnusedChartKeys } from '../values/unused-chart-keys.ts';
import { chartAdvice, formatGroupKeys, unusedKeyProblemFields } from '../values/unused-key-wording.ts';

export const helmRejectedKey: Rule = {
  id: 'helm-rejected-key',
  summary: "A Helm value is set that the chart's schema does not allow",
  readsSubcharts: true,
  *check(context) {
    for (const { install, contract, group } of findUnusedChartKeys(context, 'rejected')) {
      const { keys, it, plural } = formatGroupKeys(group);
      const isSubchart = contract !== getReleaseContracts(install, context.catalog)?.own;
      yield {
        ...unusedKeyProblemFields(install, group, contract.newest),
        // Values out of view may switch a subchart off.
        certain:
          !install.version?.assumed &&
          (!isSubchart || (areAllValueKeysKnown(install) && !install.callerMaySupplyValues())),
        title: `${keys} ${plural ? 'are' : 'is'} rejected by the chart`,
        detail: joinSentences(
          `The schema of ${isSubchart ? 'the subchart ' : ''}${contract.label} does not allow ${it}, so the apply will fail.`,
          chartAdvice(group, isSubchart ? 'It' : 'This chart', contract),
        ),
      };
    }
  },
};
