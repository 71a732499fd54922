import type { Finding } from '../../findings/finding.ts';
import { paragraphs } from '../../report/comment.ts';
import { fenced } from '../../report/markdown.ts';
import { code, listOf } from '../../text/prose.ts';
import { isImport, type Proposal } from './proposal.ts';

interface Advice {
  readonly plan: string;
  readonly before: string;
  readonly after: string;
  readonly undo: string;
}

const HEADINGS = [
  ['plan', 'What the plan should show'],
  ['before', 'Check first'],
  ['after', 'Confirm afterwards'],
  ['undo', 'How to undo it'],
] as const;

const MOST_ADDRESSES = 10;

const touchesCoreDns = (finding: Finding): boolean => isImport(finding) || finding.rule.startsWith('coredns-');

/** What the person who merges and applies the fixes needs to know. */
export function advice({ fixed }: Proposal): string {
  const coreDns = fixed.filter(touchesCoreDns);
  const others = fixed.filter((finding) => !touchesCoreDns(finding));
  const parts: Advice[] = [];
  if (coreDns.length > 0) parts.push(forCoreDns(coreDns));
  if (others.length > 0) parts.push(forOthers(others, coreDns.length === 0));
  return paragraphs(HEADINGS.flatMap(([key, heading]) => [`### ${heading}`, ...parts.map((part) => part[key])]));
}

const addressesOf = (findings: readonly Finding[]): string[] => [
  ...new Set(findings.flatMap(({ instances }) => instances.map(({ address }) => address))),
];

function forCoreDns(findings: readonly Finding[]): Advice {
  const addresses = addressesOf(findings);
  // A `removed` block takes no instance keys.
  const resources = new Set(addresses.map((address) => address.replace(/\[(\d+|"(?:[^"\\]|\\.)*")\]/g, '')));
  const blocks = [...resources]
    .slice(0, MOST_ADDRESSES)
    .map((resource) => `removed {\n  from = ${resource}\n\n  lifecycle {\n    destroy = false\n  }\n}`);
  return {
    plan:
      `For ${listOf(addresses.map(code))}: an import where this adds an \`import\` block and the object is not in the state yet, ` +
      'and otherwise only the changes listed above. **Do not apply a plan that destroys or replaces a CoreDNS object**, ' +
      'or that takes a volume, a probe or a port from its Deployment.',
    before: paragraphs([
      'An import fails the whole plan if the object does not exist, as in an environment whose cluster is yet to be created. ' +
        'In each cluster, save what is live:',
      fenced(
        'kubectl -n kube-system get deployment/coredns configmap/coredns service/kube-dns serviceaccount/coredns -o yaml > coredns.yaml',
        'sh',
      ),
      'For the managed add-on, save its settings too: `aws eks describe-addon --addon-name coredns --cluster-name NAME`.',
    ]),
    after: paragraphs([
      'The rollout should finish, the Deployment should still have its `config-volume`, and a second plan should be empty.',
      fenced(
        [
          'kubectl -n kube-system rollout status deployment/coredns',
          "kubectl -n kube-system get deployment/coredns -o jsonpath='{.spec.template.spec.volumes[*].name}'",
        ].join('\n'),
        'sh',
      ),
    ]),
    undo: paragraphs([
      '**Do not use Revert once this is applied.** An imported object stays in the state, so the next apply would overwrite ' +
        'or delete CoreDNS, and `prevent_destroy` does not guard a block that is gone. Instead, replace the resource and ' +
        'its `import` block with this, in the root module (Terraform 1.7 or later). It forgets the object and leaves it running:',
      fenced(blocks.join('\n\n'), 'hcl'),
      'Where `removed` is not available, run `terraform state rm` on the address before you delete the block.',
    ]),
  };
}

function forOthers(findings: readonly Finding[], revertible: boolean): Advice {
  return {
    plan: `For ${listOf(addressesOf(findings).map(code))}: an update in place, or a create if it is new. Any resource that this adds is created, and nothing is destroyed.`,
    before:
      'A setting that had no effect until now takes effect with this apply, and can restart pods. Check that each value is still the one you want.',
    after: 'Look for the effects listed above in the cluster, and check that a second plan is empty.',
    undo: revertible
      ? 'Revert this pull request and apply again.'
      : 'Undo the changes that do not concern CoreDNS by hand, and apply again.',
  };
}
