// An ignored key is harmless when its value asks for what the chart does anyway.
import { toTemplateInputs } from '../../analysis/installs/rendering.ts';
import type { HelmInstall } from '../../model/install.ts';
import { possibleValues, startsWithPath, textOf, toPlain, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import { isEmpty } from '../../value/plain.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { ChartContract } from '../../analysis/keys/chart-contract.ts';
import { findHint } from './hints.ts';
import { isValueSet, type UnusedKey, type UnusedKeyGroup } from '../../analysis/keys/unused-keys.ts';

export interface Harmless {
  /** Why nothing is lost, as a sentence. */
  readonly reason: string;
  /** The key is harmless only with a variable's default, so another value would be lost. */
  readonly assumed: boolean;
}

/** Undefined unless every key of the group is harmless. */
export function findHarmless(group: UnusedKeyGroup, install: HelmInstall, reader: ChartContract): Harmless | undefined {
  const reasons = new Set<string>();
  for (const unusedKey of group.unusedKeys) {
    const reason = whyHarmless(unusedKey, group.top, install, reader);
    if (!reason) return undefined;
    reasons.add(reason);
  }
  const assumed = group.unusedKeys.some(
    ({ value, repeated }) => !repeated && [...walkValue(value)].some((part) => part.value.assumed),
  );
  return { reason: [...reasons].join(' '), assumed };
}

function whyHarmless(
  unusedKey: UnusedKey,
  top: KeyPath,
  install: HelmInstall,
  reader: ChartContract,
): string | undefined {
  // Giving a value under both names is how a module serves old and new versions of a chart.
  if (unusedKey.occupiedDestination) return unusedKey.repeated ? 'The right key has the same value.' : undefined;
  const meant = keysMeant(unusedKey, top, reader);
  if (!meant) return undefined;
  if (meant.length > 0) {
    const isAllDefault = meant.every((key) => !isValueSet(install, key) && isDefault(unusedKey.value, key, reader));
    return isAllDefault ? "The value is the chart's default anyway." : undefined;
  }
  if (unusedKey.possible.length > 0) return undefined;
  if (possibleValues(unusedKey.value).every(isBlank)) return 'The value is empty.';

  const { path, value } = loneSetting(unusedKey.path, unusedKey.value);
  const setting = `${path.at(-1)}=${textOf(value)}`;
  const section = path.slice(0, -1);
  if (setting === 'enabled=false' && startsWithPath(section, top) && reader.isNamedInAnyVersion(path)) {
    return 'It switches off something that this version does not have.';
  }
  if (setting === 'enabled=true' && isAlwaysOn(section, install, reader)) {
    return 'That section has no switch, and its other settings apply without one.';
  }
  if (setting === 'create=true' && section.join() === 'rbac' && createsRoles(install, reader)) {
    return 'The chart creates its roles anyway.';
  }
  return undefined;
}

/** Where the value may belong. Undefined when that is a flag, whose default we do not know. */
function keysMeant(unusedKey: UnusedKey, top: KeyPath, reader: ChartContract): readonly KeyPath[] | undefined {
  if (unusedKey.to) return [unusedKey.to];
  const hint = findHint(unusedKey, top, reader);
  if (hint?.kind === 'flag') return undefined;
  return hint?.keys.map((key) => [...key, ...unusedKey.path.slice(hint.path.length)]) ?? [];
}

/** Whether the value is the chart's own default at that path. */
export function isDefault(given: Value, path: KeyPath, reader: ChartContract): boolean {
  return possibleValues(given).every((value) => {
    if (value.kind === 'map' && !value.open && value.entries.size > 0) {
      return [...value.entries].every(([name, entry]) => isDefault(entry.value, [...path, name], reader));
    }
    const [plain, fallback] = [toPlain(value), reader.defaultAt?.(path)];
    if (plain === undefined || fallback === undefined || value.sensitive) return false;
    // `set` gives a fraction as text, so scalars are compared as text.
    const areScalars = typeof plain !== 'object' && typeof fallback !== 'object';
    return areScalars ? String(plain) === String(fallback) : JSON.stringify(plain) === JSON.stringify(fallback);
  });
}

function isBlank(value: Value): boolean {
  if (value.kind === 'map') return !value.open && [...value.entries.values()].every((entry) => isBlank(entry.value));
  const plain = toPlain(value);
  return plain !== undefined && typeof plain !== 'boolean' && typeof plain !== 'number' && isEmpty(plain);
}

/** A section that is switched off is judged by its switch alone, and one with a single key by that key. */
function loneSetting(path: KeyPath, value: Value): { path: KeyPath; value: Value } {
  if (value.kind !== 'map' || value.open) return { path, value };
  const off = value.entries.get('enabled');
  const [only] = textOf(off?.value) === 'false' ? [off] : value.entries.size === 1 ? value.entries.values() : [];
  return only ? loneSetting([...path, only.key.value], only.value) : { path, value };
}

/** The user gives the section a setting that the chart reads, and nothing in the section can switch it on or off. */
function isAlwaysOn(section: KeyPath, install: HelmInstall, reader: ChartContract): boolean {
  const hasSwitch = (path: KeyPath): boolean =>
    reader.keys
      .listChildren(path)
      .some(
        (key) => /^(?:enable|disable|create|install|type$|mode$)/.test(key.path.at(-1) ?? '') || hasSwitch(key.path),
      );
  const isGiven = (path: KeyPath): boolean => valueAt(install.values.effective, path) !== undefined;
  return (
    section.length > 0 && !hasSwitch(section) && reader.keys.listChildren(section).some(({ path }) => isGiven(path))
  );
}

const createsRoles = (install: HelmInstall, reader: ChartContract): boolean =>
  reader.newest.objects(toTemplateInputs(install)).roles.some(({ rendered, assumed }) => rendered === true && !assumed);
