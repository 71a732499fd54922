import type { Problem } from '../../../findings/finding.ts';
import { formatPathAsCode } from '../../common/wording.ts';
import { findUnusedChartKeys } from '../../values/unused-chart-keys.ts';
import { fixUnlessRisky } from '../../values/risky-keys.ts';
import { moveFix } from '../../values/unused-key-wording.ts';
import { isUnusedPath, getReleaseContracts } from '../../../analysis/keys/subchart-contracts.ts';
import type { SetFault } from './entry.ts';
import type { HelmInstall } from '../../../model/install.ts';
import type { RuleContext } from '../../rule.ts';

/** Correcting the syntax of an entry switches its key on only if the chart reads that key. */
export function fixForSetFault(
  { intent, meant, path }: SetFault,
  install: HelmInstall,
  context: RuleContext,
): Pick<Problem, 'intent' | 'noFix'> {
  if (!intent) return {};
  const readers = getReleaseContracts(install, context.catalog);
  const key = meant?.path ?? path;
  if (!readers || !isUnusedPath(key, readers)) {
    if (!meant) return { intent };
    const edit = `write the name so that it sets ${formatPathAsCode(key)}`;
    return fixUnlessRisky(intent, install, [{ path: key, value: meant.entry.value }], edit);
  }
  if (!meant) {
    return {
      intent: {
        ...intent,
        effect: `Helm reads the value whole, but the chart has no use for ${formatPathAsCode(key)}.`,
      },
    };
  }

  // The name is misplaced too, so this finding shares the fix that moves it. The proof then finds the same fault in the
  // moved name and folds in its correction, which makes one fix that does both.
  const misplaced = findUnusedChartKeys(context, 'ignored', 'rejected', 'upgrade', 'subchart').find(
    (found) =>
      found.install === install &&
      found.group.unusedKeys.some(
        ({ layer, to }) => to && layer.kind === 'set' && layer.entry.span === meant.entry.span,
      ),
  );
  return misplaced
    ? moveFix(install, misplaced.group, misplaced.contract.newest)
    : { noFix: `Correcting the name would change nothing, because the chart has no use for ${formatPathAsCode(key)}.` };
}
