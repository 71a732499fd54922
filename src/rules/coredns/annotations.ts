// Setting the compute type with `kubernetes_annotations`, in place of a resource that declares the whole Deployment.
import type { FargateProfile } from '../../eks/clusters/types.ts';
import { COMPUTE_TYPE, coreDnsAnnotations, NAMESPACE, writtenAt } from '../../eks/kubernetes/coredns.ts';
import { otherSettingsOf, podAnnotationsOf, writtenPodAnnotations } from '../../eks/kubernetes/coredns-deployment.ts';
import type { KubernetesObject } from '../../eks/kubernetes/objects.ts';
import { addressFrom } from '../../eks/state-blocks.ts';
import type { NewBlock, Written } from '../../findings/intent.ts';
import type { Instance, ModuleInstance, ResourceInstance } from '../../terraform/types.ts';
import { code, listOf } from '../../text/prose.ts';
import { liesIn } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import type { Member } from './blocks.ts';
import { clusterOfResource } from './cluster.ts';
import { unanimous, type Use } from './uses.ts';
import { lacksTemplateAnnotations } from './versions.ts';

const TYPE = 'kubernetes_annotations';

interface AnnotationPlan {
  /** None when it sets no compute type, or another resource does that already. */
  readonly blocks: readonly NewBlock[];
  readonly effects: readonly string[];
}

/** `none` when there is nothing to set. Undefined when what it sets cannot be carried over. */
function annotationsFor({ context, part }: Use<KubernetesObject>): Written | 'none' | undefined {
  const { model } = context;
  const cluster = clusterOfResource(model, part.declaredBy);
  const isSetAlready = coreDnsAnnotations(model.configuration).some(
    (other) =>
      clusterOfResource(model, other) === cluster && writtenAt(other.attribute('template_annotations'), COMPUTE_TYPE),
  );
  const annotations = podAnnotationsOf(part);
  if (isSetAlready || !annotations) return 'none';
  if (annotations.kind !== 'map' || annotations.sensitive || annotations.assumed) return undefined;
  const value = writtenAt(annotations, COMPUTE_TYPE);
  if (!value) return annotations.open ? undefined : 'none';
  if (value.conditional || value.sensitive || lacksTemplateAnnotations(model.configuration)) return undefined;

  const text = value.kind === 'null' ? '' : textOf(value);
  const { span } = part.declaredBy;
  const isTypedHere = liesIn(value.origin, span);
  const expression =
    isTypedHere || text === '' || annotations.entries.size > 1 ? undefined : writtenPodAnnotations(part.declaredBy);
  if (expression) return { expression };
  // Only `fargate` replaces `ec2`: null does nothing there, and an empty string stays as it is.
  return text === undefined || value.assumed
    ? undefined
    : { data: { [COMPUTE_TYPE]: text.toLowerCase() || 'fargate' } };
}

const maySelectCoreDns = ({ selectors }: FargateProfile): boolean =>
  selectors.hidden !== undefined ||
  selectors.items.some(({ namespace }) => {
    const text = textOf(namespace);
    return text === undefined || text === NAMESPACE || /[*?]/.test(text);
  });

/** The block of a module that an instance comes from. Undefined when it lies outside the module. */
function blockIn(module: ModuleInstance, instance: Instance | undefined): string | undefined {
  if (!instance) return undefined;
  return instance.module === module ? addressFrom(module, instance.address) : blockIn(module, instance.module.call);
}

const profilesFor = ({ context: { model }, part }: Use<KubernetesObject>): FargateProfile[] =>
  clusterOfResource(model, part.declaredBy).compute().fargateProfiles.filter(maySelectCoreDns);

function freeLabel(module: ModuleInstance): string {
  let label = 'coredns_compute_type';
  for (let number = 2; module.headerOf(`${TYPE}.${label}`); number++) label = `coredns_compute_type_${number}`;
  return label;
}

/** Undefined when one of them cannot be copied. */
function metaArguments(resource: ResourceInstance): Member[] | undefined {
  const names = ['count', 'for_each', 'provider'].filter((name) => resource.members.some((one) => one.name === name));
  const copies = names.flatMap((name) => {
    const expression = resource.written(name);
    return expression === undefined ? [] : [{ name, value: { expression } }];
  });
  return copies.length === names.length ? copies : undefined;
}

export function planAnnotations(
  resource: ResourceInstance,
  uses: readonly Use<KubernetesObject>[],
): AnnotationPlan | undefined {
  const annotations = unanimous(uses.map(annotationsFor));
  if (annotations === 'none') return { blocks: [], effects: [] };
  const meta = metaArguments(resource);
  if (!annotations || !meta) return undefined;

  const profiles = uses.flatMap((use) =>
    profilesFor(use).map((profile) => ({
      use,
      profile,
      block: blockIn(use.part.declaredBy.module, profile.declaredBy),
    })),
  );
  const awaited = [
    ...new Set([...(resource.listed('depends_on') ?? []), ...profiles.flatMap(({ block }) => block ?? [])]),
  ];
  const isOrdered =
    profiles.length > 0 &&
    profiles.every(({ use, profile, block }) => block ?? use.context.model.waitsFor(use.part, profile));
  const label = freeLabel(resource.module);
  const data = (name: string, value: string | boolean): Member => ({ name, value: { data: value } });
  const body: Member[] = [
    ...meta,
    data('api_version', 'apps/v1'),
    data('kind', 'Deployment'),
    data('force', true),
    { type: 'metadata', body: [data('name', 'coredns'), data('namespace', NAMESPACE)] },
    { name: 'template_annotations', value: annotations },
    ...(awaited.length > 0 ? [{ name: 'depends_on', value: { expression: `[${awaited.join(', ')}]` } }] : []),
  ];
  const effects = [
    `${code(`${TYPE}.${label}`)} sets the pods' compute type and nothing else, which restarts them.`,
    ...(isOrdered ? [] : [`For Fargate, a profile that selects ${code(NAMESPACE)} must exist first.`]),
  ];
  return { blocks: [{ type: 'resource', labels: [TYPE, label], body }], effects };
}

/** Names what the resource sets besides the compute type, if anything. */
export function droppedSettingsNote(deployment: KubernetesObject): string | undefined {
  const dropped = otherSettingsOf(deployment).map(code);
  return dropped.length > 0 ? `These settings are no longer applied: ${listOf(dropped, 'and', 12)}.` : undefined;
}
