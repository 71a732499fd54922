import { parseSet } from '../../../helm/values/set.ts';
import type { SetEntry } from '../../../helm/values/types.ts';
import { code } from '../../../text/prose.ts';
import { possibleValues, string, textOf } from '../../../value/access.ts';
import { describeValue } from '../../../value/strings.ts';
import { findCandidateVersions } from '../../values/chart-versions.ts';
import type { ParsedSetEntry, SetFault } from './entry.ts';
import { findNameFault } from './names.ts';
import { findTypeFault } from './shapes.ts';
import { findSplitFault } from './splits.ts';
import type { HelmInstall } from '../../../model/install.ts';

export function findSetFaults(install: HelmInstall): SetFault[] {
  const entries = install.values.sets.flatMap(expandBranches);
  const versions = entries.length > 0 ? findCandidateVersions(install) : undefined;
  return entries.flatMap((entry) => {
    const [named] = parseSet({ ...entry, channel: 'set', value: string('') }).assignments;
    const setEntry: ParsedSetEntry = {
      install,
      entry,
      versions,
      parsed: parseSet(entry, install.providerMajor),
      path: named?.path.map((step) => (typeof step === 'number' ? step : step.value)) ?? [],
      label: code(describeValue(entry.name)),
    };
    const faultInName = findNameFault(setEntry);
    // If the name is misread, the value lands on another key, so the chart's expectations of it do not apply.
    const faultInValue = findSplitFault(setEntry) ?? (faultInName ? undefined : findTypeFault(setEntry));
    return [faultInName, faultInValue].filter((fault) => fault !== undefined);
  });
}

/** An entry for each branch of an unknown condition. A literal entry is not parsed at all. */
function expandBranches(entry: SetEntry): SetEntry[] {
  const mayBeLiteral = entry.type && entry.type.kind !== 'null' && (textOf(entry.type) ?? 'literal') === 'literal';
  const names = possibleValues(entry.name).filter((name) => name.kind !== 'unknown' && !name.sensitive);
  // Two conditions may well be the same one, so that some pairs of branches never occur.
  const values = names.length > 1 ? [entry.value] : possibleValues(entry.value);
  return mayBeLiteral ? [] : names.flatMap((name) => values.map((value) => ({ ...entry, name, value })));
}
