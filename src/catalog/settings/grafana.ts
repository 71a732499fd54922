// Sources: templates/_config.tpl and templates/ingress.yaml of Grafana's chart, the data source templates of the two
// stacks, and `validateDefaultUniqueness` in grafana/grafana.
import { code } from '../../text/prose.ts';
import { textOf, toBoolean, valueAt } from '../../value/access.ts';
import { isSameText } from '../../value/matching.ts';
import type { KeyPath, MapEntry, Value } from '../../value/value.ts';
import { isLeftOn } from './switches.ts';
import type { ConfiguredRelease, SettingCheck, SettingFault } from './types.ts';

const entriesOf = (map: Value | undefined): MapEntry[] =>
  map?.kind === 'map' ? [...map.entries.values()].filter(({ key }) => !key.sensitive) : [];

function findNestedSections(grafana: Value | undefined, section: KeyPath): SettingFault[] {
  return entriesOf(valueAt(grafana, ['grafana.ini'])).flatMap(({ key: outer, value }) =>
    entriesOf(value)
      .filter((inner) => entriesOf(inner.value).length > 0)
      .map(({ key }) => ({
        path: [...section, 'grafana.ini', outer.value, key.value],
        title: `${code('grafana.ini')} has no sections inside sections`,
        detail: `The chart prints this map as one line of ${code(`[${outer.value}]`)}, so its settings have no effect. A section such as ${code(`${outer.value}.${key.value}`)} is one key, with the dot in it.`,
      })),
  );
}

function findUntemplatableAnnotations(grafana: Value | undefined, section: KeyPath): SettingFault[] {
  if (toBoolean(valueAt(grafana, ['ingress', 'enabled'])) !== true) return [];
  return entriesOf(valueAt(grafana, ['ingress', 'annotations']))
    .filter(({ value }) => value.kind === 'bool' || value.kind === 'number')
    .map(({ key }) => ({
      path: [...section, 'ingress', 'annotations', key.value],
      title: `The annotation ${code(key.value)} must be a string`,
      detail: `The chart passes it to ${code('tpl')}, which takes only strings, so the release fails. Quote it, or give a ${code('set')} entry the type ${code('string')}.`,
    }));
}

/** For Grafana's own chart, or a stack that has it as a subchart under `section`. */
export const checkGrafanaValues =
  (section: KeyPath, isOnByDefault = true): SettingCheck =>
  ({ values }) => {
    const grafana = valueAt(values, section);
    const isOn = isOnByDefault ? isLeftOn(grafana, 'enabled') : toBoolean(valueAt(grafana, ['enabled']));
    return isOn ? [...findNestedSections(grafana, section), ...findUntemplatableAnnotations(grafana, section)] : [];
  };

const SIDECAR = ['grafana', 'sidecar', 'datasources'];
const TITLE = 'Grafana gets two default data sources';
const OUTCOME =
  'Grafana allows one in each organization, so it loads no data source, and exits if it meets both at start-up.';

const makesPrometheusDefault = ({ chartName, values, isComplete }: ConfiguredRelease): boolean =>
  chartName === 'kube-prometheus-stack' &&
  isComplete &&
  isLeftOn(values, 'grafana', 'enabled') &&
  ['enabled', 'defaultDatasourceEnabled', 'isDefaultDatasource'].every((key) => isLeftOn(values, ...SIDECAR, key));

/** The data sources of the first organization in this list that are marked as the default. */
function listDefaults(values: Value, path: KeyPath): KeyPath[] {
  const list = valueAt(values, path);
  return (list?.kind === 'list' ? list.items : []).flatMap((source, at) => {
    const [isDefault, organization] = [valueAt(source, ['isDefault']), valueAt(source, ['orgId'])];
    const isMarked = toBoolean(isDefault) === true && !isDefault?.conditional && !source.conditional;
    return isMarked && (!organization || textOf(organization) === '1') ? [[...path, at, 'isDefault']] : [];
  });
}

export const checkStackDataSources: SettingCheck = (release) => {
  if (!makesPrometheusDefault(release)) return [];
  const { values } = release;
  const files = entriesOf(valueAt(values, ['grafana', 'datasources'])).map(({ key }) => key.value);
  // The chart writes its Prometheus data source to `datasource.yaml`, so a user's file of that name replaces it.
  if (files.includes('datasource.yaml')) return [];
  return [['grafana', 'additionalDataSources'], ...files.map((file) => ['grafana', 'datasources', file, 'datasources'])]
    .flatMap((path) => listDefaults(values, path))
    .map((path) => ({
      path,
      title: TITLE,
      detail: `The chart makes its own Prometheus the default. ${OUTCOME} Remove ${code('isDefault')}, or set ${code('grafana.sidecar.datasources.defaultDatasourceEnabled')} to ${code('false')}.`,
    }));
};

const hasOwnLabel = ({ values }: ConfiguredRelease): boolean =>
  ['label', 'labelValue'].some((key) => valueAt(values, [...SIDECAR, key]));

function watchesNamespace({ values, namespace }: ConfiguredRelease, other: Value): boolean {
  if (valueAt(values, ['namespaceOverride']) ?? valueAt(values, ['grafana', 'namespaceOverride'])) return false;
  const searched = valueAt(values, [...SIDECAR, 'searchNamespace']);
  return textOf(searched) === 'ALL' || isSameText(searched ?? namespace, other);
}

/** loki-stack publishes its data source for any Grafana's sidecar, even when its own Grafana is off. */
export const checkLokiDataSource: SettingCheck = (release, listOthers) => {
  const { values, namespace, isComplete, isVersion } = release;
  const isPublished = isLeftOn(values, ...SIDECAR, 'enabled') && isLeftOn(values, 'loki', 'enabled');
  const isDefault = isComplete && isVersion('>=2.6.5') && isLeftOn(values, 'loki', 'isDefault');
  if (!isPublished || !isDefault || hasOwnLabel(release)) return [];
  if (
    !listOthers().some(
      (each) => makesPrometheusDefault(each) && !hasOwnLabel(each) && watchesNamespace(each, namespace),
    )
  )
    return [];
  return [
    {
      path: ['loki', 'isDefault'],
      title: TITLE,
      detail: `The Grafana of ${code('kube-prometheus-stack')} picks up this chart's Loki beside its own Prometheus. ${OUTCOME} Set ${code('loki.isDefault')} to ${code('false')}.`,
    },
  ];
};
