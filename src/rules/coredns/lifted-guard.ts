// A change that drops the `ignore_changes` which kept an imported object whole, as reverting an import's fix does.
import { shapeOf } from '../../eks/kubernetes/coredns-deployment.ts';
import { fieldsToKeep, isVital } from '../../eks/kubernetes/coredns-fields.ts';
import type { KubernetesObject } from '../../eks/kubernetes/objects.ts';
import { ignoredChanges } from '../../eks/lifecycle.ts';
import { addressFrom } from '../../eks/state-blocks.ts';
import type { Problem } from '../../findings/finding.ts';
import { code, listOf } from '../../text/prose.ts';
import type { RuleContext } from '../rule.ts';
import { removedBlock } from './blocks.ts';
import { formerObjects, wasAmong } from './cluster.ts';
import { forgetCommand } from './commands.ts';
import { forgettingIntent } from './forgetting.ts';
import { areAllInstances, objectUses, oncePerBlock, type Use } from './uses.ts';
import { excludes, SINCE } from './versions.ts';

interface Exposure {
  readonly lost: readonly string[];
  readonly stopsDns: boolean;
}

/** What the apply would take away that the base kept. */
function exposureOf({ context, part }: Use<KubernetesObject>): Exposure | undefined {
  const former = formerObjects(context).find((one) => one.kind === part.kind && wasAmong(context, [one], part));
  if (part.form !== 'typed' || !former) return undefined;
  if (part.kind === 'Deployment') {
    const shape = shapeOf(part);
    const isExposed = shape.kind === 'partial' && shapeOf(former).kind === 'read-only';
    return isExposed ? { lost: shape.lacks, stopsDns: true } : undefined;
  }
  // The token's switch only has its default written out.
  const lost = (fieldsToKeep(part) ?? [])
    .filter(ignoredChanges(former.declaredBy).covers)
    .filter((path) => path !== 'automount_service_account_token');
  return lost.length > 0 ? { lost: lost.map(code), stopsDns: lost.some((path) => isVital(part, path)) } : undefined;
}

const replacementOf = oncePerBlock((context: RuleContext, object: KubernetesObject) => {
  const uses = objectUses(context, object);
  const { span, module, address } = object.declaredBy;
  const stopsDns = uses.every((use) => exposureOf(use)?.stopsDns);
  if (!stopsDns || !areAllInstances(context, object.declaredBy, uses)) return undefined;
  const blocks = [removedBlock(addressFrom(module, address))];
  return forgettingIntent(uses, [{ kind: 'replace-resource', block: span, folder: module.folder, blocks }]);
});

export function* liftedGuard(context: RuleContext, object: KubernetesObject): Generator<Problem> {
  const exposure = exposureOf({ context, part: object });
  if (!exposure) return;
  const { lost, stopsDns } = exposure;
  const forget = excludes(context.model.configuration, SINCE.removed)
    ? `run ${forgetCommand(object.address)} and delete the resource`
    : 'put a `removed` block in its place';
  yield {
    address: object.address,
    subject: 'ignore_changes',
    severity: stopsDns ? 'error' : 'warning',
    span: object.at,
    title: `This change drops the \`ignore_changes\` that keeps CoreDNS's ${object.kind} whole`,
    detail:
      `The apply takes ${listOf(lost)} away from the live one${stopsDns ? ', and cluster DNS goes down' : ''}. ` +
      `Keep \`ignore_changes\` as it was or, to stop managing the ${object.kind}, ${forget}.`,
    intent: replacementOf(context, object),
    covers: [object.at],
  };
}
