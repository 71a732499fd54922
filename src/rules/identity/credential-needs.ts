// The installs that cannot do their job without AWS credentials.
import { findNewestChartKnowledge } from '../../analysis/installs/rendering.ts';
import { flatText } from '../../value/matching.ts';
import type { Install } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { toBoolean, textOf, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import type { Value } from '../../value/value.ts';

export interface CredentialNeed {
  /** Follows "so". */
  readonly consequence: string;
  /** A policy that is enough for it, among those that nodes commonly have. */
  readonly nodePolicy?: string;
  /** Undefined when it always needs them. */
  readonly when?: (values: Value, model: Model) => boolean;
}

/** Both charts default to `aws`. */
const isAws = (provider: Value | undefined): boolean => provider === undefined || textOf(provider) === 'aws';

function usesRoute53(values: Value): boolean {
  const provider = valueAt(values, ['provider']);
  return isAws(provider?.kind === 'map' ? valueAt(provider, ['name']) : provider);
}

const provisionsAccessPoints = (settings: Value | undefined): boolean =>
  settings !== undefined && [...walkValue(settings)].some(({ path }) => path.at(-1) === 'provisioningMode');

/** The nodes mount a static volume without the controller. */
function provisionsDynamically(values: Value, model: Model): boolean {
  const classes = model.objects(['StorageClass']).map((object) => object.field('parameters'));
  return [values, ...classes].some(provisionsAccessPoints);
}

/** The chart has had two outputs for CloudWatch, one of which is always on by default. */
function logsToCloudWatch(values: Value): boolean {
  const [current, former] = ['cloudWatchLogs', 'cloudWatch'].map((output) => valueAt(values, [output, 'enabled']));
  return toBoolean(current) === true || (!current && !former);
}

const CLOUDWATCH: CredentialNeed = {
  consequence: 'nothing will reach CloudWatch',
  nodePolicy: 'CloudWatchAgentServerPolicy',
};

/** From each project's installation guide, which asks for an IAM policy under these conditions. */
const CREDENTIAL_NEEDS = new Map<string | undefined, CredentialNeed>([
  ['amazon-cloudwatch-observability', CLOUDWATCH],
  ['aws-cloudwatch-metrics', CLOUDWATCH],
  ['aws-ebs-csi-driver', { consequence: 'no volume will be created or attached' }],
  ['aws-efs-csi-driver', { consequence: 'no volume will be provisioned', when: provisionsDynamically }],
  ['aws-for-fluent-bit', { ...CLOUDWATCH, when: logsToCloudWatch }],
  ['aws-load-balancer-controller', { consequence: 'no load balancer will be created' }],
  [
    'aws-node-termination-handler',
    {
      consequence: 'it cannot read its queue',
      when: (values) => toBoolean(valueAt(values, ['enableSqsTerminationDraining'])) === true,
    },
  ],
  [
    'cluster-autoscaler',
    { consequence: 'no node group will be scaled', when: (values) => isAws(valueAt(values, ['cloudProvider'])) },
  ],
  ['external-dns', { consequence: 'no DNS record will be written', when: usesRoute53 }],
  ['karpenter', { consequence: 'no node will be launched' }],
]);

export function findCredentialNeed({ name, values }: Install, model: Model): CredentialNeed | undefined {
  const need = CREDENTIAL_NEEDS.get(name);
  return need?.when?.(values.effective, model) === false ? undefined : need;
}

const CREDENTIALS =
  /role.?arn|iam\.amazonaws\.com|access.?(?:key|secret)|credential|envFrom|env.*secret|secretKeyRef|AWS_PROFILE|\.aws\b|:role\//i;

/**
 * Whether the values hold static keys or another way to a role. Keys that the chart ignores count only if
 * `ignoredKeysAreReported`, because that finding then says more.
 */
export function mentionsCredentials(install: Install, ignoredKeysAreReported: boolean): boolean {
  const { values } = install;
  const chart = !ignoredKeysAreReported && install.kind === 'helm' ? findNewestChartKnowledge(install) : undefined;
  const parts = [...walkValue(values.effective)].filter(({ path }) => !chart?.hasNoEffect(path, values.effective));
  const texts = parts.flatMap(({ path, value }) => [path.join('.'), flatText(value), value.reference?.address ?? '']);
  const setNames = values.sets
    .filter(({ name }) => !chart || textOf(name) === undefined)
    .map(({ name }) => flatText(name));
  const hidesSettings = parts.some(({ path, value }) => /env/i.test(String(path.at(-1))) && value.kind === 'unknown');
  return hidesSettings || [...texts, ...setNames].some((text) => CREDENTIALS.test(text) || /aws_iam_role\./.test(text));
}
