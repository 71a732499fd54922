// Source: `checkReceiver` in config/config.go of prometheus/alertmanager, and `config` in each chart's values.
import { code } from '../../text/prose.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { listItems } from '../../value/collections.ts';
import { fieldAt } from '../../value/fields.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { isLeftOn } from './switches.ts';
import type { SettingCheck, SettingFault } from './types.ts';

interface AlertmanagerLayout {
  /** The section that holds `config`. */
  readonly section: KeyPath;
  readonly versions?: string;
  /** The chart's only receiver, and the keys of its default `route` that name it. */
  readonly receiver: string;
  readonly namedBy: readonly string[];
  /** If one of these keys in the section is set, such as `stringConfig`, Alertmanager does not get `config`. */
  readonly replacedBy?: readonly KeyPath[];
}

function listRoutedReceivers(route: Value | undefined, path: KeyPath): { name: string; path: KeyPath }[] {
  if (route?.kind !== 'map' || route.conditional) return [];
  const [receiver, routes] = [valueAt(route, ['receiver']), valueAt(route, ['routes'])];
  const name = receiver?.conditional ? undefined : nonSensitiveText(receiver);
  const children = routes?.kind === 'list' ? routes.items : [];
  return [
    // A template, or the operator's `namespace/config/receiver` for a receiver of an AlertmanagerConfig, is not judged.
    ...(name && !/\{\{|\/.+\//.test(name) ? [{ name, path: [...path, 'receiver'] }] : []),
    ...children.flatMap((child, at) => listRoutedReceivers(child, [...path, 'routes', at])),
  ];
}

/** The result is undefined unless every receiver's name is known. */
function listReceiverNames(receivers: Value): string[] | undefined {
  const { items, hidden } = listItems(receivers);
  const names = items.flatMap((item) => textOf(valueAt(item, ['name'])) ?? []);
  const areKnown = receivers.kind === 'list' && !hidden && names.length === items.length;
  return areKnown && !names.some((name) => name.includes('{{')) ? names : undefined;
}

const OUTCOME = 'Alertmanager refuses the whole configuration, so none of it takes effect.';

export const checkReceivers =
  ({ section, versions, receiver, namedBy, replacedBy = [] }: AlertmanagerLayout): SettingCheck =>
  ({ values, isComplete, isVersion }) => {
    const own = valueAt(values, section);
    const config = valueAt(own, ['config']);
    const isReplaced = replacedBy.some(
      (path) => fieldAt(own, ...path) && !/^(?:false)?$/.test(textOf(valueAt(own, path)) ?? '?'),
    );
    const isUsed = isLeftOn(own, 'enabled') && isLeftOn(config, 'enabled') && !isReplaced;
    if (!isComplete || !isUsed || config?.kind !== 'map' || (versions && !isVersion(versions))) return [];
    const receivers = valueAt(config, ['receivers']);
    const names = receivers ? listReceiverNames(receivers) : [receiver];
    if (!names) return [];

    const route = valueAt(config, ['route']);
    const faults = listRoutedReceivers(route, [...section, 'config', 'route'])
      .filter(({ name }, at, all) => !names.includes(name) && all.findIndex((each) => each.name === name) === at)
      .map(({ name, path }): SettingFault => ({
        path,
        title: `No receiver is named ${code(name)}`,
        detail: `${OUTCOME} Add it to ${code('receivers')}, or correct the name.`,
      }));
    const keptKey = namedBy.find((key) => route === undefined || (route.kind === 'map' && !valueAt(route, [key])));
    if (!keptKey || names.includes(receiver)) return faults;
    return [
      ...faults,
      {
        path: [...section, 'config', 'receivers'],
        title: `These receivers replace ${code(receiver)}, which the chart's route still names`,
        detail: `Helm replaces the list, but keeps the chart's ${code(`route.${keptKey}`)}. ${OUTCOME} Add a receiver named ${code(`"${receiver}"`)}, or set ${code(`route.${keptKey}`)}.`,
      },
    ];
  };
