// Managed add-ons whose version is looked up in EKS at each plan.
import type { VersionLookup } from '../../../model/install.ts';
import type { Configuration } from '../../../terraform/types.ts';
import { toBoolean } from '../../../value/access.ts';
import { unlessNull } from '../../../value/collections.ts';
import type { Value } from '../../../value/value.ts';
import type { InputMapEntry } from '../modules/inputs.ts';

/** The default version is never newer than the latest, so it stands for both when the switch is in doubt. */
const toLookup = (mostRecent: Value | undefined, kubernetes?: Value): VersionLookup => ({
  takes: toBoolean(mostRecent) && !mostRecent?.assumed ? 'latest' : 'default',
  kubernetes,
});

export function readVersionDataSource(
  version: Value | undefined,
  configuration: Configuration,
): VersionLookup | undefined {
  const reference = version?.kind === 'unknown' ? version.reference : undefined;
  const source = reference?.path.join() === 'version' ? configuration.instanceAt(reference.address) : undefined;
  if (!source || !('type' in source) || source.type !== 'aws_eks_addon_version') return undefined;
  const lookup = toLookup(source.attribute('most_recent'), unlessNull(source.attribute('kubernetes_version')));
  return { ...lookup, addonName: source.attribute('addon_name') };
}

/** For a module that reads `aws_eks_addon_version` when an entry has no version. */
export const readEntryVersionLookup = (entry: InputMapEntry): VersionLookup | undefined =>
  entry.settings.get('addon_version')
    ? undefined
    : toLookup(entry.settings.get('most_recent') ?? entry.getDefault('most_recent'));
