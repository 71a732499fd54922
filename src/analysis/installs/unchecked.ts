import type { Install } from '../../model/install.ts';
import { code } from '../../text/prose.ts';

/** Why the install's values cannot be checked at all, as a whole clause. Undefined if they can, at least in part. */
export function explainUnchecked(install: Install): string | undefined {
  if (install.unchecked) return install.unchecked;
  if (install.kind === 'helm') {
    return install.chart?.chart ? undefined : (install.chart?.unchecked ?? 'its chart is unknown');
  }
  return install.addon ? undefined : `${code(install.name ?? '')} is not among the managed add-ons in the catalog`;
}
