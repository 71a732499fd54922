import type { ChartKnowledge, ChartObjects, ReleaseInputs, RenderedField } from '../../src/helm/chart/types.ts';
import { fromPlain } from '../../src/value/access.ts';
import type { Plain } from '../../src/value/value.ts';
import { type HelmChart, NAMESPACE, RELEASE, type Setting, valuesOf } from './helm.ts';

const MAX_TRIES = 14;
const TOLERATION = { key: 'probe', operator: 'Exists' };

export const releaseUnder = (settings: readonly Setting[]): ReleaseInputs => ({
  name: fromPlain(RELEASE),
  namespace: fromPlain(NAMESPACE),
  values: fromPlain(valuesOf(settings)),
});

export const objectsUnder = (knowledge: ChartKnowledge, settings: readonly Setting[]): ChartObjects =>
  knowledge.objects(releaseUnder(settings));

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

/** Gives the loops in the templates something to print. */
function collections(knowledge: ChartKnowledge): Setting[] {
  const samples: Record<string, Plain> = { list: ['--probe=a', '--probe=b'], map: { 'probe-b': 'b', 'probe-a': 'a' } };
  const extraArguments = knowledge.keys().flatMap(({ path, type }): Setting[] => {
    const sample = type && /^(?:extra|additional)Arg/.test(path.at(-1) ?? '') ? samples[type] : undefined;
    return sample && !path.includes('*') ? [[path, sample]] : [];
  });
  const object = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'probe' } };
  const objects = knowledge.objectValuePaths().map((path): Setting => [path.slice(0, -1), [object]]);
  return [...extraArguments, ...objects.slice(0, 1)];
}

/**
 * Values under which to compare: the defaults with what the chart requires, those with the switches on, and those
 * with names, scheduling, arguments and objects added. None when the chart does not render on its own.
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
  return [
    least,
    extended(chart, least, switches),
    extended(chart, least, [...overrides(objectsUnder(knowledge, least)), ...collections(knowledge)]),
  ];
}
