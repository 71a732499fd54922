import type { BlockView, Instance } from '../../../terraform/types.ts';
import { toBoolean, unknown, textOf } from '../../../value/access.ts';
import { blockSettings, type Settings } from '../settings.ts';
import type { TerraformDeclaration } from '../model.ts';
import type { Value, KeyPath } from '../../../value/value.ts';
import { walkValue } from '../../../value/walk.ts';
import { contains } from '../../../text/span.ts';

/** `var.chart` overlaps `var.chart.version`, which does not overlap `var.chart.enabled`. */
const variablePathsOverlap = (a: string, b: string): boolean =>
  `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

/**
 * The settings of an install, without the combinations that no value of a variable gives.
 *
 * What only a default switches off is still checked, but the chart is evaluated with that same default. Take
 * `chart = var.chart` and a `dynamic "set"` with `for_each = var.chart == "ingress-nginx" ? [1] : []`: the block never
 * meets the default chart, so it is left out. Where the variable switches the whole install on, the chart is unknown.
 *
 * `choosers` are the attributes that choose the chart or add-on and its version. `flags` are a module's inputs that
 * switch the install on.
 */
export function dropImpossibleCombinations(
  instance: Instance,
  settings: Settings,
  chartSelectors: readonly string[],
  flags: readonly string[] = [],
): Settings {
  const isChosenBy = (name: string, variables: readonly string[]): boolean =>
    variables.length > 0 &&
    instance.attribute(name)?.assumed === true &&
    instance.variablesIn(name).some((variable) => variables.some((other) => variablePathsOverlap(variable, other)));
  const isForAnotherChart = (block: BlockView): boolean => {
    const variables = instance.variablesEnabling(block);
    return chartSelectors.some((name) => isChosenBy(name, variables));
  };
  const flagsOff = flags.filter((flag) => toBoolean(instance.attribute(flag)) === false);
  const enabling = [...instance.variablesEnabling(instance), ...flagsOff.flatMap((flag) => instance.variablesIn(flag))];
  // With `count = var.addon == null ? 0 : 1`, the default of `var.addon.version` holds for a caller who gives an object.
  // So do the defaults in `merge(defaults, var.addon)` for a caller who replaces `{}` by `{ enabled = true }`.
  const isOptionalDefault = (name: string): boolean =>
    Boolean(textOf(instance.attribute(name))) &&
    instance
      .variablesIn(name)
      .every((read) => instance.isEmptyMap(read) || enabling.every((other) => !`${other}.`.startsWith(`${read}.`)));

  return {
    ...settings,
    get(name) {
      if (!chartSelectors.includes(name) || !isChosenBy(name, enabling) || isOptionalDefault(name)) {
        return settings.get(name);
      }
      const { origin } = instance.attribute(name) ?? {};
      return unknown('it depends on the variable that switches the install on', { origin });
    },
    nested(name) {
      const listing = settings.nested(name);
      if (!instance.members.some((member) => member.name === name && member.form === 'dynamic')) return listing;
      const blocks = instance.blocks(name).filter((block) => !isForAnotherChart(block));
      return { ...listing, items: blocks.map(blockSettings) };
    },
  };
}

function isEmptyOrWhitespace(value: Value): boolean {
  if (value.kind === 'map') return value.entries.size === 0;
  if (value.kind === 'list') return value.items.length === 0;
  return value.kind === 'null' || textOf(value)?.trim() === '';
}

const isListOfLayers = (path: KeyPath, value: Value): boolean =>
  value.kind === 'list' && /^(?:values$|set)/.test(String(path.at(-1)));

const SETTINGS = /addons|values|^set|role_arn|pod_identity/;

/** Its settings take in a default that is empty, or a whole list of them: a caller may supply through it what is missing. */
export function callerMaySupplyValues({ declaredBy, at }: TerraformDeclaration): boolean {
  const members = declaredBy.members.filter(({ name, span }) => SETTINGS.test(name) || contains(span, at));
  return members.some(({ name, form }) => {
    if (form === 'dynamic') return declaredBy.areBlocksAssumed(name);
    const given = form === 'block' ? undefined : declaredBy.attribute(name);
    const parts = given ? [...walkValue(given, [name])] : [];
    return parts.some(
      ({ path, value }) => value.assumed && (isEmptyOrWhitespace(value) || isListOfLayers(path, value)),
    );
  });
}
