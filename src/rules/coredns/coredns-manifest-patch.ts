import { findCoreDnsObjects, findServerSideApplyBlock } from '../../sources/terraform/kubernetes/coredns.ts';
import { classifyDeploymentCoverage } from '../../sources/terraform/kubernetes/coredns-deployment.ts';
import { addressRelativeTo } from '../../sources/terraform/state-blocks.ts';
import type { Intent } from '../../findings/intent.ts';
import { joinSentences } from '../../text/prose.ts';
import { describeDroppedSettings, planAnnotations } from './annotations.ts';
import { ANNOTATIONS_EXAMPLE, removedBlock } from './blocks.ts';
import { listBaseCoreDnsObjects, existedInBase } from './cluster.ts';
import { stateRmCommand } from './commands.ts';
import { planImportRemoval, lacksImport } from './imports.ts';
import { areAllInstances, findObjectUses, oncePerBlock, type DeclarationUse } from './uses.ts';
import { requiresTerraformBelow, MIN_TERRAFORM_VERSION, describeRequiredVersion } from './versions.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { TerraformRule, TerraformRuleContext } from '../terraform-rule.ts';

export const corednsManifestPatch: TerraformRule = {
  id: 'coredns-manifest-patch',
  summary: "A `kubernetes_manifest` is used to patch CoreDNS's Deployment",
  *check(context) {
    for (const object of findCoreDnsObjects(context.model.configuration)) {
      if (object.kind !== 'Deployment' || object.form !== 'manifest') continue;
      const serverSideApply = findServerSideApplyBlock(object);
      if (!serverSideApply && classifyDeploymentCoverage(object).kind !== 'partial') continue;
      const intent = proposeAnnotationsResource(context, object);
      yield {
        address: object.address,
        subject: object.kind,
        certain: !object.name.assumed && !object.namespace?.assumed,
        span: object.at,
        title: "`kubernetes_manifest` cannot patch CoreDNS's Deployment",
        detail: joinSentences(describeOutcome(context, object), describeRemedy({ context, declaration: object })),
        related: serverSideApply && [{ message: 'The provider has no such block.', span: serverSideApply.nameSpan }],
        example: intent ? undefined : { language: 'hcl', text: ANNOTATIONS_EXAMPLE },
        intent,
      };
    }
  },
};

function describeOutcome({ model }: TerraformRuleContext, object: TerraformObject): string {
  const owning = 'a `null` in it removes nothing, it takes fields over from EKS, and destroying it deletes CoreDNS.';
  if (findServerSideApplyBlock(object)) {
    return '`server_side_apply` does not exist, so this does not validate. Without it, the apply fails because the Deployment exists.';
  }
  return lacksImport(model.configuration, object)
    ? `The apply fails because the Deployment exists. An import is no cure: ${owning}`
    : `Once imported it owns the whole object: ${owning}`;
}

function describeRemedy(use: DeclarationUse<TerraformObject>): string {
  const remedy = 'Use `kubernetes_annotations`, which owns one field and needs no import.';
  if (!mayBeInState(use)) return remedy;
  const forget = requiresTerraformBelow(use.context.model.configuration, MIN_TERRAFORM_VERSION.removed)
    ? `run ${stateRmCommand(use.declaration.address)} first`
    : 'forget it with a `removed` block';
  return `${remedy} If this resource is in state, ${forget}.`;
}

/** Even a resource that the change adds may be in the state, because its branch may have been applied. */
function mayBeInState({ context, declaration }: DeclarationUse<TerraformObject>): boolean {
  const isValid = (object: TerraformObject): boolean => !findServerSideApplyBlock(object);
  return isValid(declaration) || existedInBase(context, listBaseCoreDnsObjects(context).filter(isValid), declaration);
}

const proposeAnnotationsResource = oncePerBlock(
  (context: TerraformRuleContext, object: TerraformObject): Intent | undefined => {
    const uses = findObjectUses(context, object);
    const resource = object.declaredBy;
    const annotations = planAnnotations(resource, uses);
    if (!annotations?.blocks.length || !areAllInstances(context, resource, uses)) return undefined;
    if (uses.some(({ declaration }) => classifyDeploymentCoverage(declaration).kind !== 'partial')) return undefined;

    const configurations = uses.map((use) => use.context.model.configuration);
    const forgets = uses.some(mayBeInState);
    if (
      forgets &&
      configurations.some((configuration) => requiresTerraformBelow(configuration, MIN_TERRAFORM_VERSION.removed))
    )
      return undefined;
    const removed = forgets ? [removedBlock(addressRelativeTo(resource.module, resource.address))] : [];
    const effect = joinSentences(
      ...annotations.effects,
      describeDroppedSettings(object),
      ...(forgets
        ? [
            'Terraform forgets the manifest without deleting it.',
            ...describeRequiredVersion(configurations, MIN_TERRAFORM_VERSION.removed),
          ]
        : []),
    );
    const blocks = [...removed, ...annotations.blocks];
    return {
      title: 'Replace the manifest with `kubernetes_annotations`',
      effect,
      steps: [
        { kind: 'replace-resource', block: resource.span, folder: resource.module.folder, blocks },
        ...planImportRemoval(uses),
      ],
      imports: true,
    };
  },
);
