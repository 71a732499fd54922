// How much of CoreDNS's Deployment a resource spells out.
import type { ResourceInstance } from '../../../terraform/types.ts';
import { valueAt } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { unlessNull } from '../../../value/collections.ts';
import { hasUnknownLifecycle, readIgnoreChanges } from '../lifecycle.ts';
import { readNestedOrSingle, type Settings } from '../settings.ts';
import { COMPUTE_TYPE_ANNOTATION } from './coredns.ts';
import { readObjectSettings, type TerraformObject } from './objects.ts';

const POD_SPEC_PATH = 'spec.template.spec';

/** What a pod needs, each with where it may be written: in the provider's words, then in Kubernetes'. */
const REQUIRED_POD_FIELDS = [
  { what: 'the Corefile volume', typed: ['volume'], manifest: ['volumes'] },
  { what: 'the Corefile mount', typed: ['container.volume_mount'], manifest: ['containers.volumeMounts'] },
  {
    what: 'the probes',
    typed: ['container.liveness_probe', 'container.readiness_probe'],
    manifest: ['containers.livenessProbe', 'containers.readinessProbe'],
  },
  { what: 'the ports', typed: ['container.port'], manifest: ['containers.ports'] },
];

export type DeploymentCoverage =
  /** Terraform never writes its spec. */
  | { readonly kind: 'read-only' }
  | { readonly kind: 'complete' }
  | { readonly kind: 'partial'; readonly lacks: readonly string[] }
  /** It may be either. */
  | { readonly kind: 'unknown' };

/** The blocks or objects at a dotted path. `certain` when no others can be there. */
function findNestedSettings(top: Settings, path: string): { found: Settings[]; certain: boolean } {
  let found = [top];
  let certain = true;
  for (const name of path.split('.')) {
    const listings = found.map((parent) => readNestedOrSingle(parent, name));
    found = listings.flatMap(({ items }) => items);
    certain &&= listings.every(({ hidden, assumed }) => hidden === undefined && !assumed);
    certain &&= found.every(({ conditional }) => !conditional);
  }
  return { found, certain };
}

export function classifyDeploymentCoverage(deployment: TerraformObject): DeploymentCoverage {
  const ignored = readIgnoreChanges(deployment.declaredBy);
  const { form } = deployment;
  if (ignored.covers({ typed: 'spec', manifest: 'manifest', kubectl: 'yaml_body' }[form])) return { kind: 'read-only' };
  if (hasUnknownLifecycle(deployment.declaredBy)) return { kind: 'unknown' };

  const top = readObjectSettings(deployment);
  const states = REQUIRED_POD_FIELDS.map((need) => {
    const paths = need[form === 'typed' ? 'typed' : 'manifest'].map((path) => `${POD_SPEC_PATH}.${path}`);
    const searches = paths.map((path) => findNestedSettings(top, path));
    const isWritten = searches.some(({ found }) => found.some((one) => !one.conditional && !one.isWhollyUnknown));
    if (isWritten || (form === 'typed' && paths.some(ignored.covers))) return 'kept';
    return searches.every(({ certain }) => certain) ? 'lacking' : 'unknown';
  });
  const lacks = REQUIRED_POD_FIELDS.filter((_, at) => states[at] === 'lacking').map(({ what }) => what);
  // The provider reads the token's unset switch as false, and writes that back with any other change.
  if (form === 'typed' && ignored.covers(POD_SPEC_PATH)) lacks.push('the service account token');
  if (lacks.length > 0) return { kind: 'partial', lacks };
  return { kind: states.includes('unknown') ? 'unknown' : 'complete' };
}

export function readPodAnnotations(deployment: TerraformObject): Value | undefined {
  const [metadata] = findNestedSettings(readObjectSettings(deployment), 'spec.template.metadata').found;
  return metadata?.get('annotations');
}

/** The source text of the pod annotations, where they are an attribute of their own. */
export const writtenPodAnnotations = (resource: ResourceInstance): string | undefined =>
  resource.blocks('spec')[0]?.blocks('template')[0]?.blocks('metadata')[0]?.attributeSourceText('annotations');

/** They say which object is meant, or lead to the settings. */
const STRUCTURAL_KEYS = new Set(['name', 'namespace', 'selector', 'labels', 'metadata', 'spec', 'template']);
const CONTAINERS = new Set(['container', 'containers']);

/** The names of what it sets, apart from the compute type. */
export function listOtherSettings(deployment: TerraformObject): string[] {
  const names =
    deployment.form === 'typed'
      ? listResourceSettings(deployment.declaredBy)
      : listManifestSettings(deployment.manifest);
  const annotations = listMapKeys(readPodAnnotations(deployment)).filter((key) => key !== COMPUTE_TYPE_ANNOTATION);
  return [...new Set([...names.filter((name) => !STRUCTURAL_KEYS.has(name) && !CONTAINERS.has(name)), ...annotations])];
}

function listResourceSettings(resource: ResourceInstance): string[] {
  const specs = resource.blocks('spec');
  const pods = specs.flatMap((spec) => spec.blocks('template')).flatMap((template) => template.blocks('spec'));
  const blocks = [...resource.blocks('metadata'), ...specs, ...pods, ...pods.flatMap((pod) => pod.blocks('container'))];
  return blocks.flatMap(({ members }) => members.map(({ name }) => name));
}

function listManifestSettings(manifest: Value): string[] {
  const pod = valueAt(manifest, POD_SPEC_PATH.split('.'));
  const containers = unlessNull(valueAt(pod, ['containers']));
  const maps = [valueAt(manifest, ['metadata']), valueAt(manifest, ['spec']), pod];
  return [...maps, ...(containers?.kind === 'list' ? containers.items : [])].flatMap(listMapKeys);
}

const listMapKeys = (map: Value | undefined): string[] =>
  map?.kind === 'map' && !map.sensitive ? [...map.entries.keys()] : [];
