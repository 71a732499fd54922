// Which add-ons a scan checked, for the formats that people read.
import { posix } from 'node:path';
import type { AddonStatus, ScanResult } from '../engine/types.ts';
import { groupBy } from '../util/group.ts';
import { code, formatCount, formatList } from '../text/prose.ts';
import { spanKey } from '../text/span.ts';
import type { PathFormatter } from './locations.ts';
import { maskAddon } from './wording.ts';

/** The installs that one block makes of one add-on. A shared module makes one in every root that calls it. */
export type InstallGroup = readonly [AddonStatus, ...AddonStatus[]];

const COVERAGE_LABELS = { none: 'Not checked', partial: 'Checked in part', full: 'Checked in full' } as const;
const MAX_NAMED = 3;

/** Says how far an install was checked, and why no further. */
export const formatCoverageLabel = ({ checked, reason }: AddonStatus): string =>
  COVERAGE_LABELS[checked] + (reason ? `: ${reason}` : '');

/** Installs are kept apart where `distinguish` gives them different texts. Sensitive values are masked. */
export function groupByDeclaration(
  result: ScanResult,
  addons: readonly AddonStatus[],
  distinguish: (addon: AddonStatus) => string,
): InstallGroup[] {
  const masked = addons.map((addon) => maskAddon(result, addon));
  return [
    ...groupBy(masked, (addon) => JSON.stringify([spanKey(addon.span), addon.name, distinguish(addon)])).values(),
  ];
}

/** The declarations under each label of `formatCoverageLabel`, the least checked first. */
export function groupByCoverage(result: ScanResult, addons: readonly AddonStatus[]): Map<string, InstallGroup[]> {
  const order = Object.keys(COVERAGE_LABELS);
  const sorted = addons.toSorted((a, b) => order.indexOf(a.checked) - order.indexOf(b.checked));
  return groupBy(groupByDeclaration(result, sorted, formatCoverageLabel), ([first]) => formatCoverageLabel(first));
}

const formatShortList = (texts: readonly (string | null)[]): string =>
  formatList([...new Set(texts)].filter((text) => text !== null).map(code), 'and', MAX_NAMED);

export const formatGroupName = ([{ name, address }]: InstallGroup): string => code(name ?? address);

/** The add-on's name with its known versions. */
export const formatNameAndVersions = (installs: InstallGroup): string =>
  `${formatGroupName(installs)} ${formatShortList(installs.map(({ version }) => version))}`.trim();

/** Such as "in 12 roots". It is empty when the only root is the folder of the declaration itself. */
export function formatRoots(installs: InstallGroup, displayPath: PathFormatter): string {
  const roots = [...new Set(installs.map(({ root }) => root))];
  const [{ root, span }] = installs;
  if (roots.length > MAX_NAMED) return `in ${formatCount(roots.length, 'root')}`;
  if (roots.length > 1) return `in the roots ${formatShortList(roots.map(displayPath))}`;
  return root === posix.dirname(span.file) ? '' : `in the root ${code(displayPath(root))}`;
}
