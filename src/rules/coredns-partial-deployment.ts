import { coreDnsObjects } from '../eks/kubernetes/coredns.ts';
import { shapeOf } from '../eks/kubernetes/coredns-deployment.ts';
import type { KubernetesObject } from '../eks/kubernetes/objects.ts';
import type { Problem } from '../findings/finding.ts';
import type { Intent, Step } from '../findings/intent.ts';
import { code, listOf, sentences } from '../text/prose.ts';
import { droppedSettingsNote, planAnnotations } from './coredns/annotations.ts';
import { ANNOTATIONS_EXAMPLE, protect } from './coredns/blocks.ts';
import { importAdvice } from './coredns/import-advice.ts';
import { lacksImport } from './coredns/imports.ts';
import { adoptionOf, wantedImport } from './coredns/object-adoption.ts';
import { oncePerBlock } from './coredns/uses.ts';
import type { Rule, RuleContext } from './rule.ts';

const ANNOTATIONS = { language: 'hcl', text: ANNOTATIONS_EXAMPLE } as const;

const REPAIR = `If this resource was applied already, first restore CoreDNS with ${code('kubectl -n kube-system rollout undo deployment/coredns')}.`;

export const corednsPartialDeployment: Rule = {
  id: 'coredns-partial-deployment',
  summary: "A resource declares only part of CoreDNS's Deployment, and would strip the rest",
  adopts: true,
  *check(context) {
    for (const object of coreDnsObjects(context.model.configuration)) {
      const shape = object.kind === 'Deployment' && object.form !== 'manifest' ? shapeOf(object) : undefined;
      if (shape?.kind !== 'partial') continue;
      yield {
        address: object.address,
        subject: object.kind,
        severity: object.name.assumed || object.namespace?.assumed ? 'warning' : 'error',
        span: object.at,
        title: "This declares only part of CoreDNS's Deployment",
        ...(object.form === 'typed' ? ofResource(context, object, shape.lacks) : ofKubectl(shape.lacks)),
      };
    }
  },
};

type Explanation = Pick<Problem, 'detail' | 'caveats' | 'example' | 'intent'>;

const ofKubectl = (lacks: readonly string[]): Explanation => ({
  detail:
    `It lacks ${listOf(lacks)}. \`kubectl_manifest\` owns the whole object: an apply can drop what it leaves out, and ` +
    'destroying it deletes CoreDNS. Use `kubernetes_annotations`, which owns one field. If this resource is in state, ' +
    'put a `removed` block with `destroy = false` in its place.',
  example: ANNOTATIONS,
});

function ofResource(context: RuleContext, object: KubernetesObject, lacks: readonly string[]): Explanation {
  const isImported = !lacksImport(context.model.configuration, object);
  const intent = intentOf(context, object);
  const outcome = isImported
    ? `The apply takes ${listOf(lacks)} away from the live one, and cluster DNS goes down.`
    : `EKS has already created it, so the apply fails. Do not just add an import: the apply would then take away ${listOf(lacks)}, and cluster DNS would go down.`;
  const cure = 'Set `ignore_changes = all`, and set pod annotations with `kubernetes_annotations`.';
  const bringsImport = !isImported && !adoptionOf(context, object).imports.obstacle;
  const advice = intent && bringsImport ? importAdvice(wantedImport({ context, part: object }), undefined) : undefined;
  return {
    detail: sentences(outcome, cure),
    caveats: [REPAIR, ...(advice?.caveats ?? [])],
    example: intent ? advice?.example : ANNOTATIONS,
    intent,
  };
}

const intentOf = oncePerBlock((context: RuleContext, object: KubernetesObject): Intent | undefined => {
  const { uses, imports, isEditable } = adoptionOf(context, object);
  const resource = object.declaredBy;
  const annotations = planAnnotations(resource, uses);
  if (!isEditable || !annotations || uses.some(({ part }) => shapeOf(part).kind !== 'partial')) return undefined;

  const importing = imports.obstacle ? { steps: [], notes: [] } : imports;
  const effect = sentences(
    'Terraform tracks the Deployment and never writes to it.',
    ...annotations.effects,
    droppedSettingsNote(object),
    '`prevent_destroy` also stops a deliberate `destroy`.',
    ...importing.notes,
  );
  const added: Step[] =
    annotations.blocks.length > 0 ? [{ kind: 'insert-blocks', after: resource.span, blocks: annotations.blocks }] : [];
  return {
    title:
      importing.steps.length > 0 ? 'Import the CoreDNS Deployment read-only' : 'Make the CoreDNS Deployment read-only',
    effect,
    steps: [...protect(resource, 'all'), ...added, ...importing.steps],
    imports: true,
  };
});
