// The policy that each add-on's project publishes, at each of its releases.
import semver from 'semver';
import { parse } from 'yaml';
import type { PublishedPolicyFacts, PublishedStatement } from '../../src/catalog/iam/format.ts';
import { compareText } from '../../src/util/group.ts';
import { Clone } from '../catalog/git.ts';
import { toRuns } from './runs.ts';

interface Statement {
  readonly Effect: string;
  readonly Action: string | string[];
  readonly Resource: string | string[];
  readonly Condition?: Record<string, Record<string, unknown>>;
}

export interface PolicySource {
  readonly repository: string;
  /** Where the file has been, the newest place first. */
  readonly paths: readonly [string, ...string[]];
  /** What a release's tag has before its version. Undefined when the policy is not published by version. */
  readonly tagPrefix?: string;
  readonly oldest?: string;
  readonly extract?: (text: string) => Statement[];
}

/** The first policy in a JSON file or a Markdown page. It is read as YAML, because some have a trailing comma. */
function extractFirstPolicy(text: string): Statement[] {
  const start = text.search(/\{\s*"(?:Version|Statement)"/);
  let depth = 0;
  for (let end = start; start >= 0 && end < text.length; end++) {
    if (text[end] === '{') depth++;
    if (text[end] === '}' && --depth === 0) return parse(text.slice(start, end + 1).replace(/\s+/g, ' ')).Statement;
  }
  return [];
}

/** Every managed policy in a CloudFormation template, whose documents are YAML or JSON text. */
function extractManagedPolicies(text: string): Statement[] {
  type Resource = { Type: string; Properties: { PolicyDocument: string | { Statement: Statement[] } } };
  const template = text.replace(/!(?:GetAtt|Ref) ([\w.]+)/g, '"$${$1}"');
  const resources: Record<string, Resource> = parse(template, { logLevel: 'error' }).Resources;
  return Object.values(resources)
    .filter(({ Type }) => Type === 'AWS::IAM::ManagedPolicy')
    .flatMap(({ Properties: { PolicyDocument: policy } }) =>
      typeof policy === 'string' ? extractFirstPolicy(policy) : policy.Statement,
    );
}

const KARPENTER_GUIDES = 'website/content/en/preview/getting-started';

export const POLICY_SOURCES: Readonly<Record<string, PolicySource>> = {
  'aws-ebs-csi-driver': {
    repository: 'kubernetes-sigs/aws-ebs-csi-driver',
    paths: ['docs/example-iam-policy.json'],
    tagPrefix: 'v',
    oldest: '0.9.0',
  },
  'aws-efs-csi-driver': {
    repository: 'kubernetes-sigs/aws-efs-csi-driver',
    paths: ['docs/iam-policy-example.json'],
    tagPrefix: 'v',
    oldest: '1.2.0',
  },
  'aws-load-balancer-controller': {
    repository: 'kubernetes-sigs/aws-load-balancer-controller',
    paths: ['docs/install/iam_policy.json'],
    tagPrefix: 'v',
    oldest: '2.0.0',
  },
  'cert-manager': { repository: 'cert-manager/website', paths: ['content/docs/configuration/acme/dns01/route53.md'] },
  'cluster-autoscaler': {
    repository: 'kubernetes/autoscaler',
    paths: ['cluster-autoscaler/cloudprovider/aws/README.md'],
    tagPrefix: 'cluster-autoscaler-',
    oldest: '1.21.0',
  },
  'external-dns': {
    repository: 'kubernetes-sigs/external-dns',
    paths: ['docs/tutorials/aws.md'],
    tagPrefix: 'v',
    oldest: '0.7.0',
  },
  'external-secrets': {
    repository: 'external-secrets/external-secrets',
    paths: ['docs/provider/aws-secrets-manager.md'],
    tagPrefix: 'v',
    oldest: '0.6.0',
    extract: (text) => extractFirstPolicy(text.replace(/arn:aws:secretsmanager:[^"]*/g, '$${SecretArn}')),
  },
  karpenter: {
    repository: 'aws/karpenter-provider-aws',
    paths: [
      `${KARPENTER_GUIDES}/getting-started-with-karpenter/cloudformation.yaml`,
      `${KARPENTER_GUIDES}/getting-started-with-eksctl/cloudformation.yaml`,
    ],
    tagPrefix: 'v',
    oldest: '0.16.0',
    extract: extractManagedPolicies,
  },
  velero: { repository: 'vmware-tanzu/velero-plugin-for-aws', paths: ['README.md'] },
  'vpc-cni': { repository: 'aws/amazon-vpc-cni-k8s', paths: ['docs/iam-policy.md'], tagPrefix: 'v', oldest: '1.11.0' },
};

const toList = (item: unknown): string[] => [item].flat().map(String);

const toPublished = ({ Action, Resource, Condition = {} }: Statement): PublishedStatement => ({
  actions: toList(Action).toSorted(compareText),
  resources: toList(Resource).map((arn) => arn.replace('${AWS::Partition}', 'aws')),
  conditions: Object.entries(Condition).flatMap(([test, keys]) =>
    Object.entries(keys).map(([key, values]) => ({ test, key, values: toList(values) })),
  ),
});

async function readPolicy(clone: Clone, revision: string, source: PolicySource): Promise<PublishedStatement[]> {
  for (const path of source.paths) {
    const text = (await clone.read(`${revision}:${path}`))?.toString();
    if (text === undefined) continue;
    return (source.extract ?? extractFirstPolicy)(text)
      .filter(({ Effect }) => Effect === 'Allow')
      .map(toPublished);
  }
  return [];
}

/** The versions that a clone has tags for, oldest first. */
export const listReleases = (clone: Clone, tagPrefix: string, oldest = '0.0.0'): string[] =>
  clone
    .lines('tag', '--list', `${tagPrefix}*`)
    .map((tag) => tag.slice(tagPrefix.length))
    .filter((version) => /^\d+\.\d+\.\d+$/.test(version) && semver.gte(version, oldest))
    .toSorted(semver.compare);

export async function derivePublishedPolicy(clones: string, source: PolicySource): Promise<PublishedPolicyFacts> {
  const { repository, paths, tagPrefix, oldest } = source;
  const clone = Clone.in(clones, repository);
  try {
    const versions: string[] = [];
    const policies = tagPrefix === undefined ? [await readPolicy(clone, 'HEAD', source)] : [];
    for (const version of tagPrefix === undefined ? [] : listReleases(clone, tagPrefix, oldest)) {
      const policy = await readPolicy(clone, `${tagPrefix}${version}`, source).catch(() => []);
      if (policy.length === 0) console.error(`${repository} ${version}: no policy can be read`);
      else {
        versions.push(version);
        policies.push(policy);
      }
    }
    if (!policies[0]?.length) throw new Error(`${repository} has no policy at ${paths[0]}.`);
    return { repository, path: paths[0], versions, statements: toRuns(policies) };
  } finally {
    clone.close();
  }
}
