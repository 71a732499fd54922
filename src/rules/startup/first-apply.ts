import type { Declaration } from '../../model/declaration.ts';
import { findBaseInstallAt } from '../common/upgrade.ts';
import type { RuleContext } from '../rule.ts';

/** Some faults break only the first apply of a release or a manifest, which may be long past unless the change adds it. */
export function isAddedByChange({ address }: Declaration, context: RuleContext): boolean {
  const { base } = context;
  if (!base || findBaseInstallAt(address, context)) return false;
  return !base.model?.manifests().items.some((manifest) => manifest.address === address);
}
