import { COMPUTE_TYPE, coreDnsAnnotations, writtenAt } from '../eks/kubernetes/coredns.ts';
import type { Problem } from '../findings/finding.ts';
import type { Step } from '../findings/intent.ts';
import type { Configuration, Member, ResourceInstance } from '../terraform/types.ts';
import { code } from '../text/prose.ts';
import { liesIn, type Span } from '../text/span.ts';
import { boolOf, textOf } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import { lacksTemplateAnnotations } from './coredns/versions.ts';
import type { Rule } from './rule.ts';

interface Fault extends Pick<Problem, 'severity' | 'span' | 'title' | 'detail'> {
  /** Undefined when it cannot be mended. */
  readonly steps?: readonly Step[];
}

export const corednsIneffectiveAnnotation: Rule = {
  id: 'coredns-ineffective-annotation',
  summary: "A `kubernetes_annotations` does not change the compute type of CoreDNS's pods",
  *check({ model: { configuration } }) {
    for (const resource of coreDnsAnnotations(configuration)) {
      // One finding: mending a part of it alone can turn a no-op into a failure.
      const faults = faultsOf(resource, configuration);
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
        subject: COMPUTE_TYPE,
        severity: first.severity,
        span: first.span,
        title: first.title,
        detail: faults.map(({ detail }) => detail).join(' '),
        intent: faults.every(({ steps }) => steps) ? intent : undefined,
      };
    }
  },
};

const memberOf = (resource: ResourceInstance, name: string): Member | undefined =>
  resource.members.find((member) => member.name === name);

const isEmpty = (value: Value): boolean => value.kind === 'null' || textOf(value) === '';

function faultsOf(resource: ResourceInstance, configuration: Configuration): Fault[] {
  const template = resource.attribute('template_annotations');
  const onPods = writtenAt(template, COMPUTE_TYPE);
  const mayBeOnPods =
    template && template.kind !== 'null' && (template.kind !== 'map' || template.open || template.assumed);
  const value = onPods ?? (mayBeOnPods ? undefined : writtenAt(resource.attribute('annotations'), COMPUTE_TYPE));
  if (!value || value.sensitive) return [];
  if (!onPods) return [misplaced(resource, value, configuration), ...unforced(resource, value)];
  // A null that is one branch of a condition, or a default, is a way to switch the annotation off.
  if (isEmpty(value) && (value.conditional || value.assumed)) return [];
  return [...(isEmpty(value) ? [empty(resource, value)] : []), ...unforced(resource, value)];
}

const toFargate = (old: Value): Step => ({ kind: 'replace-value', old, value: { data: 'fargate' } });

const empty = (resource: ResourceInstance, value: Value): Fault => ({
  severity: 'error',
  span: value.origin ?? resource.header,
  title: `This does not remove ${code(COMPUTE_TYPE)}`,
  detail:
    value.kind === 'null'
      ? 'The provider drops a `null`, so the pods keep `ec2`. Set it to `fargate`.'
      : 'The annotation stays, with an empty value. Set it to `fargate`.',
  steps: [toFargate(value)],
});

function misplaced(resource: ResourceInstance, value: Value, configuration: Configuration): Fault {
  const member = memberOf(resource, 'annotations');
  const tooOld = lacksTemplateAnnotations(configuration);
  return {
    severity: value.assumed ? 'warning' : 'error',
    span: member?.nameSpan ?? resource.header,
    title: 'This annotates the Deployment and not its pods',
    detail: `The pods keep their compute type. Use \`template_annotations\`${tooOld ? ', which needs version 2.18 of the provider' : ''}.`,
    steps: member && !tooOld ? movingSteps(resource, member, value) : undefined,
  };
}

function movingSteps(resource: ResourceInstance, member: Member, value: Value): Step[] | undefined {
  const annotations = resource.attribute('annotations');
  const template = resource.attribute('template_annotations');
  if (annotations?.kind !== 'map') return undefined;
  const isAlone = annotations.entries.size === 1 && !annotations.open;
  if (isAlone && !template) {
    const rename: Step = { kind: 'rename-member', member: member.span, name: 'template_annotations' };
    return [rename, ...(isEmpty(value) ? [toFargate(value)] : [])];
  }

  const isTypedHere = (origin: Span | undefined): origin is Span => liesIn(origin, member.span);
  const key = annotations.entries.get(COMPUTE_TYPE)?.key.origin;
  const data = isEmpty(value) ? 'fargate' : textOf(value);
  if (!isTypedHere(key) || !isTypedHere(value.origin) || data === undefined) return undefined;
  return [
    { kind: 'remove-member', member: isAlone ? member.span : { ...key, end: value.origin.end } },
    template?.kind === 'map' && template.origin
      ? { kind: 'set-attribute', block: template.origin, name: COMPUTE_TYPE, value: { data } }
      : {
          kind: 'set-attribute',
          block: resource.span,
          name: 'template_annotations',
          value: { data: { [COMPUTE_TYPE]: data } },
        },
  ];
}

function unforced(resource: ResourceInstance, value: Value): Fault[] {
  const force = resource.attribute('force');
  const isOff = !force || (!force.assumed && (force.kind === 'null' || boolOf(force) === false));
  // Two managers may own a field while they agree on it.
  if (!isOff || textOf(value) === 'ec2') return [];
  return [
    {
      severity: 'warning',
      span: memberOf(resource, 'force')?.span ?? resource.header,
      title: `Changing ${code(COMPUTE_TYPE)} needs \`force = true\``,
      detail: 'Where EKS has set the annotation, an apply without `force` fails with a field manager conflict.',
      steps: [{ kind: 'set-attribute', block: resource.span, name: 'force', value: { data: true } }],
    },
  ];
}
