import type { Install } from '../../eks/model.ts';
import type { Severity } from '../../findings/finding.ts';
import type { RuleContext } from '../rule.ts';

/** For what fails only a release's first install. Unless the change adds the release, that may be long past. */
export function severityIfNew({ address }: Install, { base }: RuleContext): Severity {
  const isNew = base !== undefined && !base.model?.installs.some((before) => before.address === address);
  return isNew ? 'warning' : 'notice';
}
