import type { ChartSource } from '../../src/catalog/chart-source.ts';
import { findProfileByName, PROFILES } from '../../src/catalog/find-profile.ts';

export const ADDON_SOURCE = 'plumdog/eks-addon-configuration';

const charts = PROFILES.flatMap((profile) => profile.charts ?? []);
const ownsItsName = (chart: ChartSource): boolean => findProfileByName(chart.name)?.charts?.includes(chart) ?? false;

/** Where two publishers have a chart of one name, the catalog takes the bare name to mean the one that is listed first. */
export const CHART_SOURCES: readonly ChartSource[] = [
  ...charts.filter(ownsItsName),
  ...charts.filter((chart) => !ownsItsName(chart)),
];
