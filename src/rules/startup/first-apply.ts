import type { Install } from '../../model/model.ts';
import type { Severity } from '../../findings/finding.ts';
import { findBaseInstallAt } from '../common/upgrade.ts';
import type { RuleContext } from '../rule.ts';

/** For what fails only a release's first install. Unless the change adds the release, that may be long past. */
export function severityIfNew({ address }: Install, context: RuleContext): Severity {
  const isNew = context.base !== undefined && !findBaseInstallAt(address, context);
  return isNew ? 'warning' : 'notice';
}
