import type { HelmInstall } from '../../eks/model.ts';
import { parseSet } from '../../helm/values/set.ts';
import type { SetEntry } from '../../helm/values/types.ts';
import { code } from '../../text/prose.ts';
import { possibilitiesOf, string, textOf } from '../../value/access.ts';
import { describe } from '../../value/strings.ts';
import { versionsOf } from '../values/chart-versions.ts';
import type { Reading, SetFault } from './entry.ts';
import { nameFault } from './names.ts';
import { shapeFault } from './shapes.ts';
import { splitFault } from './splits.ts';

export function setFaultsOf(install: HelmInstall): SetFault[] {
  const entries = install.values.sets.flatMap(branchesOf);
  const versions = entries.length > 0 ? versionsOf(install) : undefined;
  return entries.flatMap((entry) => {
    const [named] = parseSet({ ...entry, channel: 'set', value: string('') }).assignments;
    const reading: Reading = {
      install,
      entry,
      versions,
      parsed: parseSet(entry, install.providerMajor),
      path: named?.path.map((step) => (typeof step === 'number' ? step : step.value)) ?? [],
      label: code(describe(entry.name)),
    };
    const ofName = nameFault(reading);
    // Where the name goes astray, so does anything that the chart could tell of the value.
    const ofValue = splitFault(reading) ?? (ofName ? undefined : shapeFault(reading));
    return [ofName, ofValue].filter((fault) => fault !== undefined);
  });
}

/** An entry for each branch of an unknown condition. A literal entry is not parsed at all. */
function branchesOf(entry: SetEntry): SetEntry[] {
  const mayBeLiteral = entry.type && entry.type.kind !== 'null' && (textOf(entry.type) ?? 'literal') === 'literal';
  const names = possibilitiesOf(entry.name).filter((name) => name.kind !== 'unknown' && !name.sensitive);
  // Two conditions may well be the same one, so that some pairs of branches never occur.
  const values = names.length > 1 ? [entry.value] : possibilitiesOf(entry.value);
  return mayBeLiteral ? [] : names.flatMap((name) => values.map((value) => ({ ...entry, name, value })));
}
