import { coreDnsObjects } from '../eks/kubernetes/coredns.ts';
import { withoutKeys } from '../eks/part.ts';
import type { Problem } from '../findings/finding.ts';
import type { Configuration } from '../terraform/types.ts';
import { code } from '../text/prose.ts';
import { removedExample } from './coredns/blocks.ts';
import { forgetCommand } from './coredns/commands.ts';
import { deletionsIn, firstMissing, type Deletion } from './coredns/deletions.ts';
import { deletionIntent, placeOf } from './coredns/forgetting.ts';
import { liftedGuard } from './coredns/lifted-guard.ts';
import { excludes, SINCE } from './coredns/versions.ts';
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
    for (const object of coreDnsObjects(context.model.configuration)) yield* liftedGuard(context, object);
  },
};

function cureOf(configuration: Configuration, { former, address, cause }: Deletion): string {
  if (former.kind === 'add-on' && cause !== 'deleted') return 'Apply `preserve = true` first, in a change of its own.';
  if (cause === 'renamed-object') return 'Forget it first, and declare the other object under a new address.';
  const forget = excludes(configuration, SINCE.removed)
    ? `\`required_version\` excludes \`removed\` blocks: run ${forgetCommand(former.address)} first.`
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
  const subject = code(cause === 'switched-off' ? withoutKeys(former.address) : former.address);
  yield {
    address: former.address,
    subject: former.kind,
    severity: former.conditional || cause === 'default-off' ? 'warning' : 'error',
    span,
    title: `This change deletes CoreDNS's ${former.kind}`,
    detail: `${subject} ${CAUSES[cause]} ${cureOf(configuration, deletion)}`,
    example: showsBlock ? { language: 'hcl', text: removedExample(local) } : undefined,
    intent,
  };
}
