// An ignored key is harmless when its value asks for what the chart does anyway.
import { releaseOf } from '../../eks/installs/rendering.ts';
import type { HelmInstall } from '../../eks/model.ts';
import { possibilitiesOf, startsWithPath, textOf, toPlain, valueAt } from '../../value/access.ts';
import { partsOf } from '../../value/parts.ts';
import { isEmpty } from '../../value/plain.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { ChartReader } from './chart-reader.ts';
import { findHint } from './hints.ts';
import { isSet, type Stray, type StrayGroup } from './strays.ts';

export interface Harmless {
  /** Why nothing is lost, as a sentence. */
  readonly reason: string;
  /** It holds only for a variable's default, so another value would be lost. */
  readonly assumed: boolean;
}

/** Undefined unless every key of the group is harmless. */
export function findHarmless(group: StrayGroup, install: HelmInstall, reader: ChartReader): Harmless | undefined {
  const reasons = new Set<string>();
  for (const stray of group.strays) {
    const reason = whyHarmless(stray, group.top, install, reader);
    if (!reason) return undefined;
    reasons.add(reason);
  }
  const assumed = group.strays.some(
    ({ value, repeated }) => !repeated && [...partsOf(value)].some((part) => part.value.assumed),
  );
  return { reason: [...reasons].join(' '), assumed };
}

function whyHarmless(stray: Stray, top: KeyPath, install: HelmInstall, reader: ChartReader): string | undefined {
  // Giving a value under both names is how a module serves old and new versions of a chart.
  if (stray.taken) return stray.repeated ? 'The right key has the same value.' : undefined;
  const meant = keysMeant(stray, top, reader);
  if (!meant) return undefined;
  if (meant.length > 0) {
    const isAllDefault = meant.every((key) => !isSet(install, key) && isDefault(stray.value, key, reader));
    return isAllDefault ? "The value is the chart's default anyway." : undefined;
  }
  if (stray.possible.length > 0) return undefined;
  if (possibilitiesOf(stray.value).every(isBlank)) return 'The value is empty.';

  const { path, value } = loneSetting(stray.path, stray.value);
  const setting = `${path.at(-1)}=${textOf(value)}`;
  const section = path.slice(0, -1);
  if (setting === 'enabled=false' && startsWithPath(section, top) && reader.everNames(path)) {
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
function keysMeant(stray: Stray, top: KeyPath, reader: ChartReader): readonly KeyPath[] | undefined {
  if (stray.to) return [stray.to];
  const hint = findHint(stray, top, reader);
  if (hint?.kind === 'flag') return undefined;
  return hint?.keys.map((key) => [...key, ...stray.path.slice(hint.path.length)]) ?? [];
}

function isDefault(given: Value, path: KeyPath, reader: ChartReader): boolean {
  return possibilitiesOf(given).every((value) => {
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
function isAlwaysOn(section: KeyPath, install: HelmInstall, reader: ChartReader): boolean {
  const hasSwitch = (path: KeyPath): boolean =>
    reader.keys
      .childrenOf(path)
      .some(
        (key) => /^(?:enable|disable|create|install|type$|mode$)/.test(key.path.at(-1) ?? '') || hasSwitch(key.path),
      );
  const isGiven = (path: KeyPath): boolean => valueAt(install.values.effective, path) !== undefined;
  return section.length > 0 && !hasSwitch(section) && reader.keys.childrenOf(section).some(({ path }) => isGiven(path));
}

const createsRoles = (install: HelmInstall, reader: ChartReader): boolean =>
  reader.newest.objects(releaseOf(install)).roles.some(({ rendered, assumed }) => rendered === true && !assumed);
