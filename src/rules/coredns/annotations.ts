// Setting the compute type with `kubernetes_annotations`, in place of a resource that declares the whole Deployment.
import type { FargateProfile } from '../../model/cluster.ts';
import {
  COMPUTE_TYPE_ANNOTATION,
  findCoreDnsAnnotationResources,
  COREDNS_NAMESPACE,
  getCertainEntry,
} from '../../sources/terraform/kubernetes/coredns.ts';
import {
  listOtherSettings,
  readPodAnnotations,
  writtenPodAnnotations,
} from '../../sources/terraform/kubernetes/coredns-deployment.ts';
import { addressRelativeTo } from '../../sources/terraform/state-blocks.ts';
import type { NewBlock, ValueToWrite } from '../../findings/intent.ts';
import type { Instance, ModuleInstance, ResourceInstance } from '../../terraform/types.ts';
import { code, formatList } from '../../text/prose.ts';
import { isSpanWithin } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import type { NewBlockMember } from './blocks.ts';
import { findResourceCluster } from './cluster.ts';
import { commonValue, type DeclarationUse } from './uses.ts';
import { lacksTemplateAnnotations } from './versions.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import { terraformBlock } from '../../sources/terraform/model.ts';

const TYPE = 'kubernetes_annotations';

interface AnnotationPlan {
  /** None when it sets no compute type, or another resource does that already. */
  readonly blocks: readonly NewBlock[];
  readonly effects: readonly string[];
}

/** `none` when there is nothing to set. Undefined when what it sets cannot be carried over. */
function findAnnotationsToCopy({
  context,
  declaration,
}: DeclarationUse<TerraformObject>): ValueToWrite | 'none' | undefined {
  const { model } = context;
  const cluster = findResourceCluster(model, declaration.declaredBy);
  const isSetAlready = findCoreDnsAnnotationResources(model.configuration).some(
    (other) =>
      findResourceCluster(model, other) === cluster &&
      getCertainEntry(other.attribute('template_annotations'), COMPUTE_TYPE_ANNOTATION),
  );
  const annotations = readPodAnnotations(declaration);
  if (isSetAlready || !annotations) return 'none';
  if (annotations.kind !== 'map' || annotations.sensitive || annotations.assumed) return undefined;
  const value = getCertainEntry(annotations, COMPUTE_TYPE_ANNOTATION);
  if (!value) return annotations.open ? undefined : 'none';
  if (value.conditional || value.sensitive || lacksTemplateAnnotations(model.configuration)) return undefined;

  const text = value.kind === 'null' ? '' : textOf(value);
  const { span } = declaration.declaredBy;
  const isTypedHere = isSpanWithin(value.origin, span);
  const expression =
    isTypedHere || text === '' || annotations.entries.size > 1
      ? undefined
      : writtenPodAnnotations(declaration.declaredBy);
  if (expression) return { expression };
  // Only `fargate` replaces `ec2`: null does nothing there, and an empty string stays as it is.
  return text === undefined || value.assumed
    ? undefined
    : { data: { [COMPUTE_TYPE_ANNOTATION]: text.toLowerCase() || 'fargate' } };
}

const maySelectCoreDns = ({ selectors }: FargateProfile): boolean =>
  selectors.hidden !== undefined ||
  selectors.items.some(({ namespace }) => {
    const text = textOf(namespace);
    return text === undefined || text === COREDNS_NAMESPACE || /[*?]/.test(text);
  });

/** The block of a module that an instance comes from. Undefined when it lies outside the module. */
function findBlockAddressIn(module: ModuleInstance, instance: Instance | undefined): string | undefined {
  if (!instance) return undefined;
  return instance.module === module
    ? addressRelativeTo(module, instance.address)
    : findBlockAddressIn(module, instance.module.call);
}

const findCoreDnsProfiles = ({ context: { model }, declaration }: DeclarationUse<TerraformObject>): FargateProfile[] =>
  findResourceCluster(model, declaration.declaredBy).compute().fargateProfiles.filter(maySelectCoreDns);

function findUnusedLabel(module: ModuleInstance): string {
  let label = 'coredns_compute_type';
  for (let number = 2; module.findBlockHeader(`${TYPE}.${label}`); number++) label = `coredns_compute_type_${number}`;
  return label;
}

/** Undefined when one of them cannot be copied. */
function copyMetaArguments(resource: ResourceInstance): NewBlockMember[] | undefined {
  const names = ['count', 'for_each', 'provider'].filter((name) => resource.members.some((one) => one.name === name));
  const copies = names.flatMap((name) => {
    const expression = resource.attributeSourceText(name);
    return expression === undefined ? [] : [{ name, value: { expression } }];
  });
  return copies.length === names.length ? copies : undefined;
}

export function planAnnotations(
  resource: ResourceInstance,
  uses: readonly DeclarationUse<TerraformObject>[],
): AnnotationPlan | undefined {
  const annotations = commonValue(uses.map(findAnnotationsToCopy));
  if (annotations === 'none') return { blocks: [], effects: [] };
  const meta = copyMetaArguments(resource);
  if (!annotations || !meta) return undefined;

  const profiles = uses.flatMap((use) =>
    findCoreDnsProfiles(use).map((profile) => ({
      use,
      profile,
      block: findBlockAddressIn(use.declaration.declaredBy.module, terraformBlock(profile)),
    })),
  );
  const awaited = [
    ...new Set([...(resource.listedNames('depends_on') ?? []), ...profiles.flatMap(({ block }) => block ?? [])]),
  ];
  const isOrdered =
    profiles.length > 0 &&
    profiles.every(({ use, profile, block }) => block ?? use.context.model.waitsFor(use.declaration, profile));
  const label = findUnusedLabel(resource.module);
  const data = (name: string, value: string | boolean): NewBlockMember => ({ name, value: { data: value } });
  const body: NewBlockMember[] = [
    ...meta,
    data('api_version', 'apps/v1'),
    data('kind', 'Deployment'),
    data('force', true),
    { type: 'metadata', body: [data('name', 'coredns'), data('namespace', COREDNS_NAMESPACE)] },
    { name: 'template_annotations', value: annotations },
    ...(awaited.length > 0 ? [{ name: 'depends_on', value: { expression: `[${awaited.join(', ')}]` } }] : []),
  ];
  const effects = [
    `${code(`${TYPE}.${label}`)} sets the pods' compute type and nothing else, which restarts them.`,
    ...(isOrdered ? [] : [`For Fargate, a profile that selects ${code(COREDNS_NAMESPACE)} must exist first.`]),
  ];
  return { blocks: [{ type: 'resource', labels: [TYPE, label], body }], effects };
}

/** Names what the resource sets besides the compute type, if anything. */
export function describeDroppedSettings(deployment: TerraformObject): string | undefined {
  const dropped = listOtherSettings(deployment).map(code);
  return dropped.length > 0 ? `These settings are no longer applied: ${formatList(dropped, 'and', 12)}.` : undefined;
}
