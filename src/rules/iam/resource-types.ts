// Statements whose resources are well formed, and still not those that their actions are authorised against.
import { filterAllowing, type PermissionStatement } from '../../model/permissions.ts';
import { code } from '../../text/prose.ts';
import { formatPath, string, textOf } from '../../value/access.ts';
import { flatText, mayMatch } from '../../value/matching.ts';
import { HOLE, joinPieces, toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { readableName } from '../common/wording.ts';
import { OPEN_PART, splitArn } from './arns.ts';
import type { StatementFault } from './statement-faults.ts';

const BUCKET_ARN = /\baws_s3_bucket\.[^.]+\.arn$|\.s3_bucket_arn$/;
const BUCKET_NAME = /\baws_s3_bucket\.[^.]+\.(?:id|bucket)$|\.s3_bucket_id$/;

/** The resource's text, with a made-up name for each bucket that it refers to. */
const fillInBuckets = (resource: Value): string =>
  toPieces(resource)
    .map((piece) => {
      if ('text' in piece) return piece.text;
      const { reference } = piece.hole;
      const source = reference ? `${reference.address}.${formatPath(reference.path)}` : '';
      if (BUCKET_ARN.test(source)) return 'arn:aws:s3:::bucket';
      return BUCKET_NAME.test(source) ? 'bucket' : HOLE;
    })
    .join('');

/** Undefined unless the resource is certainly of that one type. */
function classifyResource(value: Value): string | undefined {
  const { service, resource = '' } = splitArn(fillInBuckets(value)) ?? {};
  if (service === 's3') {
    // An access point stands for the bucket or for its objects.
    if (resource.startsWith('accesspoint')) return undefined;
    if (resource.includes('/')) return 's3 object';
    // A caller may add a path to a default.
    return OPEN_PART.test(resource) || value.assumed ? undefined : 's3 bucket';
  }
  const type = /^[a-z]+(?=\/)/.exec(resource)?.[0];
  return type && `${service} ${type}`;
}

/** Source: the Service Authorization Reference. These are the mix-ups that an add-on's policy invites. */
const RESOURCE_TYPES = [
  {
    action: /^s3:(?:Get|Put|Delete)Object$/i,
    type: 's3 object',
    advice: "It is authorised against objects, so add the bucket's ARN followed by `/*`.",
  },
  {
    action: /^s3:ListBucket$/i,
    type: 's3 bucket',
    advice: "It is authorised against the bucket, so add the bucket's ARN without a slash.",
  },
  {
    action: /^route53:GetChange$/i,
    type: 'route53 change',
    advice: 'It is authorised against `arn:aws:route53:::change/*`, so allow it on that.',
  },
  { action: /^ecr:GetAuthorizationToken$/i, type: '*', advice: 'It takes no resource, so allow it on `*`.' },
];

export function checkResourceType(value: Value, all: readonly PermissionStatement[]): StatementFault | undefined {
  const action = textOf(value) ?? '';
  const wanted = RESOURCE_TYPES.find((each) => each.action.test(action));
  if (!wanted) return undefined;
  const types = filterAllowing(all, action).flatMap(({ resources }) => resources.map(classifyResource));
  if (types.length === 0 || types.some((type) => type === undefined || type === wanted.type)) return undefined;
  return { value, title: `${code(action)} is allowed only on resources that it does not take`, detail: wanted.advice };
}

/** Secrets Manager ends each ARN with a hyphen and six random characters. */
const SECRET_SUFFIX = /-[A-Za-z0-9]{6}$/;
const SAMPLE_SUFFIX = '-a1B2c3';

export function checkSecretSuffix(value: Value, all: readonly PermissionStatement[]): StatementFault | undefined {
  const { service, resource = '' } = splitArn(flatText(value)) ?? {};
  const end = resource.slice(-SAMPLE_SUFFIX.length);
  if (service !== 'secretsmanager' || !resource.startsWith('secret:') || value.assumed) return undefined;
  if (SECRET_SUFFIX.test(end) || OPEN_PART.test(end) || resource.endsWith('}')) return undefined;
  const actual = joinPieces([...toPieces(value), ...toPieces(string(SAMPLE_SUFFIX))]);
  const isForSecrets = ({ actions, resources }: PermissionStatement): boolean =>
    resources.includes(value) ||
    actions.some((action) => mayMatch(action, string('secretsmanager:GetSecretValue'), { wildcards: true }));
  const others = all.filter(isForSecrets).flatMap(({ resources }) => resources.filter((each) => each !== value));
  // An unknown part could stand for a wildcard, so only the ending of the other resource counts.
  const mayCover = (other: Value): boolean =>
    OPEN_PART.test(flatText(other).slice(-1)) && mayMatch(other, actual, { wildcards: true });
  // People list the bare name to be safe, beside the secret's whole ARN or the secrets below that name.
  const extendsName = (other: Value): boolean =>
    flatText(other).startsWith(flatText(value)) &&
    /^(?:\/|-[A-Za-z0-9]{6}$)/.test(flatText(other).slice(flatText(value).length));
  if (others.some((other) => mayCover(other) || extendsName(other))) return undefined;
  const detail = "A secret's ARN ends in a hyphen and six random characters after its name. Add `-??????`.";
  return { value, title: `${code(readableName(value))} matches no secret`, detail };
}
