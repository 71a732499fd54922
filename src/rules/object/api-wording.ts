import type { ApiProvider } from '../../analysis/schemas/api-providers.ts';
import { code } from '../../text/prose.ts';

/** "Kubernetes 1.33" or "`karpenter` 1.6.3", to stand as the subject of a sentence. */
export function formatProviderLabel({ releases, basis, isBuiltIn, install }: ApiProvider): string {
  const [first, last] = [releases[0], releases.at(-1)];
  const name = isBuiltIn ? 'Kubernetes' : code(install?.name ?? first?.source.id.replace(/.*\//, '') ?? '');
  if (basis === 'any') return `Every ${isBuiltIn ? 'current' : 'known'} version of ${name}`;
  if (basis === 'newer') return `${name} ${last?.version}, the newest version known,`;
  return first?.version === last?.version
    ? `${name} ${last?.version}`
    : `${name} ${first?.version} to ${last?.version}`;
}

/** A reason for `noFix`. */
export const VERSION_IS_A_DEFAULT =
  'The version comes from a default, and a caller may choose one that needs the object as it is.';
