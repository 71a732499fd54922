import { findCoreDnsObjects } from '../../sources/terraform/kubernetes/coredns.ts';
import { classifyDeploymentCoverage } from '../../sources/terraform/kubernetes/coredns-deployment.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { describeDroppedSettings, planAnnotations } from './annotations.ts';
import { ANNOTATIONS_EXAMPLE, planLifecycleProtection } from './blocks.ts';
import { buildImportAdvice } from './import-advice.ts';
import { lacksImport } from './imports.ts';
import { planObjectAdoption, toObjectImportRequest } from './object-adoption.ts';
import { oncePerBlock } from './uses.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { TerraformRule, TerraformRuleContext } from '../terraform-rule.ts';

const ANNOTATIONS = { language: 'hcl', text: ANNOTATIONS_EXAMPLE } as const;

const REPAIR = `If this resource was applied already, first restore CoreDNS with ${code('kubectl -n kube-system rollout undo deployment/coredns')}.`;

export const corednsPartialDeployment: TerraformRule = {
  id: 'coredns-partial-deployment',
  summary: "A resource declares only part of CoreDNS's Deployment, and would strip the rest",
  adopts: true,
  *check(context) {
    for (const object of findCoreDnsObjects(context.model.configuration)) {
      const coverage =
        object.kind === 'Deployment' && object.form !== 'manifest' ? classifyDeploymentCoverage(object) : undefined;
      if (coverage?.kind !== 'partial') continue;
      yield {
        address: object.address,
        subject: object.kind,
        certain: !object.name.assumed && !object.namespace?.assumed,
        span: object.at,
        title: "This declares only part of CoreDNS's Deployment",
        ...(object.form === 'typed'
          ? explainPartialResource(context, object, coverage.lacks)
          : explainPartialKubectlManifest(coverage.lacks)),
      };
    }
  },
};

type Explanation = Pick<Problem, 'detail' | 'caveats' | 'example' | 'intent'>;

const explainPartialKubectlManifest = (lacks: readonly string[]): Explanation => ({
  detail:
    `It lacks ${formatList(lacks)}. \`kubectl_manifest\` owns the whole object: an apply can drop what it leaves out, and ` +
    'destroying it deletes CoreDNS. Use `kubernetes_annotations`, which owns one field. If this resource is in state, ' +
    'put a `removed` block with `destroy = false` in its place.',
  example: ANNOTATIONS,
});

function explainPartialResource(
  context: TerraformRuleContext,
  object: TerraformObject,
  lacks: readonly string[],
): Explanation {
  const isImported = !lacksImport(context.model.configuration, object);
  const intent = proposeReadOnlyDeployment(context, object);
  const outcome = isImported
    ? `The apply takes ${formatList(lacks)} away from the live one, and cluster DNS goes down.`
    : `EKS has already created it, so the apply fails. Do not just add an import: the apply would then take away ${formatList(lacks)}, and cluster DNS would go down.`;
  const remedy = 'Set `ignore_changes = all`, and set pod annotations with `kubernetes_annotations`.';
  const bringsImport = !isImported && !planObjectAdoption(context, object).imports.obstacle;
  const advice =
    intent && bringsImport
      ? buildImportAdvice(toObjectImportRequest({ context, declaration: object }), undefined)
      : undefined;
  return {
    detail: joinSentences(outcome, remedy),
    caveats: [REPAIR, ...(advice?.caveats ?? [])],
    example: intent ? advice?.example : ANNOTATIONS,
    intent,
  };
}

const proposeReadOnlyDeployment = oncePerBlock(
  (context: TerraformRuleContext, object: TerraformObject): Intent | undefined => {
    const { uses, imports, isEditable } = planObjectAdoption(context, object);
    const resource = object.declaredBy;
    const annotations = planAnnotations(resource, uses);
    if (
      !isEditable ||
      !annotations ||
      uses.some(({ declaration }) => classifyDeploymentCoverage(declaration).kind !== 'partial')
    )
      return undefined;

    const importing = imports.obstacle ? { steps: [], notes: [] } : imports;
    const effect = joinSentences(
      'Terraform tracks the Deployment and never writes to it.',
      ...annotations.effects,
      describeDroppedSettings(object),
      '`prevent_destroy` also stops a deliberate `destroy`.',
      ...importing.notes,
    );
    const added: FixStep[] =
      annotations.blocks.length > 0
        ? [{ kind: 'insert-blocks', after: resource.span, blocks: annotations.blocks }]
        : [];
    return {
      title:
        importing.steps.length > 0
          ? 'Import the CoreDNS Deployment read-only'
          : 'Make the CoreDNS Deployment read-only',
      effect,
      steps: [...planLifecycleProtection(resource, 'all'), ...added, ...importing.steps],
      imports: true,
    };
  },
);
