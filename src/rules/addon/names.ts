import { findProfileByName } from '../../catalog/find-profile.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { isTypoOf, splitIntoWords } from '../../text/similar.ts';
import { nameStem } from '../../text/stem.ts';

/** The names of an add-on's charts, pods and accounts. */
function listOtherNames(addonName: string): string[] {
  const { charts = [], managed } = findProfileByName(addonName) ?? {};
  const named = [...charts, ...(managed?.deployments ?? []), ...(managed?.account ? [managed.account] : [])];
  return [...named.map(({ name }) => name), ...(managed?.otherNames ?? [])];
}

/** `ebs-csi` is short for `aws-ebs-csi-driver`: it has some of its words, and no others. */
function isShortFor(typed: string, known: string): boolean {
  const words = splitIntoWords(typed).filter((word) => !/^(?:aws|amazon|eks)$/.test(word));
  return words.length > 0 && words.every((word) => splitIntoWords(known).includes(word));
}

function findIntendedAddon(typed: string, catalog: Catalog): string | undefined {
  const tests = [
    (known: string): boolean => nameStem(known) === nameStem(typed),
    (known: string): boolean => listOtherNames(known).includes(typed) || isTypoOf(typed, known),
    (known: string): boolean => isShortFor(typed, known),
  ];
  const [meant, another] =
    tests.map((test) => catalog.addonNames().filter(test)).find(({ length }) => length > 0) ?? [];
  return another ? undefined : meant;
}

/** An unlisted name may be newer than the data, so it is reported only if it stands for a listed add-on or a chart. */
export function checkAddonName({ address, at, name, addon, addonName }: ManagedInstall, catalog: Catalog): Problem[] {
  if (addon || name === undefined) return [];
  const place = { address, subject: 'name', certain: false, span: addonName.origin ?? at };
  const meant = findIntendedAddon(name, catalog);
  if (meant !== undefined) {
    const title = `${code(name)} looks like a misspelling of the ${code(meant)} add-on`;
    const detail = `EKS takes an add-on's name exactly as it lists it, so expect the plan or the apply to fail. Use ${code(meant)}.`;
    return [{ ...place, title, detail }];
  }
  if (!catalog.chartNames().includes(name)) return [];
  const title = `${code(name)} is a Helm chart, not a managed add-on`;
  const detail = `EKS listed no add-on of that name on ${catalog.date}, so expect the plan or the apply to fail. Install the chart with Helm.`;
  return [{ ...place, title, detail }];
}
