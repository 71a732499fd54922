import type { ChartKnowledge, ChartObjects, RenderedField } from '../../src/helm/chart/types.ts';
import { fromPlain } from '../../src/value/access.ts';
import type { Plain } from '../../src/value/value.ts';
import { type HelmChart, NAMESPACE, RELEASE, type Setting, valuesOf } from './helm.ts';

const MAX_TRIES = 14;
const TOLERATION = { key: 'probe', operator: 'Exists' };

export const objectsUnder = (knowledge: ChartKnowledge, settings: readonly Setting[]): ChartObjects =>
  knowledge.objects({
    name: fromPlain(RELEASE),
    namespace: fromPlain(NAMESPACE),
    values: fromPlain(valuesOf(settings)),
  });

export const halves = <Item>(items: readonly Item[]): Item[][] => {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
};

/** The baseline with as many of the extra settings as a few tries show to render. */
function extended(chart: HelmChart, baseline: readonly Setting[], extra: readonly Setting[]): Setting[] {
  const settings = [...baseline];
  const batches = [extra];
  for (const [tries, batch] of batches.entries()) {
    if (tries === MAX_TRIES) break;
    if (chart.render([...settings, ...batch]) !== undefined) settings.push(...batch);
    else if (batch.length > 1) batches.push(...halves(batch));
  }
  return settings;
}

function overrides({ serviceAccounts, workloads }: ChartObjects): Setting[] {
  const first = ({ sources: [path] }: RenderedField, value: Plain): Setting[] => (path ? [[path, value]] : []);
  return [
    ...serviceAccounts.flatMap((account, at) => first(account.name, `account-${at}`)),
    ...workloads.flatMap((workload) => [
      ...first(workload.nodeSelector, { 'probe.example/pool': 'a' }),
      ...first(workload.tolerations, [TOLERATION]),
    ]),
  ];
}

/**
 * Values under which to compare: the defaults with what the chart requires, those with the switches on, and those
 * with names and scheduling overridden. None when the chart does not render on its own.
 */
export function baselinesOf(chart: HelmChart, knowledge: ChartKnowledge): Setting[][] {
  const missing = knowledge.renderFailures(fromPlain({})).filter(({ kind }) => kind === 'missing');
  const least = missing.flatMap(({ paths: [path] }): Setting[] => (path ? [[path, 'probe']] : []));
  if (chart.render(least) === undefined) return [];
  const switches = knowledge
    .keys()
    .filter(({ path }) => knowledge.defaultAt(path) === false)
    .map(({ path }): Setting => [path, true])
    .filter((setting) => knowledge.renderFailures(fromPlain(valuesOf([...least, setting]))).length === 0);
  return [least, extended(chart, least, switches), extended(chart, least, overrides(objectsUnder(knowledge, least)))];
}
