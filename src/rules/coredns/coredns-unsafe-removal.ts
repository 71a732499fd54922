import { findCoreDnsObjects } from '../../sources/terraform/kubernetes/coredns.ts';
import { stripInstanceKeys } from '../../model/declaration.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Configuration } from '../../terraform/types.ts';
import { code } from '../../text/prose.ts';
import { removedExample } from './blocks.ts';
import { stateRmCommand } from './commands.ts';
import { listCoreDnsDeletions, findFirstMissingBlock, type CoreDnsDeletion } from './deletions.ts';
import { proposeDeletionFix, locateDeletion } from './removed-block.ts';
import { checkDroppedIgnoreChanges } from './dropped-ignore-changes.ts';
import { requiresTerraformBelow, MIN_TERRAFORM_VERSION } from './versions.ts';
import type { TerraformRule, TerraformRuleContext } from '../terraform-rule.ts';

const CAUSES: Readonly<Record<CoreDnsDeletion['cause'], string>> = {
  deleted: 'is gone, so the apply destroys it and cluster DNS goes down. `prevent_destroy` does not stop that.',
  'switched-off': 'no longer has that instance, so the apply destroys it and cluster DNS goes down.',
  'default-off':
    'is now off by default. Where nothing switches it on, the apply destroys it and cluster DNS goes down.',
  'renamed-object': 'now has another name or namespace, so the apply replaces it and cluster DNS goes down.',
  'moved-across-types':
    'is moved to another resource type, which the provider refuses. Without the `moved` block, the apply destroys it.',
};

export const corednsUnsafeRemoval: TerraformRule = {
  id: 'coredns-unsafe-removal',
  summary: 'A change makes Terraform destroy or strip the running CoreDNS',
  *check(context) {
    for (const deletion of listCoreDnsDeletions(context)) yield* describeDeletion(context, deletion);
    for (const object of findCoreDnsObjects(context.model.configuration))
      yield* checkDroppedIgnoreChanges(context, object);
  },
};

function describeRemedy(configuration: Configuration, { former, address, cause }: CoreDnsDeletion): string {
  if (former.kind === 'add-on' && cause !== 'deleted') return 'Apply `preserve = true` first, in a change of its own.';
  if (cause === 'renamed-object') return 'Forget it first, and declare the other object under a new address.';
  const forget = requiresTerraformBelow(configuration, MIN_TERRAFORM_VERSION.removed)
    ? `\`required_version\` excludes \`removed\` blocks: run ${stateRmCommand(former.address)} first.`
    : `To leave it running, put a \`removed\` block in place of ${code(findFirstMissingBlock(configuration, address).block)}.`;
  return cause === 'moved-across-types'
    ? 'Forget the old address with a `removed` block, and import the new one.'
    : `${forget} If it has a new address of the same type, a \`moved\` block does too.`;
}

function* describeDeletion(context: TerraformRuleContext, deletion: CoreDnsDeletion): Generator<Problem> {
  const { configuration } = context.model;
  const { former, cause } = deletion;
  const span = locateDeletion(configuration, deletion);
  if (!span) return;
  const intent = proposeDeletionFix(context, deletion);
  const showsBlock =
    !intent && former.kind !== 'add-on' && !requiresTerraformBelow(configuration, MIN_TERRAFORM_VERSION.removed);
  const { local } = findFirstMissingBlock(configuration, former.address);
  const subject = code(cause === 'switched-off' ? stripInstanceKeys(former.address) : former.address);
  yield {
    address: former.address,
    subject: former.kind,
    certain: !former.conditional && cause !== 'default-off',
    span,
    title: `This change deletes CoreDNS's ${former.kind}`,
    detail: `${subject} ${CAUSES[cause]} ${describeRemedy(configuration, deletion)}`,
    example: showsBlock ? { language: 'hcl', text: removedExample(local) } : undefined,
    intent,
  };
}
