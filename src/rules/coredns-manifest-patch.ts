import { coreDnsObjects, inventedBlockOf } from '../eks/kubernetes/coredns.ts';
import { shapeOf } from '../eks/kubernetes/coredns-deployment.ts';
import type { KubernetesObject } from '../eks/kubernetes/objects.ts';
import { addressFrom } from '../eks/state-blocks.ts';
import type { Intent } from '../findings/intent.ts';
import { sentences } from '../text/prose.ts';
import { droppedSettingsNote, planAnnotations } from './coredns/annotations.ts';
import { ANNOTATIONS_EXAMPLE, removedBlock } from './coredns/blocks.ts';
import { formerObjects, wasAmong } from './coredns/cluster.ts';
import { forgetCommand } from './coredns/commands.ts';
import { dropImports, lacksImport } from './coredns/imports.ts';
import { areAllInstances, objectUses, oncePerBlock, type Use } from './coredns/uses.ts';
import { excludes, SINCE, versionNote } from './coredns/versions.ts';
import type { Rule, RuleContext } from './rule.ts';

export const corednsManifestPatch: Rule = {
  id: 'coredns-manifest-patch',
  summary: "A `kubernetes_manifest` is used to patch CoreDNS's Deployment",
  *check(context) {
    for (const object of coreDnsObjects(context.model.configuration)) {
      if (object.kind !== 'Deployment' || object.form !== 'manifest') continue;
      const invented = inventedBlockOf(object);
      if (!invented && shapeOf(object).kind !== 'partial') continue;
      const intent = intentOf(context, object);
      yield {
        address: object.address,
        subject: object.kind,
        severity: object.name.assumed || object.namespace?.assumed ? 'warning' : 'error',
        span: object.at,
        title: "`kubernetes_manifest` cannot patch CoreDNS's Deployment",
        detail: sentences(outcomeOf(context, object), cureFor({ context, part: object })),
        related: invented && [{ message: 'The provider has no such block.', span: invented.nameSpan }],
        example: intent ? undefined : { language: 'hcl', text: ANNOTATIONS_EXAMPLE },
        intent,
      };
    }
  },
};

function outcomeOf({ model }: RuleContext, object: KubernetesObject): string {
  const owning = 'a `null` in it removes nothing, it takes fields over from EKS, and destroying it deletes CoreDNS.';
  if (inventedBlockOf(object)) {
    return '`server_side_apply` does not exist, so this does not validate. Without it, the apply fails because the Deployment exists.';
  }
  return lacksImport(model.configuration, object)
    ? `The apply fails because the Deployment exists. An import is no cure: ${owning}`
    : `Once imported it owns the whole object: ${owning}`;
}

function cureFor(use: Use<KubernetesObject>): string {
  const cure = 'Use `kubernetes_annotations`, which owns one field and needs no import.';
  if (!mayBeInState(use)) return cure;
  const forget = excludes(use.context.model.configuration, SINCE.removed)
    ? `run ${forgetCommand(use.part.address)} first`
    : 'forget it with a `removed` block';
  return `${cure} If this resource is in state, ${forget}.`;
}

/** Even one that a change adds may be: its branch can have been applied. */
function mayBeInState({ context, part }: Use<KubernetesObject>): boolean {
  const isValid = (object: KubernetesObject): boolean => !inventedBlockOf(object);
  return isValid(part) || wasAmong(context, formerObjects(context).filter(isValid), part);
}

const intentOf = oncePerBlock((context: RuleContext, object: KubernetesObject): Intent | undefined => {
  const uses = objectUses(context, object);
  const resource = object.declaredBy;
  const annotations = planAnnotations(resource, uses);
  if (!annotations?.blocks.length || !areAllInstances(context, resource, uses)) return undefined;
  if (uses.some(({ part }) => shapeOf(part).kind !== 'partial')) return undefined;

  const configurations = uses.map((use) => use.context.model.configuration);
  const forgets = uses.some(mayBeInState);
  if (forgets && configurations.some((configuration) => excludes(configuration, SINCE.removed))) return undefined;
  const removed = forgets ? [removedBlock(addressFrom(resource.module, resource.address))] : [];
  const effect = sentences(
    ...annotations.effects,
    droppedSettingsNote(object),
    ...(forgets
      ? ['Terraform forgets the manifest without deleting it.', ...versionNote(configurations, SINCE.removed)]
      : []),
  );
  const blocks = [...removed, ...annotations.blocks];
  return {
    title: 'Replace the manifest with `kubernetes_annotations`',
    effect,
    steps: [
      { kind: 'replace-resource', block: resource.span, folder: resource.module.folder, blocks },
      ...dropImports(uses),
    ],
    imports: true,
  };
});
