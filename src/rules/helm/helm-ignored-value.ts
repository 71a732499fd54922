import { joinSentences } from '../../text/prose.ts';
import type { Rule } from '../rule.ts';
import type { ChartContract } from '../../analysis/keys/chart-contract.ts';
import { findUnusedChartKeys } from '../values/unused-chart-keys.ts';
import { findHarmless } from '../values/harmless.ts';
import { checkGlobalKeys } from './global-keys.ts';
import { isGivenToOtherChart, isReadByOtherRelease, isReadElsewhere, isUpgradeTrigger } from './other-uses.ts';
import { checkWrapperValues } from './wrapper-values.ts';
import {
  chartAdvice,
  describeConsequence,
  describeVersionHistory,
  formatGroupKeys,
  unusedKeyProblemFields,
} from '../values/unused-key-wording.ts';
import type { UnusedKey } from '../../analysis/keys/unused-keys.ts';
import { isCommonName } from '../../analysis/keys/vocabulary.ts';

export const helmIgnoredValue: Rule = {
  id: 'helm-ignored-value',
  summary: 'A Helm value is set that the chart never reads',
  readsSubcharts: true,
  *check(context) {
    yield* context.model.installs.flatMap((install) => checkWrapperValues(install, context.catalog));
    yield* checkGlobalKeys(context);
    for (const { install, contract, group, cause } of findUnusedChartKeys(context, 'ignored', 'subchart')) {
      const hasSuggestion = group.unusedKeys.some(({ to, occupiedDestination: taken }) => to ?? taken);
      const knowsAllReads = contract.pinned && !contract.opaque;
      // A version that we have not seen may read any new key.
      if (!knowsAllReads && !hasSuggestion && !group.unusedKeys.every(hasOneSameNamedKey)) continue;
      const isMeantHere = hasSuggestion || group.unusedKeys.some(({ possible }) => possible.length > 0);
      if (
        !isMeantHere &&
        group.unusedKeys.every((unusedKey) => isUpgradeTrigger(unusedKey) || isReadElsewhere(unusedKey, context))
      )
        continue;
      // A shared file may have a key for each of its charts. Only a setting that this one then lacks is worth a word.
      const isShared = group.unusedKeys.every((unusedKey) => isReadByOtherRelease(unusedKey, install, context));
      if (isShared && !group.unusedKeys.some(({ to }) => to)) continue;

      const history = knowsAllReads ? describeVersionHistory(group, contract) : undefined;
      const mayRunOtherVersion = history !== undefined && install.version?.assumed;
      const mayBeTemplatedIn = !hasSuggestion && contract.newest.rendersUserTemplates && install.values.gaps.length > 0;
      const isCertain = knowsAllReads && cause === 'ignored' && !mayRunOtherVersion && !mayBeTemplatedIn;
      const harmless = findHarmless(group, install, contract);
      const isUnreadEverywhere =
        !isShared &&
        group.unusedKeys.every(
          (unusedKey) => isGivenToOtherChart(unusedKey, install, context) && !isReadElsewhere(unusedKey, context),
        );
      const { keys, it, plural } = formatGroupKeys(group);
      yield {
        ...unusedKeyProblemFields(install, group, contract.newest),
        certain: isCertain && !harmless && !isShared,
        advisory: harmless && !harmless.assumed,
        title: `${keys} ${plural ? 'have' : 'has'} no effect`,
        detail: joinSentences(
          `${describeNeverRead(it, contract, cause === 'subchart')}${harmless ? '' : describeConsequence(group, contract.newest)}.`,
          harmless?.reason,
          harmless?.assumed && "That rests on a variable's default, and any other value would be lost.",
          history,
          isUnreadEverywhere && `No other chart that gets the same text reads ${it} either.`,
          isShared && 'Another release reads the same text, so keep it for that one.',
          chartAdvice(group, cause === 'subchart' ? 'It' : 'This chart', contract),
        ),
      };
    }
  },
};

/** The chart takes a key of that name in one other place, and it is no name that a new component would have too. */
const hasOneSameNamedKey = ({ path, possible }: UnusedKey): boolean =>
  possible.length === 1 && !isCommonName(String(path.at(-1)));

function describeNeverRead(it: string, { label, pinned, opaque }: ChartContract, isSubchart: boolean): string {
  if (!pinned) return `No known version of ${isSubchart ? 'the subchart ' : ''}${label} reads ${it}`;
  const chart = isSubchart ? `The subchart ${label}` : label;
  return opaque ? `${chart} has no template that uses ${it}` : `${chart} never reads ${it}`;
}
