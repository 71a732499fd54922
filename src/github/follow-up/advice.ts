import type { Finding } from '../../findings/finding.ts';
import { formatCodeBlock, joinParagraphs } from '../../report/markdown.ts';
import { ADOPTING_RULES } from '../../api.ts';
import { code, formatList } from '../../text/prose.ts';
import type { FixProposal } from './proposal.ts';

/** The paragraphs under each heading. */
interface Advice {
  readonly plan: readonly string[];
  readonly before: readonly string[];
  readonly after: readonly string[];
  readonly undo: readonly string[];
}

const HEADINGS = [
  ['plan', 'What the plan should show'],
  ['before', 'Check first'],
  ['after', 'Confirm afterwards'],
  ['undo', 'How to undo it'],
] as const;

const MAX_ADDRESSES = 10;

const NEVER_DESTROY =
  '**Do not apply a plan that destroys or replaces a CoreDNS object**, or that takes a volume, a probe or a port from its Deployment.';

const CONFIRM_COREDNS = joinParagraphs([
  'The rollout should finish, the Deployment should still have its `config-volume`, and a second plan should be empty.',
  formatCodeBlock(
    [
      'kubectl -n kube-system rollout status deployment/coredns',
      "kubectl -n kube-system get deployment/coredns -o jsonpath='{.spec.template.spec.volumes[*].name}'",
    ].join('\n'),
    'sh',
  ),
]);

const SAVE_COREDNS = joinParagraphs([
  'In each cluster, save the live CoreDNS objects:',
  formatCodeBlock(
    'kubectl -n kube-system get deployment/coredns configmap/coredns service/kube-dns serviceaccount/coredns -o yaml > coredns.yaml',
    'sh',
  ),
]);

export const isAdoptionFinding = ({ rule }: Finding): boolean => ADOPTING_RULES.has(rule);

/** What the person who merges and applies the fixes needs to know. */
export function formatAdvice({ fixed }: FixProposal): string {
  const adopted = fixed.filter(isAdoptionFinding);
  const coreDns = fixed.filter((finding) => finding.rule.startsWith('coredns-') && !isAdoptionFinding(finding));
  const others = fixed.filter(({ rule }) => !rule.startsWith('coredns-'));
  const parts: Advice[] = [];
  if (adopted.length > 0) parts.push(adoptionAdvice(adopted));
  if (coreDns.length > 0) parts.push(coreDnsAdvice(coreDns));
  if (others.length > 0) parts.push(generalAdvice(others, others.length === fixed.length));
  return joinParagraphs(
    HEADINGS.flatMap(([key, heading]) => [`### ${heading}`, ...new Set(parts.flatMap((part) => part[key]))]),
  );
}

const instanceAddresses = (findings: readonly Finding[]): string[] => [
  ...new Set(findings.flatMap(({ instances }) => instances.map(({ address }) => address))),
];

const formatAddresses = (findings: readonly Finding[]): string => formatList(instanceAddresses(findings).map(code));

function adoptionAdvice(findings: readonly Finding[]): Advice {
  const addresses = instanceAddresses(findings);
  // A `removed` block takes no instance keys.
  const resources = new Set(addresses.map((address) => address.replace(/\[(\d+|"(?:[^"\\]|\\.)*")\]/g, '')));
  const blocks = [...resources]
    .slice(0, MAX_ADDRESSES)
    .map((resource) => `removed {\n  from = ${resource}\n\n  lifecycle {\n    destroy = false\n  }\n}`);
  const managed = addresses.some((address) => !/(^|\.)(kubernetes|kubectl)_\w+\./.test(address));
  return {
    plan: [
      `For ${formatAddresses(findings)}: an import, unless it is in the state already, and otherwise only the changes listed above.`,
      NEVER_DESTROY,
    ],
    before: [
      'An import fails the whole plan if the object does not exist, as in an environment whose cluster is yet to be created.',
      managed
        ? 'Check that the managed add-on exists, and save its settings: `aws eks describe-addon --addon-name coredns --cluster-name NAME`.'
        : '',
      SAVE_COREDNS,
    ],
    after: [CONFIRM_COREDNS],
    undo: [
      '**Do not use Revert once this is applied.** An imported object stays in the state, so the next apply would overwrite ' +
        'or delete CoreDNS, and `prevent_destroy` does not guard a block that is gone. Instead, replace the resource and ' +
        'its `import` block with this, in the root module (Terraform 1.7 or later). It forgets the object and leaves it running:',
      formatCodeBlock(blocks.join('\n\n'), 'hcl'),
      "Where `removed` is not available, or for an entry in a module's map of add-ons, run `terraform state rm` on the imported address before you delete it from the code.",
    ],
  };
}

/** Fixes that import nothing: they patch the pods' annotation, or keep CoreDNS from being deleted. */
function coreDnsAdvice(findings: readonly Finding[]): Advice {
  return {
    plan: [
      `For ${formatAddresses(findings)}: only the changes listed above. A resource that a \`removed\` block names is forgotten, not destroyed.`,
      NEVER_DESTROY,
    ],
    before: [SAVE_COREDNS],
    after: [CONFIRM_COREDNS],
    undo: [
      '**Do not use Revert**: it brings back code that can fail, or delete CoreDNS. To take the annotation off the pods, ' +
        'delete the `kubernetes_annotations` resource, which removes nothing else. Keep any `removed` block until every environment has applied it.',
    ],
  };
}

function generalAdvice(findings: readonly Finding[], revertible: boolean): Advice {
  return {
    plan: [
      `For ${formatAddresses(findings)}: at most an update in place, unless it is yet to be created. Resources that this adds are created. Nothing is destroyed.`,
    ],
    before: [
      'These changes can restart pods, and can switch on a setting that had no effect before. Check that each value is still the one you want.',
    ],
    after: ['Look for the effects listed above in the cluster, and check that a second plan is empty.'],
    undo: [
      revertible
        ? 'Revert these changes and apply again.'
        : 'Undo the changes that do not concern CoreDNS by hand, and apply again.',
    ],
  };
}
