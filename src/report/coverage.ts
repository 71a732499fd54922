// Which add-ons a scan checked, for the formats that people read.
import { posix } from 'node:path';
import type { AddonStatus, ScanResult } from '../scan/types.ts';
import { groupBy } from '../text/group.ts';
import { code, counted, listOf } from '../text/prose.ts';
import { spanKey } from '../text/span.ts';
import type { PathName } from './places.ts';
import { shownAddon } from './wording.ts';

/** The installs that one block makes of one add-on. A shared module makes one in every root that calls it. */
export type Declaration = readonly [AddonStatus, ...AddonStatus[]];

const DEPTHS = { none: 'Not checked', partial: 'Checked in part', full: 'Checked in full' } as const;
const MOST_NAMED = 3;

/** Says how far an install was checked, and why no further. */
export const depthLabel = ({ checked, reason }: AddonStatus): string => DEPTHS[checked] + (reason ? `: ${reason}` : '');

/** Installs are kept apart where `distinguish` gives them different texts. Sensitive values are masked. */
export function groupByDeclaration(
  result: ScanResult,
  addons: readonly AddonStatus[],
  distinguish: (addon: AddonStatus) => string,
): Declaration[] {
  const masked = addons.map((addon) => shownAddon(result, addon));
  return [
    ...groupBy(masked, (addon) => JSON.stringify([spanKey(addon.span), addon.name, distinguish(addon)])).values(),
  ];
}

/** The declarations under each label of `depthLabel`, the least checked first. */
export function groupByDepth(result: ScanResult, addons: readonly AddonStatus[]): Map<string, Declaration[]> {
  const order = Object.keys(DEPTHS);
  const sorted = addons.toSorted((a, b) => order.indexOf(a.checked) - order.indexOf(b.checked));
  return groupBy(groupByDeclaration(result, sorted, depthLabel), ([first]) => depthLabel(first));
}

const fewOf = (texts: readonly (string | null)[]): string =>
  listOf([...new Set(texts)].filter((text) => text !== null).map(code), 'and', MOST_NAMED);

export const declarationName = ([{ name, address }]: Declaration): string => code(name ?? address);

/** The add-on's name with its known versions. */
export const nameAndVersions = (declaration: Declaration): string =>
  `${declarationName(declaration)} ${fewOf(declaration.map(({ version }) => version))}`.trim();

/** Such as "in 12 roots". It is empty when the only root is the folder of the declaration itself. */
export function rootsPhrase(declaration: Declaration, nameOf: PathName): string {
  const roots = [...new Set(declaration.map(({ root }) => root))];
  const [{ root, span }] = declaration;
  if (roots.length > MOST_NAMED) return `in ${counted(roots.length, 'root')}`;
  if (roots.length > 1) return `in the roots ${fewOf(roots.map(nameOf))}`;
  return root === posix.dirname(span.file) ? '' : `in the root ${code(nameOf(root))}`;
}
