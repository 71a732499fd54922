// A change that drops the `ignore_changes` which kept an imported object whole, as reverting an import's fix does.
import { classifyDeploymentCoverage } from '../../sources/terraform/kubernetes/coredns-deployment.ts';
import { listFieldsToIgnore, isRequiredForDns } from '../../sources/terraform/kubernetes/coredns-fields.ts';
import { readIgnoreChanges } from '../../sources/terraform/lifecycle.ts';
import { addressRelativeTo } from '../../sources/terraform/state-blocks.ts';
import type { Problem } from '../../findings/finding.ts';
import { code, formatList } from '../../text/prose.ts';
import { removedBlock } from './blocks.ts';
import { listBaseCoreDnsObjects, existedInBase } from './cluster.ts';
import { stateRmCommand } from './commands.ts';
import { removedBlockFix } from './removed-block.ts';
import { areAllInstances, findObjectUses, oncePerBlock, type DeclarationUse } from './uses.ts';
import { requiresTerraformBelow, MIN_TERRAFORM_VERSION } from './versions.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { TerraformRuleContext } from '../terraform-rule.ts';

interface UnprotectedFields {
  readonly lost: readonly string[];
  readonly stopsDns: boolean;
}

/** Finds the fields that the base's `ignore_changes` protected and that the next apply would remove. */
function findUnprotectedFields({
  context,
  declaration,
}: DeclarationUse<TerraformObject>): UnprotectedFields | undefined {
  const former = listBaseCoreDnsObjects(context).find(
    (one) => one.kind === declaration.kind && existedInBase(context, [one], declaration),
  );
  if (declaration.form !== 'typed' || !former) return undefined;
  if (declaration.kind === 'Deployment') {
    const coverage = classifyDeploymentCoverage(declaration);
    const isExposed = coverage.kind === 'partial' && classifyDeploymentCoverage(former).kind === 'read-only';
    return isExposed ? { lost: coverage.lacks, stopsDns: true } : undefined;
  }
  // The token's switch only has its default written out.
  const lost = (listFieldsToIgnore(declaration) ?? [])
    .filter(readIgnoreChanges(former.declaredBy).covers)
    .filter((path) => path !== 'automount_service_account_token');
  return lost.length > 0
    ? { lost: lost.map(code), stopsDns: lost.some((path) => isRequiredForDns(declaration, path)) }
    : undefined;
}

const proposeRemovedBlock = oncePerBlock((context: TerraformRuleContext, object: TerraformObject) => {
  const uses = findObjectUses(context, object);
  const { span, module, address } = object.declaredBy;
  const stopsDns = uses.every((use) => findUnprotectedFields(use)?.stopsDns);
  if (!stopsDns || !areAllInstances(context, object.declaredBy, uses)) return undefined;
  const blocks = [removedBlock(addressRelativeTo(module, address))];
  return removedBlockFix(uses, [{ kind: 'replace-resource', block: span, folder: module.folder, blocks }]);
});

export function* checkDroppedIgnoreChanges(context: TerraformRuleContext, object: TerraformObject): Generator<Problem> {
  const unprotected = findUnprotectedFields({ context, declaration: object });
  if (!unprotected) return;
  const { lost, stopsDns } = unprotected;
  const forget = requiresTerraformBelow(context.model.configuration, MIN_TERRAFORM_VERSION.removed)
    ? `run ${stateRmCommand(object.address)} and delete the resource`
    : 'put a `removed` block in its place';
  yield {
    address: object.address,
    subject: 'ignore_changes',
    certain: stopsDns,
    span: object.at,
    title: `This change drops the \`ignore_changes\` that keeps CoreDNS's ${object.kind} whole`,
    detail:
      `The apply takes ${formatList(lost)} away from the live one${stopsDns ? ', and cluster DNS goes down' : ''}. ` +
      `Keep \`ignore_changes\` as it was or, to stop managing the ${object.kind}, ${forget}.`,
    intent: proposeRemovedBlock(context, object),
    covers: [object.at],
  };
}
