import type { Catalog } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import { code } from '../../text/prose.ts';
import { nameStem } from '../../text/stem.ts';

/** An unlisted name may be newer than the data, unless it is another spelling of a listed one. */
export function checkAddonName({ address, at, name, addon, addonName }: ManagedInstall, catalog: Catalog): Problem[] {
  if (addon || name === undefined) return [];
  const meant = catalog.addonNames().find((known) => nameStem(known) === nameStem(name));
  if (meant === undefined) return [];
  return [
    {
      address,
      subject: 'name',
      certain: false,
      span: addonName.origin ?? at,
      title: `${code(name)} looks like a misspelling of the ${code(meant)} add-on`,
      detail: `EKS takes an add-on's name exactly as it lists it, so expect the plan or the apply to fail. Use ${code(meant)}.`,
    },
  ];
}
