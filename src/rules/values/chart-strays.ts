import type { HelmInstall } from '../../eks/model.ts';
import { perObject } from '../../text/once.ts';
import type { RuleContext } from '../rule.ts';
import { chartReaderOf, type ChartReader } from './chart-reader.ts';
import { isSet, strayGroups, type StrayGroup } from './strays.ts';

export interface ChartStrays {
  readonly install: HelmInstall;
  readonly reader: ChartReader;
  readonly group: StrayGroup;
  /** `upgrade`: the base sets these keys too, and its version of the chart reads them. */
  readonly cause: 'ignored' | 'rejected' | 'upgrade';
  /** The base's version of the chart, for an upgrade. */
  readonly former?: ChartReader;
}

const allStrays = perObject(search);

/** The keys that each release's chart has no use for. Three rules share them out by cause. */
export const chartStrays = (context: RuleContext, cause: ChartStrays['cause']): ChartStrays[] =>
  allStrays(context).filter((strays) => strays.cause === cause);

function search({ model, base }: RuleContext): ChartStrays[] {
  let formerInstalls: ReadonlyMap<string, HelmInstall> | undefined;
  return model.installs.flatMap((install) => {
    const reader = install.kind === 'helm' && install.values.layers.length > 0 && chartReaderOf(install);
    if (!reader) return [];
    return strayGroups(install, reader).map((group): ChartStrays => {
      formerInstalls ??= new Map(
        base?.model?.installs.flatMap((each) => (each.kind === 'helm' ? [[each.address, each]] : [])),
      );
      const before = formerInstalls.get(install.address);
      const former = before && reader.pinned ? workingReader(before, group) : undefined;
      if (former?.name === reader.name && former.label !== reader.label) {
        return { install, reader, group, cause: 'upgrade', former };
      }
      return { install, reader, group, cause: reader.rejects(group.top) ? 'rejected' : 'ignored' };
    });
  });
}

function workingReader(before: HelmInstall, { strays }: StrayGroup): ChartReader | undefined {
  const reader = chartReaderOf(before);
  const worked = strays.some(({ path }) => isSet(before, path) && reader?.accepts(path));
  return reader?.pinned && worked ? reader : undefined;
}
