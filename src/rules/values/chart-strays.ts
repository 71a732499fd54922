import type { HelmInstall } from '../../eks/model.ts';
import { perObject } from '../../text/once.ts';
import type { Span } from '../../text/span.ts';
import { formerAt } from '../common/upgrade.ts';
import type { RuleContext } from '../rule.ts';
import { chartReaderOf, type ChartReader } from './chart-reader.ts';
import { splitByIgnoreComments } from './ignore-comments.ts';
import { findValuesForOtherCharts } from './other-chart.ts';
import { isSet, strayGroups, type StrayGroup } from './strays.ts';
import { readersOf } from './subchart-reader.ts';

export interface ChartStrays {
  readonly install: HelmInstall;
  readonly reader: ChartReader;
  readonly group: StrayGroup;
  /** `upgrade`: the base sets these keys too, and its version of the chart reads them. `subchart`: one ignores them. */
  readonly cause: 'ignored' | 'rejected' | 'upgrade' | 'subchart';
  /** The base's version of the chart, for an upgrade. */
  readonly former?: ChartReader;
}

const RULE_BY_CAUSE = {
  ignored: 'helm-ignored-value',
  subchart: 'helm-ignored-value',
  rejected: 'helm-rejected-key',
  upgrade: 'helm-upgrade-breaks-value',
};

const allStrays = perObject(search);

/** The keys that each release's chart has no use for. Three rules share them out by cause. */
export const chartStrays = (context: RuleContext, ...causes: ChartStrays['cause'][]): ChartStrays[] =>
  allStrays(context).filter(({ cause }) => causes.includes(cause));

function search(context: RuleContext): ChartStrays[] {
  const { model, catalog, isRuleOff } = context;
  function withCause(install: HelmInstall, reader: ChartReader, group: StrayGroup): ChartStrays {
    const isRejected = reader.rejects(group.top);
    const before = formerAt(install.address, context);
    const former =
      before?.kind === 'helm' && reader.pinned && (isRejected || !reader.opaque)
        ? workingReader(before, group)
        : undefined;
    if (former?.name === reader.name && former.label !== reader.label && !isRuleOff('helm-upgrade-breaks-value')) {
      return { install, reader, group: { ...group, otherChart: undefined }, cause: 'upgrade', former };
    }
    const isLeftToIgnoredValue =
      isRuleOff('helm-rejected-key') && reader.newest.ignores(group.top, install.values.effective);
    return { install, reader, group, cause: isRejected && !isLeftToIgnoredValue ? 'rejected' : 'ignored' };
  }
  return model.installs.flatMap((install) => {
    const readers = install.kind === 'helm' && readersOf(install, catalog);
    if (!readers) return [];
    const inSubcharts = [...readers.subcharts.values()].flatMap((reader) =>
      strayGroups(install, reader).map((group): ChartStrays => ({ install, reader, group, cause: 'subchart' })),
    );
    const groups = strayGroups(install, readers.own);
    const otherCharts = findValuesForOtherCharts(groups, readers.own, catalog);
    const own = groups.map((group) =>
      withCause(install, readers.own, { ...group, otherChart: otherCharts.get(group) }),
    );
    return [...own, ...inSubcharts].flatMap((found) => {
      const isIgnored = (span: Span): boolean => context.isIgnored(RULE_BY_CAUSE[found.cause], span);
      return splitByIgnoreComments(found.group, isIgnored).map((group) => ({ ...found, group }));
    });
  });
}

function workingReader(before: HelmInstall, { strays }: StrayGroup): ChartReader | undefined {
  const reader = chartReaderOf(before);
  const worked = strays.some(({ path }) => isSet(before, path) && reader?.accepts(path));
  return reader?.pinned && worked ? reader : undefined;
}
