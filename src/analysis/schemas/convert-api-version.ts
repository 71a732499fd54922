import { PROFILES } from '../../catalog/find-profile.ts';
import type { FixStep } from '../../findings/intent.ts';
import type { Manifest } from '../../model/objects.ts';
import { textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import type { ApiProvider } from './api-providers.ts';
import { findSchemaFaults } from './check-manifest.ts';

/** How an object gets to an API version that is served. */
export interface ApiConversion {
  readonly to: string;
  /** Changing `apiVersion` is all that it takes: the new schema accepts the object, and it keeps its meaning. */
  readonly isMechanical: boolean;
  /** The edit. It is there only if the conversion is mechanical and the tool does not delete the object to make it. */
  readonly steps?: readonly FixStep[];
}

/** The defaults of these kinds changed with v1. Source: Kubernetes' deprecated API migration guide. */
const CHANGED_DEFAULTS = new Set([
  'CertificateSigningRequest',
  'CustomResourceDefinition',
  'FlowSchema',
  'Ingress',
  'MutatingWebhookConfiguration',
  'PriorityLevelConfiguration',
  'ValidatingWebhookConfiguration',
]);

type Target = Pick<ApiProvider, 'releases' | 'isBuiltIn'>;

/** Returns the API versions under which all of the releases serve a kind, the most stable last. */
function listServedVersions({ releases }: Target, kind: string): string[] {
  const known = releases.flatMap(({ source }) => source.kinds).filter((each) => each.kind === kind);
  const rank = (apiVersion: string): string => {
    const [, major = '', stage = 'stable', minor = ''] = /v(\d+)(?:(alpha|beta)(\d+))?$/.exec(apiVersion) ?? [];
    return `${stage}${major}${minor}`;
  };
  return [...new Set(known.map(({ apiVersion }) => apiVersion))]
    .filter((apiVersion) => releases.every((release) => release.findSchema(apiVersion, kind)))
    .toSorted((a, b) => (rank(a) < rank(b) ? -1 : 1));
}

/** Whether any release that we know has served the object's API version. If none has, the object was never created. */
export const wasEverServed = ({ apiVersion, kind }: Manifest, { releases }: Target): boolean =>
  releases.some(({ source }) =>
    source.kinds.some((each) => each.kind === kind && each.apiVersion === textOf(apiVersion)),
  );

/** Undefined when the target's releases do not all serve the object's kind under some other API version. */
export function planApiConversion(manifest: Manifest, target: Target): ApiConversion | undefined {
  const from = textOf(manifest.apiVersion) ?? '';
  const served = listServedVersions(target, manifest.kind).filter((each) => each !== from);
  const replacement = target.releases[0]?.source.findReplacement(from, manifest.kind);
  const to = served.find((each) => each === replacement) ?? served.at(-1);
  if (to === undefined) return undefined;

  const isMechanical =
    keepsMeaning(manifest, to, target) &&
    !manifest.isConverted &&
    !mayHideFields(manifest.body) &&
    findSchemaFaults(manifest, target, to).length === 0;
  if (!isMechanical) return { to, isMechanical };
  // The oldest releases are not in our data, so a pre-release version that we never saw served may still have been.
  if (!wasEverServed(manifest, target) && !/alpha|beta/.test(from)) return correctApiVersion(manifest, to);
  if (manifest.applyMethod.recreatesOnApiVersionChange) return { to, isMechanical };
  return { to, isMechanical, steps: [{ kind: 'replace-field', manifest, path: ['apiVersion'], value: { data: to } }] };
}

/** For an API version that never existed. No object can have been created under it, so none is deleted. */
export const correctApiVersion = ({ apiVersion }: Manifest, to: string): ApiConversion => ({
  to,
  isMechanical: true,
  steps: [{ kind: 'replace-value', old: apiVersion, value: { data: to } }],
});

const mayHideFields = (body: Value): boolean =>
  [...walkValue(body)].some(({ value }) => (value.kind === 'map' || value.kind === 'list') && value.open);

function keepsMeaning(manifest: Manifest, to: string, target: Target): boolean {
  const { kind, body } = manifest;
  const from = textOf(manifest.apiVersion) ?? '';
  // Only the group is wrong.
  if (!wasEverServed(manifest, target) && from.split('/').at(-1) === to.split('/').at(-1)) return true;
  if (!target.isBuiltIn) {
    const pairs = PROFILES.flatMap(({ crdOptions }) => crdOptions?.compatibleVersions ?? []);
    return pairs.some(([old, next]) => old === from && next === to);
  }
  if (kind === 'PodDisruptionBudget') {
    // An empty selector matches no pod in v1beta1, and every pod in v1.
    const labels = valueAt(body, ['spec', 'selector', 'matchLabels']);
    return labels?.kind === 'map' && labels.entries.size > 0;
  }
  return !CHANGED_DEFAULTS.has(kind);
}
