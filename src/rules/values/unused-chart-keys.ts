import type { HelmInstall } from '../../model/install.ts';
import { memoizeForUnit } from '../../util/memoize.ts';
import type { Span } from '../../text/span.ts';
import { findBaseInstallAt } from '../common/upgrade.ts';
import type { RuleContext } from '../rule.ts';
import { buildChartContract, type ChartContract } from '../../analysis/keys/chart-contract.ts';
import { splitByIgnoreComments } from './ignore-comments.ts';
import { findValuesForOtherCharts } from './other-chart.ts';
import { isValueSet, groupUnusedKeys, type UnusedKeyGroup } from '../../analysis/keys/unused-keys.ts';
import { getReleaseContracts } from '../../analysis/keys/subchart-contracts.ts';

export interface UnusedChartKeys {
  readonly install: HelmInstall;
  readonly contract: ChartContract;
  readonly group: UnusedKeyGroup;
  /**
   * `upgrade`: the base sets these keys too, and its version of the chart reads them. `subchart`: a subchart ignores
   * them.
   */
  readonly cause: 'ignored' | 'rejected' | 'upgrade' | 'subchart';
  /** The base's version of the chart, for an upgrade. */
  readonly former?: ChartContract;
}

const RULE_BY_CAUSE = {
  ignored: 'helm-ignored-value',
  subchart: 'helm-ignored-value',
  rejected: 'helm-rejected-key',
  upgrade: 'helm-upgrade-breaks-value',
};

const cachedUnusedChartKeys = memoizeForUnit(classifyUnusedKeys);

/** Finds the keys that each release's chart does not read. Several rules report them, each for its own causes. */
export const findUnusedChartKeys = (context: RuleContext, ...causes: UnusedChartKeys['cause'][]): UnusedChartKeys[] =>
  cachedUnusedChartKeys(context).filter(({ cause }) => causes.includes(cause));

function classifyUnusedKeys(context: RuleContext): UnusedChartKeys[] {
  const { model, catalog, isRuleOff } = context;
  function withCause(install: HelmInstall, contract: ChartContract, group: UnusedKeyGroup): UnusedChartKeys {
    const isRejected = contract.schemaForbids(group.top);
    const before = findBaseInstallAt(install.address, context);
    const former =
      before?.kind === 'helm' && contract.pinned && (isRejected || !contract.opaque)
        ? findWorkingBaseContract(before, group)
        : undefined;
    if (former?.name === contract.name && former.label !== contract.label && !isRuleOff('helm-upgrade-breaks-value')) {
      return { install, contract, group: { ...group, otherChart: undefined }, cause: 'upgrade', former };
    }
    const isLeftToIgnoredValue =
      isRuleOff('helm-rejected-key') && contract.newest.hasNoEffect(group.top, install.values.effective);
    return { install, contract, group, cause: isRejected && !isLeftToIgnoredValue ? 'rejected' : 'ignored' };
  }
  return model.installs.flatMap((install) => {
    const contracts = install.kind === 'helm' && getReleaseContracts(install, catalog);
    if (!contracts) return [];
    const inSubcharts = [...contracts.subcharts.values()].flatMap((contract) =>
      groupUnusedKeys(install, contract).map((group): UnusedChartKeys => ({
        install,
        contract,
        group,
        cause: contract.schemaForbids(group.top) && !isRuleOff('helm-rejected-key') ? 'rejected' : 'subchart',
      })),
    );
    const groups = groupUnusedKeys(install, contracts.own);
    const otherCharts = findValuesForOtherCharts(groups, contracts.own, catalog);
    const own = groups.map((group) =>
      withCause(install, contracts.own, { ...group, otherChart: otherCharts.get(group) }),
    );
    return [...own, ...inSubcharts].flatMap((found) => {
      const isIgnored = (span: Span): boolean => context.isIgnored(RULE_BY_CAUSE[found.cause], span);
      return splitByIgnoreComments(found.group, isIgnored).map((group) => ({ ...found, group }));
    });
  });
}

function findWorkingBaseContract(before: HelmInstall, { unusedKeys }: UnusedKeyGroup): ChartContract | undefined {
  const contract = buildChartContract(before);
  const worked = unusedKeys.some(({ path }) => isValueSet(before, path) && contract?.isUsedInAllVersions(path));
  return contract?.pinned && worked ? contract : undefined;
}
