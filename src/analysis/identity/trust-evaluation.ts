// Whether a trust policy certainly refuses a service account, and why.
import type { Span } from '../../text/span.ts';
import { string, textOf } from '../../value/access.ts';
import { toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { flatText, isSameText, mayMatch, certainlyMatches, type MatchOptions } from '../../value/matching.ts';
import {
  POD_IDENTITY_PRINCIPAL,
  STS_AUDIENCE,
  SUBJECT_PREFIX,
  buildTokenSubject,
  WEB_IDENTITY_ACTION,
  type Association,
  type PolicyCondition,
  type IamRole,
  type PolicyStatement,
} from '../../model/identity.ts';

export interface NamespacedAccount {
  readonly namespace: Value;
  readonly name: Value;
}

export interface TrustDenial {
  /**
   * - `other-account`: a condition asks for other values, which are `expected`.
   * - `literal-wildcard`: it would match, were it `StringLike`.
   * - `scheme-in-key`, `arn-in-key`, `doubled-issuer`, `subject-as-audience`: the condition's key is one that no token has.
   * - `other-audience`: a condition misspells the audience, as `expected`.
   * - `no-statement`: no statement allows this kind of principal this action.
   * - `no-tagging`: `sts:TagSession` is not allowed.
   */
  readonly cause:
    | 'other-account'
    | 'literal-wildcard'
    | 'scheme-in-key'
    | 'arn-in-key'
    | 'doubled-issuer'
    | 'other-audience'
    | 'subject-as-audience'
    | 'denied'
    | 'no-statement'
    | 'no-tagging';
  readonly at: Span;
  readonly expected: readonly Value[];
  /** The denial depends on a variable's default, which a caller may replace. */
  readonly assumed: boolean;
}

interface ConditionOperator extends MatchOptions {
  readonly negated: boolean;
  /** The condition fails when the request lacks its key. */
  readonly needsKey: boolean;
}

const STRING_TEST = /^(ForAnyValue:|ForAllValues:)?String(Not)?(Equals|EqualsIgnoreCase|Like)(IfExists)?$/;
const ACTION_MATCHING: MatchOptions = { wildcards: true, ignoreCase: true };

function parseConditionOperator({ test }: PolicyCondition): ConditionOperator | undefined {
  const [matched, quantifier, not, kind, ifExists] = STRING_TEST.exec(textOf(test) ?? '') ?? [];
  if (!matched) return undefined;
  return {
    wildcards: kind === 'Like',
    ignoreCase: kind === 'EqualsIgnoreCase',
    negated: not !== undefined,
    needsKey: !not && !ifExists && quantifier !== 'ForAllValues:',
  };
}

const isSubject = (value: Value): boolean => flatText(value).startsWith(SUBJECT_PREFIX);
const listsOnlySubjects = ({ values }: PolicyCondition): boolean => values.length > 0 && values.every(isSubject);
const testsClaim = ({ key }: PolicyCondition, claim: string): boolean => flatText(key).toLowerCase().endsWith(claim);

/** A condition whose key is unknown still tests the token's subject if all its values name service accounts. */
const testsSubject = (condition: PolicyCondition): boolean =>
  testsClaim(condition, ':sub') || (condition.key.kind === 'unknown' && listsOnlySubjects(condition));

/** As in `oidc.eks.${region}.amazonaws.com/id/${module.eks.oidc_provider}`, where the output is the whole issuer. */
function repeatsIssuer(key: Value): boolean {
  const issuer = /^(?:oidc_provider|oidc_provider_arn|cluster_oidc_issuer_url|issuer)$/;
  const parts = toPieces(key).map((piece) => {
    if ('text' in piece) return piece.text;
    return issuer.test(String(piece.hole.reference?.path.at(-1))) ? 'oidc.eks.' : '';
  });
  return parts.join('').split('oidc.eks.').length > 2;
}

/** Another issuer, such as Cognito, has audiences of its own, so only an attempt at the name of STS counts. */
function findAudienceDenials(condition: PolicyCondition): TrustDenial[] {
  const isNearMiss = (value: Value): boolean =>
    /^\s*(?:https:\/\/)?sts\b(?!.*\.cn$)|amazonaws\.com$/i.test(textOf(value) ?? '');
  if (!testsClaim(condition, ':aud') || !condition.values.every(isNearMiss)) return [];
  return findConditionDenials(condition, string(STS_AUDIENCE))
    .filter(({ cause }) => cause === 'other-account')
    .map((denial) => ({ ...denial, cause: 'other-audience' }));
}

/** A key must start with the issuer's address without its scheme. */
function findMalformedKey(condition: PolicyCondition): TrustDenial['cause'] | undefined {
  if (testsClaim(condition, ':aud') && listsOnlySubjects(condition)) return 'subject-as-audience';
  if (!testsClaim(condition, ':sub') && !testsClaim(condition, ':aud')) return undefined;
  const first = toPieces(condition.key).find((piece) => 'hole' in piece || piece.text !== '');
  const reference = first && 'hole' in first ? first.hole.reference : undefined;
  const source = reference ? `${reference.address}.${reference.path.join('.')}` : '';
  const text = flatText(condition.key);
  if (text.startsWith('https://') || /\.(?:oidc\.0\.issuer|cluster_oidc_issuer_url)$/.test(source)) {
    return 'scheme-in-key';
  }
  if (repeatsIssuer(condition.key)) return 'doubled-issuer';
  const isArn = /\baws_iam_openid_connect_provider\..*\.arn$|\.oidc_provider_arn$/.test(source);
  return text.startsWith('arn:') || isArn ? 'arn-in-key' : undefined;
}

/** Whether the request's value passes. Undefined when that cannot be told. */
function evaluateCondition({ values }: PolicyCondition, test: ConditionOperator, given: Value): boolean | undefined {
  if (values.some((value) => !value.conditional && certainlyMatches(value, given, test))) return !test.negated;
  return values.some((value) => mayMatch(value, given, test)) ? undefined : test.negated;
}

function findConditionDenials(
  condition: PolicyCondition,
  given: Value | undefined,
  malformed?: TrustDenial['cause'],
): TrustDenial[] {
  const test = parseConditionOperator(condition);
  if (!test || condition.conditional) return [];
  const { key, values } = condition;
  if (malformed) {
    const assumed = key.assumed === true;
    return test.needsKey ? [{ cause: malformed, at: key.origin ?? condition.at, expected: values, assumed }] : [];
  }
  if (!given || evaluateCondition(condition, test, given) !== false) return [];
  const assumed = [given, condition.test, ...values].some((value) => value.assumed);
  if (test.negated) return [{ cause: 'denied', at: condition.at, expected: [], assumed }];
  const wild = test.wildcards ? undefined : values.find((value) => mayMatch(value, given, { wildcards: true }));
  if (wild) return [{ cause: 'literal-wildcard', at: wild.origin ?? condition.at, expected: [wild], assumed }];
  return [{ cause: 'other-account', at: values[0]?.origin ?? condition.at, expected: values, assumed }];
}

/** The statements that may allow this action to a principal of this type. */
function findAllowingStatements(
  { trust }: IamRole,
  action: string,
  type: string,
  identifier?: string,
): PolicyStatement[] {
  const isIt = (named: Value): boolean => !identifier || mayMatch(named, string(identifier), { wildcards: true });
  const mayBeFor = ({ principals }: PolicyStatement): boolean =>
    principals.some(
      (principal) =>
        principal.identifiers.some((named) => textOf(named) === '*') ||
        (mayMatch(principal.type, string(type)) && principal.identifiers.some(isIt)),
    );
  return trust.statements.filter(
    (statement) =>
      textOf(statement.effect) !== 'Deny' &&
      statement.actions.some((pattern) => mayMatch(pattern, string(action), ACTION_MATCHING)) &&
      mayBeFor(statement),
  );
}

/** Undefined when one of the statements may let the request through. */
function findDenialByAllStatements(
  role: IamRole,
  statements: readonly PolicyStatement[],
  findDenials: (condition: PolicyCondition, statement: PolicyStatement) => TrustDenial[],
): TrustDenial | undefined {
  const denials = statements.flatMap((statement) =>
    statement.conditions.flatMap((condition) => findDenials(condition, statement)).slice(0, 1),
  );
  if (role.trust.open || denials.length < statements.length) return undefined;
  const assumed = role.trust.assumed || denials.some((trustDenial) => trustDenial.assumed);
  const [first] = denials;
  if (!first) return { cause: 'no-statement', at: role.at, expected: [], assumed };
  const mostSpecific = denials.find(({ cause }) => cause !== 'other-account');
  return { ...(mostSpecific ?? { ...first, expected: denials.flatMap(({ expected }) => expected) }), assumed };
}

/** A Deny that certainly applies to the subject, whichever of the allowed providers its token is from. */
function findExplicitDeny(
  { trust }: IamRole,
  allowed: readonly PolicyStatement[],
  subject: Value,
): TrustDenial | undefined {
  const listProviders = ({ principals }: PolicyStatement): Value[] =>
    principals.flatMap(({ identifiers }) => identifiers);
  const holds = (condition: PolicyCondition): boolean => {
    const test = parseConditionOperator(condition);
    return testsClaim(condition, ':sub') && !findMalformedKey(condition) && certainlyPasses(condition, test, subject);
  };
  const denial = trust.statements.find(
    (statement) =>
      textOf(statement.effect) === 'Deny' &&
      !statement.mayNotApply &&
      statement.actions.some((action) => certainlyMatches(action, string(WEB_IDENTITY_ACTION), ACTION_MATCHING)) &&
      allowed
        .flatMap(listProviders)
        .every((provider) => listProviders(statement).some((one) => isSameText(one, provider))) &&
      statement.conditions.every(holds),
  );
  const assumed = [subject, ...(denial?.conditions.flatMap(({ values }) => values) ?? [])].some((one) => one.assumed);
  return denial && { cause: 'denied', at: denial.conditions[0]?.at ?? denial.at, expected: [], assumed };
}

const certainlyPasses = (condition: PolicyCondition, test: ConditionOperator | undefined, given: Value): boolean =>
  test !== undefined && evaluateCondition(condition, test, given) === true;

/** Why pods of this account cannot assume the role through IRSA. Undefined when they may. */
export function findIrsaDenial(role: IamRole, { namespace, name }: NamespacedAccount): TrustDenial | undefined {
  const subject = buildTokenSubject(namespace, name);
  const allowed = findAllowingStatements(role, WEB_IDENTITY_ACTION, 'Federated');
  const findDenials = (condition: PolicyCondition, { conditions }: PolicyStatement): TrustDenial[] => {
    // A policy may have conditions for several issuers. One that passes when its key is missing may be meant for
    // another cluster's tokens.
    const applies =
      testsSubject(condition) &&
      (parseConditionOperator(condition)?.needsKey || conditions.filter(testsSubject).length === 1);
    const denials = findConditionDenials(condition, applies ? subject : undefined, findMalformedKey(condition));
    return denials.length > 0 ? denials : findAudienceDenials(condition);
  };
  return findDenialByAllStatements(role, allowed, findDenials) ?? findExplicitDeny(role, allowed, subject);
}

export const mayTrustPods = (role: IamRole): boolean =>
  findAllowingStatements(role, 'sts:AssumeRole', 'Service', POD_IDENTITY_PRINCIPAL).length > 0;

/** Why EKS cannot assume the role for this association. Undefined when it may. */
export function findPodIdentityDenial(
  role: IamRole,
  association: Pick<Association, 'namespace' | 'serviceAccount' | 'disablesSessionTags'>,
): TrustDenial | undefined {
  const tags = new Map([
    ['aws:requesttag/kubernetes-namespace', association.namespace],
    ['aws:requesttag/kubernetes-service-account', association.serviceAccount],
  ]);
  const findDenials = (condition: PolicyCondition): TrustDenial[] =>
    findConditionDenials(condition, tags.get(flatText(condition.key).toLowerCase()));
  const assuming = findAllowingStatements(role, 'sts:AssumeRole', 'Service', POD_IDENTITY_PRINCIPAL);
  const trustDenial = findDenialByAllStatements(role, assuming, findDenials);
  const { disablesSessionTags } = association;
  if (trustDenial || (disablesSessionTags && textOf(disablesSessionTags) !== 'false')) return trustDenial;

  const tagging = findDenialByAllStatements(
    role,
    findAllowingStatements(role, 'sts:TagSession', 'Service', POD_IDENTITY_PRINCIPAL),
    findDenials,
  );
  if (tagging?.cause !== 'no-statement') return tagging;
  return { ...tagging, cause: 'no-tagging', at: assuming[0]?.actions[0]?.origin ?? role.at };
}
