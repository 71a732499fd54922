// Helm gives `global` no meaning of its own: a setting there does something only if a template looks for it there.
import { findValuesByKey } from '../../analysis/installs/value-sources.ts';
import { chartNamesKey, type ChartContract } from '../../analysis/keys/chart-contract.ts';
import { getReleaseContracts } from '../../analysis/keys/subchart-contracts.ts';
import { isValueSet, listUserWrittenLayers } from '../../analysis/keys/unused-keys.ts';
import type { Problem } from '../../findings/finding.ts';
import type { HelmInstall } from '../../model/install.ts';
import { formatList } from '../../text/prose.ts';
import { formatPath, isBlank, valueAt } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import type { KeyPath } from '../../value/value.ts';
import { groupBy } from '../../util/group.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { RuleContext } from '../rule.ts';
import { listFields } from './fields.ts';

/** The settings that a chart with several workloads takes for each of them. */
const POD_SETTING = /^(?:affinity|nodeSelector|priorityClassName|resources|tolerations)$/;

function findMeantKeys(name: string, { keys }: ChartContract): KeyPath[] {
  if (keys.at([name])) return [[name]];
  return POD_SETTING.test(name) ? keys.findByName(name).flatMap(({ path }) => (path.length === 2 ? [path] : [])) : [];
}

/** A subchart, or a template among the user's own values, may read any key of `global`. */
const hasOtherReaders = (install: HelmInstall, { newest, opaque }: ChartContract): boolean =>
  opaque ||
  newest.subcharts().length > 0 ||
  findValuesByKey(install, /^/).some((value) => value.kind === 'string' && flatText(value).includes('.Values.global'));

function checkInstall(install: HelmInstall, { catalog }: RuleContext): Problem[] {
  const fields = listUserWrittenLayers(install).flatMap(({ tree }) => {
    const section = valueAt(tree, ['global']);
    return section ? listFields(section, ['global']) : [];
  });
  const contract =
    fields.length > 0 && install.chart?.source === 'catalog' && getReleaseContracts(install, catalog)?.own;
  if (!contract || hasOtherReaders(install, contract)) return [];
  return [...groupBy(fields, ({ path }) => formatPath(path))].flatMap(([subject, [{ path, entry }]]) => {
    if (isBlank(entry.value) || entry.value.aliased) return [];
    if (contract.pinned ? chartNamesKey(contract, path) : contract.isNamedInAnyVersion(path)) return [];
    const meant = findMeantKeys(entry.key.value, contract);
    // Values that several charts share may have the key for another of them.
    if (meant.length === 0 || meant.some((key) => isValueSet(install, key))) return [];
    return {
      address: install.address,
      subject,
      // A template may print all of `global`.
      certain: false,
      span: entry.key.origin ?? install.at,
      title: `${formatPathAsCode(path)} has no effect`,
      detail: `No template of ${contract.label} looks for it there. This chart takes ${formatList(meant.map(formatPathAsCode), 'and', 5)}.`,
    };
  });
}

export const checkGlobalKeys = (context: RuleContext): Problem[] =>
  context.model.installs.flatMap((install) => (install.kind === 'helm' ? checkInstall(install, context) : []));
