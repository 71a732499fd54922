import type { Install } from '../../model/install.ts';
import { findBaseInstallAt } from '../common/upgrade.ts';
import type { RuleContext } from '../rule.ts';

/** Some faults break only a release's first install, which may be long past unless the change adds the release. */
export function isAddedByChange({ address }: Install, context: RuleContext): boolean {
  return context.base !== undefined && !findBaseInstallAt(address, context);
}
