import {
  COMPUTE_TYPE_ANNOTATION,
  findCoreDnsAnnotationResources,
  getCertainEntry,
} from '../../sources/terraform/kubernetes/coredns.ts';
import type { Problem } from '../../findings/finding.ts';
import type { FixStep } from '../../findings/intent.ts';
import type { Configuration, BlockMember, ResourceInstance } from '../../terraform/types.ts';
import { code } from '../../text/prose.ts';
import { isSpanWithin, type Span } from '../../text/span.ts';
import { toBoolean, textOf } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { lacksTemplateAnnotations } from './versions.ts';
import type { TerraformRule } from '../terraform-rule.ts';

interface AnnotationFault extends Pick<Problem, 'certain' | 'span' | 'title' | 'detail'> {
  /** Undefined when it cannot be mended. */
  readonly steps?: readonly FixStep[];
}

export const corednsIneffectiveAnnotation: TerraformRule = {
  id: 'coredns-ineffective-annotation',
  summary: "A `kubernetes_annotations` does not change the compute type of CoreDNS's pods",
  *check({ model: { configuration } }) {
    for (const resource of findCoreDnsAnnotationResources(configuration)) {
      // One finding: mending a part of it alone can turn a no-op into a failure.
      const faults = findAnnotationFaults(resource, configuration);
      const [first] = faults;
      if (!first) continue;
      const intent = {
        title: "Set the compute type of CoreDNS's pods",
        effect:
          "CoreDNS's pods restart with the annotation. For Fargate, a profile that selects them must exist first.",
        steps: faults.flatMap(({ steps }) => steps ?? []),
      };
      yield {
        address: resource.address,
        subject: COMPUTE_TYPE_ANNOTATION,
        certain: first.certain,
        span: first.span,
        title: first.title,
        detail: faults.map(({ detail }) => detail).join(' '),
        intent: faults.every(({ steps }) => steps) ? intent : undefined,
      };
    }
  },
};

const findMember = (resource: ResourceInstance, name: string): BlockMember | undefined =>
  resource.members.find((member) => member.name === name);

const isEmpty = (value: Value): boolean => value.kind === 'null' || textOf(value) === '';

function findAnnotationFaults(resource: ResourceInstance, configuration: Configuration): AnnotationFault[] {
  const template = resource.attribute('template_annotations');
  const onPods = getCertainEntry(template, COMPUTE_TYPE_ANNOTATION);
  const mayBeOnPods =
    template && template.kind !== 'null' && (template.kind !== 'map' || template.open || template.assumed);
  const value =
    onPods ?? (mayBeOnPods ? undefined : getCertainEntry(resource.attribute('annotations'), COMPUTE_TYPE_ANNOTATION));
  if (!value || value.sensitive) return [];
  if (!onPods)
    return [describeMisplacedAnnotation(resource, value, configuration), ...checkForceIsSet(resource, value)];
  // A null that is one branch of a condition, or a default, is a way to switch the annotation off.
  if (isEmpty(value) && (value.conditional || value.assumed)) return [];
  return [...(isEmpty(value) ? [describeEmptyAnnotation(resource, value)] : []), ...checkForceIsSet(resource, value)];
}

const setToFargateStep = (old: Value): FixStep => ({ kind: 'replace-value', old, value: { data: 'fargate' } });

const describeEmptyAnnotation = (resource: ResourceInstance, value: Value): AnnotationFault => ({
  certain: true,
  span: value.origin ?? resource.header,
  title: `This does not remove ${code(COMPUTE_TYPE_ANNOTATION)}`,
  detail:
    value.kind === 'null'
      ? 'The provider drops a `null`, so the pods keep `ec2`. Set it to `fargate`.'
      : 'The annotation stays, with an empty value. Set it to `fargate`.',
  steps: [setToFargateStep(value)],
});

function describeMisplacedAnnotation(
  resource: ResourceInstance,
  value: Value,
  configuration: Configuration,
): AnnotationFault {
  const member = findMember(resource, 'annotations');
  const tooOld = lacksTemplateAnnotations(configuration);
  return {
    certain: !value.assumed,
    span: member?.nameSpan ?? resource.header,
    title: 'This annotates the Deployment and not its pods',
    detail: `The pods keep their compute type. Use \`template_annotations\`${tooOld ? ', which needs version 2.18 of the provider' : ''}.`,
    steps: member && !tooOld ? planAnnotationMove(resource, member, value) : undefined,
  };
}

function planAnnotationMove(resource: ResourceInstance, member: BlockMember, value: Value): FixStep[] | undefined {
  const annotations = resource.attribute('annotations');
  const template = resource.attribute('template_annotations');
  if (annotations?.kind !== 'map') return undefined;
  const isAlone = annotations.entries.size === 1 && !annotations.open;
  if (isAlone && !template) {
    const rename: FixStep = { kind: 'rename-member', member: member.span, name: 'template_annotations' };
    return [rename, ...(isEmpty(value) ? [setToFargateStep(value)] : [])];
  }

  const isTypedHere = (origin: Span | undefined): origin is Span => isSpanWithin(origin, member.span);
  const key = annotations.entries.get(COMPUTE_TYPE_ANNOTATION)?.key.origin;
  const data = isEmpty(value) ? 'fargate' : textOf(value);
  if (!isTypedHere(key) || !isTypedHere(value.origin) || data === undefined) return undefined;
  return [
    { kind: 'remove-member', member: isAlone ? member.span : { ...key, end: value.origin.end } },
    template?.kind === 'map' && template.origin
      ? { kind: 'set-attribute', block: template.origin, name: COMPUTE_TYPE_ANNOTATION, value: { data } }
      : {
          kind: 'set-attribute',
          block: resource.span,
          name: 'template_annotations',
          value: { data: { [COMPUTE_TYPE_ANNOTATION]: data } },
        },
  ];
}

function checkForceIsSet(resource: ResourceInstance, value: Value): AnnotationFault[] {
  const force = resource.attribute('force');
  const isOff = !force || (!force.assumed && (force.kind === 'null' || toBoolean(force) === false));
  // Two managers may own a field while they agree on it.
  if (!isOff || textOf(value) === 'ec2') return [];
  return [
    {
      certain: false,
      span: findMember(resource, 'force')?.span ?? resource.header,
      title: `Changing ${code(COMPUTE_TYPE_ANNOTATION)} needs \`force = true\``,
      detail: 'Where EKS has set the annotation, an apply without `force` fails with a field manager conflict.',
      steps: [{ kind: 'set-attribute', block: resource.span, name: 'force', value: { data: true } }],
    },
  ];
}
