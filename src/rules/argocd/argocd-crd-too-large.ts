import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Catalog, ChartResolution } from '../../catalog/types.ts';
import { findSyncOption } from '../../model/application.ts';
import type { HelmInstall } from '../../model/install.ts';
import { code, formatList } from '../../text/prose.ts';
import { textOf, toBoolean, valueAt } from '../../value/access.ts';
import { listItems, unlessNull } from '../../value/collections.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import type { Rule } from '../rule.ts';
import { isMisspelt, proposeOption } from './sync-options.ts';

/** Kubernetes' limit for all the annotations of an object. */
const MAX_ANNOTATION_BYTES = 262_144;
const OPTION = 'ServerSideApply=true';
const EFFECT = "Argo CD applies all of the Application's objects on the server's side, and so the CRDs too.";

export const argocdCrdTooLarge: Rule = {
  id: 'argocd-crd-too-large',
  summary: 'A CRD is too large for the client-side apply that Argo CD uses by default',
  *check({ model, catalog, isRuleOff }) {
    for (const application of model.applications?.() ?? []) {
      const { syncOptions, isGenerated, releases } = application;
      if (['ServerSideApply', 'Replace'].some((name) => findSyncOption(syncOptions, name))) continue;
      if (!isRuleOff('argocd-sync-option') && [OPTION, 'Replace=true'].some((each) => isMisspelt(application, each)))
        continue;
      const [found] = releases.flatMap((release) => findLargeCrds(release, catalog));
      if (!found) continue;
      const isSwitchedOff = listItems(syncOptions).items.some((item) => textOf(item) === 'ServerSideApply=false');
      const noFix = isSwitchedOff
        ? 'The Application switches server-side apply off.'
        : isGenerated
          ? 'The option would change how every Application of the set is applied.'
          : undefined;
      yield {
        address: application.address,
        subject: found.chart,
        certain: found.certain,
        span: listItems(syncOptions).items.at(-1)?.origin ?? application.at,
        title: `The CRDs of ${code(found.chart)} are too large for a client-side apply`,
        detail: `Argo CD copies each object into an annotation, which can hold 256 KiB, so the sync fails for ${formatList(found.kinds.map(code), 'and', 3)}. Add ${code(OPTION)} to ${code('syncOptions')}.`,
        noFix,
        intent: noFix ? undefined : proposeOption(application, OPTION, EFFECT),
      };
    }
  },
};

interface LargeCrds {
  readonly chart: string;
  readonly kinds: readonly string[];
  readonly certain: boolean;
}

/** Of the chart itself, or of those that it wraps. */
function findLargeCrds(release: HelmInstall, catalog: Catalog): LargeCrds[] {
  const { chart, values, options, version } = release;
  const { effective } = values;
  // An annotation on the CRDs can set the option for them alone.
  const setsOptions = [...walkValue(effective)].some(({ path }) => path.at(-1) === 'argocd.argoproj.io/sync-options');
  if (!chart || setsOptions || options.hasPostRenderer || values.unreadLayer) return [];
  const subcharts = chart.source === 'local' ? (chart.version.releases[0]?.knowledge()?.subcharts() ?? []) : [];
  const parts = [
    { resolution: chart, own: effective },
    ...subcharts.map((each) => ({ resolution: catalog.resolveSubchart(each), own: valueAt(effective, [each.key]) })),
  ];
  return parts.flatMap(({ resolution, own }) => {
    const kinds = resolution && installsCrds(release, resolution, own) ? listLargeKinds(resolution, catalog) : [];
    return resolution && kinds.length > 0 ? [{ chart: resolution.name, kinds, certain: !version?.assumed }] : [];
  });
}

const findChartProfile = (chart: ChartResolution) => findPublishedProfile({ kind: 'helm', name: chart.name, chart });

function installsCrds(
  { options: { skipCrds } }: HelmInstall,
  chart: ChartResolution,
  values: Value | undefined,
): boolean {
  const { crdOptions, crds } = findChartProfile(chart) ?? {};
  if (crdOptions?.skippableIn && skipCrds && toBoolean(skipCrds) !== false) return false;
  const paths = [['enabled'], ...(crdOptions?.switches ?? []).map(({ path }) => path)];
  return !crds?.offByDefault && paths.every((path) => toBoolean(unlessNull(valueAt(values, path)) ?? TRUE));
}

const TRUE: Value = { kind: 'bool', value: true };

function listLargeKinds(chart: ChartResolution, catalog: Catalog): string[] {
  const sources = (findChartProfile(chart)?.crds?.groups ?? []).flatMap((group) => catalog.apis.findSources(group));
  const source = sources.find(({ id }) => id === chart.chart?.id);
  // Of a range, Argo CD takes the newest version.
  const version = chart.version.releases.at(-1)?.version.replace(/^v/, '');
  const release = source?.releases.find((each) => each.version === version);
  const kinds = new Set(source?.kinds.map(({ kind }) => kind));
  return [...kinds].filter((kind) => (release?.findCrdSize(kind) ?? 0) > MAX_ANNOTATION_BYTES);
}
