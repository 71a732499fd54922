import { shapeOf } from '../eks/kubernetes/coredns-deployment.ts';
import { coreDnsObjects } from '../eks/kubernetes/coredns.ts';
import type { KubernetesObject } from '../eks/kubernetes/objects.ts';
import { addressFrom } from '../eks/kubernetes/state-blocks.ts';
import { withoutKeys } from '../eks/part.ts';
import type { Problem } from '../findings/finding.ts';
import type { Configuration } from '../terraform/types.ts';
import { code, listOf } from '../text/prose.ts';
import { removedBlock, removedExample } from './coredns/blocks.ts';
import { wasAmong } from './coredns/cluster.ts';
import { deletionsIn, firstMissing, type Deletion } from './coredns/deletions.ts';
import { deletionIntent, forgettingIntent, placeOf } from './coredns/forgetting.ts';
import { areAllInstances, objectUses, oncePerBlock, type Use } from './coredns/uses.ts';
import { excludes, shellWord, SINCE } from './coredns/versions.ts';
import type { Rule, RuleContext } from './rule.ts';

const CAUSES: Readonly<Record<Deletion['cause'], string>> = {
  deleted: 'is gone, so the apply destroys it and cluster DNS goes down. `prevent_destroy` does not stop that.',
  'switched-off': 'no longer has that instance, so the apply destroys it and cluster DNS goes down.',
  'default-off':
    'is now off by default. Where nothing switches it on, the apply destroys it and cluster DNS goes down.',
  'renamed-object': 'now has another name or namespace, so the apply replaces it and cluster DNS goes down.',
  'moved-across-types':
    'is moved to another resource type, which the provider refuses. Without the `moved` block, the apply destroys it.',
};

export const corednsUnsafeRemoval: Rule = {
  id: 'coredns-unsafe-removal',
  summary: 'A change makes Terraform destroy or strip the running CoreDNS',
  *check(context) {
    for (const deletion of deletionsIn(context)) yield* ofDeletion(context, deletion);
    for (const object of coreDnsObjects(context.model.configuration)) yield* ofLiftedGuard(context, object);
  },
};

function cureOf(configuration: Configuration, { former, address, cause }: Deletion): string {
  if (former.kind === 'add-on' && cause !== 'deleted') return 'Apply `preserve = true` first, in a change of its own.';
  if (cause === 'renamed-object') return 'Forget it first, and declare the other object under a new address.';
  const forget = excludes(configuration, SINCE.removed)
    ? `\`required_version\` excludes \`removed\` blocks: run ${code(`terraform state rm ${shellWord(former.address)}`)} first.`
    : `To leave it running, put a \`removed\` block in place of ${code(firstMissing(configuration, address).block)}.`;
  return cause === 'moved-across-types'
    ? 'Forget the old address with a `removed` block, and import the new one.'
    : `${forget} If it has a new address of the same type, a \`moved\` block does too.`;
}

function* ofDeletion(context: RuleContext, deletion: Deletion): Generator<Problem> {
  const { configuration } = context.model;
  const { former, cause } = deletion;
  const span = placeOf(configuration, deletion);
  if (!span) return;
  const intent = deletionIntent(context, deletion);
  const showsBlock = !intent && former.kind !== 'add-on' && !excludes(configuration, SINCE.removed);
  const { local } = firstMissing(configuration, former.address);
  yield {
    address: former.address,
    subject: former.kind,
    severity: former.conditional || cause === 'default-off' ? 'warning' : 'error',
    span,
    title: `This change deletes CoreDNS's ${former.kind}`,
    detail: `${code(cause === 'switched-off' ? withoutKeys(former.address) : former.address)} ${CAUSES[cause]} ${cureOf(configuration, deletion)}`,
    example: showsBlock ? { language: 'hcl', text: removedExample(local) } : undefined,
    intent,
  };
}

/** What it would strip, if the base kept Terraform from writing to it. */
function exposedBy({ context, part }: Use<KubernetesObject>): readonly string[] | undefined {
  if (part.kind !== 'Deployment' || part.form !== 'typed') return undefined;
  const shape = shapeOf(part);
  const before = shape.kind === 'partial' ? context.base?.model : undefined;
  if (shape.kind !== 'partial' || !before) return undefined;
  const guarded = coreDnsObjects(before.configuration).filter(
    (former) => former.kind === 'Deployment' && shapeOf(former).kind === 'read-only',
  );
  return wasAmong(context, guarded, part) ? shape.lacks : undefined;
}

const replacementOf = oncePerBlock((context: RuleContext, object: KubernetesObject) => {
  const uses = objectUses(context, object);
  const { span, module, address } = object.declaredBy;
  if (!areAllInstances(context, object.declaredBy, uses) || !uses.every(exposedBy)) return undefined;
  const blocks = [removedBlock(addressFrom(module, address))];
  return forgettingIntent(uses, [{ kind: 'replace-resource', block: span, folder: module.folder, blocks }]);
});

function* ofLiftedGuard(context: RuleContext, object: KubernetesObject): Generator<Problem> {
  const lacks = exposedBy({ context, part: object });
  if (!lacks) return;
  const forget = excludes(context.model.configuration, SINCE.removed)
    ? `run ${code(`terraform state rm ${shellWord(object.address)}`)} and delete the resource`
    : 'put a `removed` block in its place';
  yield {
    address: object.address,
    subject: 'ignore_changes',
    severity: 'error',
    span: object.at,
    title: "This change drops `ignore_changes = all` from CoreDNS's partial Deployment",
    detail:
      `It is in state, so the apply takes ${listOf(lacks)} away from the live one, and cluster DNS goes down. ` +
      `Keep \`ignore_changes = all\` or, to stop managing it, ${forget}.`,
    intent: replacementOf(context, object),
    covers: [object.at],
  };
}
