// Whether a trust policy certainly refuses a service account, and why.
import type { Span } from '../../text/span.ts';
import { string, textOf } from '../../value/access.ts';
import { piecesOf } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { flatText, isSame, mayMatch, surelyMatches, type Matching } from '../matching.ts';
import { POD_SERVICE, SUBJECT_PREFIX, subjectOf, WEB_IDENTITY } from './module-roles.ts';
import type { Association, Condition, Role, Statement } from './types.ts';

export interface Account {
  readonly namespace: Value;
  readonly name: Value;
}

export interface Refusal {
  /**
   * - `other-account`: a condition asks for other values, which are `expected`.
   * - `literal-wildcard`: it would match, were it `StringLike`.
   * - `scheme-in-key`, `arn-in-key`, `subject-as-audience`: the condition's key is one that no token has.
   * - `no-statement`: no statement allows this kind of principal this action.
   * - `no-tagging`: `sts:TagSession` is not allowed.
   */
  readonly cause:
    | 'other-account'
    | 'literal-wildcard'
    | 'scheme-in-key'
    | 'arn-in-key'
    | 'subject-as-audience'
    | 'denied'
    | 'no-statement'
    | 'no-tagging';
  readonly at: Span;
  readonly expected: readonly Value[];
  /** It rests on a default that nothing in view confirms. */
  readonly assumed: boolean;
}

interface Test extends Matching {
  readonly negated: boolean;
  /** It fails when the request lacks the key. */
  readonly needsKey: boolean;
}

const STRING_TEST = /^(ForAnyValue:|ForAllValues:)?String(Not)?(Equals|EqualsIgnoreCase|Like)(IfExists)?$/;
const ACTION: Matching = { wildcards: true, ignoreCase: true };

function testOf({ test }: Condition): Test | undefined {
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
const namesSubjects = ({ values }: Condition): boolean => values.length > 0 && values.every(isSubject);
const isAbout = ({ key }: Condition, claim: string): boolean => flatText(key).toLowerCase().endsWith(claim);

/** Under whatever key, only the token's subject can equal such values. */
const testsSubject = (condition: Condition): boolean =>
  isAbout(condition, ':sub') || (condition.key.kind === 'unknown' && namesSubjects(condition));

/** A key must start with the issuer's address without its scheme. */
function keyFault(condition: Condition): Refusal['cause'] | undefined {
  if (isAbout(condition, ':aud') && namesSubjects(condition)) return 'subject-as-audience';
  if (!isAbout(condition, ':sub') && !isAbout(condition, ':aud')) return undefined;
  const first = piecesOf(condition.key).find((piece) => 'hole' in piece || piece.text !== '');
  const reference = first && 'hole' in first ? first.hole.reference : undefined;
  const source = reference ? `${reference.address}.${reference.path.join('.')}` : '';
  const text = flatText(condition.key);
  if (text.startsWith('https://') || /\.(?:oidc\.0\.issuer|cluster_oidc_issuer_url)$/.test(source)) {
    return 'scheme-in-key';
  }
  const isArn = /\baws_iam_openid_connect_provider\..*\.arn$|\.oidc_provider_arn$/.test(source);
  return text.startsWith('arn:') || isArn ? 'arn-in-key' : undefined;
}

/** Whether the request's value passes. Undefined when that cannot be told. */
function passes({ values }: Condition, test: Test, given: Value): boolean | undefined {
  if (values.some((value) => !value.conditional && surelyMatches(value, given, test))) return !test.negated;
  return values.some((value) => mayMatch(value, given, test)) ? undefined : test.negated;
}

function refusalBy(condition: Condition, given: Value | undefined, malformed?: Refusal['cause']): Refusal[] {
  const test = testOf(condition);
  if (!test || condition.conditional) return [];
  const { key, values } = condition;
  if (malformed) {
    const assumed = key.assumed === true;
    return test.needsKey ? [{ cause: malformed, at: key.origin ?? condition.at, expected: values, assumed }] : [];
  }
  if (!given || passes(condition, test, given) !== false) return [];
  const assumed = [given, condition.test, ...values].some((value) => value.assumed);
  if (test.negated) return [{ cause: 'denied', at: condition.at, expected: [], assumed }];
  const wild = test.wildcards ? undefined : values.find((value) => mayMatch(value, given, { wildcards: true }));
  if (wild) return [{ cause: 'literal-wildcard', at: wild.origin ?? condition.at, expected: [wild], assumed }];
  return [{ cause: 'other-account', at: values[0]?.origin ?? condition.at, expected: values, assumed }];
}

/** The statements that may allow this action to a principal of this type. */
function allowing({ trust }: Role, action: string, type: string, identifier?: string): Statement[] {
  const isIt = (named: Value): boolean => !identifier || mayMatch(named, string(identifier), { wildcards: true });
  const mayBeFor = ({ principals }: Statement): boolean =>
    principals.some(
      (principal) =>
        principal.identifiers.some((named) => textOf(named) === '*') ||
        (mayMatch(principal.type, string(type)) && principal.identifiers.some(isIt)),
    );
  return trust.statements.filter(
    (statement) =>
      textOf(statement.effect) !== 'Deny' &&
      statement.actions.some((pattern) => mayMatch(pattern, string(action), ACTION)) &&
      mayBeFor(statement),
  );
}

/** Undefined when one of the statements may let the request through. */
function refusalOfAll(
  role: Role,
  statements: readonly Statement[],
  refusalsBy: (condition: Condition, statement: Statement) => Refusal[],
): Refusal | undefined {
  const refusals = statements.flatMap((statement) =>
    statement.conditions.flatMap((condition) => refusalsBy(condition, statement)).slice(0, 1),
  );
  if (role.trust.open || refusals.length < statements.length) return undefined;
  const assumed = role.trust.assumed || refusals.some((refusal) => refusal.assumed);
  const [first] = refusals;
  if (!first) return { cause: 'no-statement', at: role.at, expected: [], assumed };
  const telling = refusals.find(({ cause }) => cause !== 'other-account');
  return { ...(telling ?? { ...first, expected: refusals.flatMap(({ expected }) => expected) }), assumed };
}

/** A Deny that certainly applies to the subject, whichever of the allowed providers its token is from. */
function denialOf({ trust }: Role, allowed: readonly Statement[], subject: Value): Refusal | undefined {
  const providersOf = ({ principals }: Statement): Value[] => principals.flatMap(({ identifiers }) => identifiers);
  const holds = (condition: Condition): boolean => {
    const test = testOf(condition);
    return isAbout(condition, ':sub') && !keyFault(condition) && passesSurely(condition, test, subject);
  };
  const denial = trust.statements.find(
    (statement) =>
      textOf(statement.effect) === 'Deny' &&
      !statement.doubtful &&
      statement.actions.some((action) => surelyMatches(action, string(WEB_IDENTITY), ACTION)) &&
      allowed.flatMap(providersOf).every((provider) => providersOf(statement).some((one) => isSame(one, provider))) &&
      statement.conditions.every(holds),
  );
  const assumed = [subject, ...(denial?.conditions.flatMap(({ values }) => values) ?? [])].some((one) => one.assumed);
  return denial && { cause: 'denied', at: denial.conditions[0]?.at ?? denial.at, expected: [], assumed };
}

const passesSurely = (condition: Condition, test: Test | undefined, given: Value): boolean =>
  test !== undefined && passes(condition, test, given) === true;

/** Why pods of this account cannot assume the role through IRSA. Undefined when they may. */
export function irsaRefusal(role: Role, { namespace, name }: Account): Refusal | undefined {
  const subject = subjectOf(namespace, name);
  const allowed = allowing(role, WEB_IDENTITY, 'Federated');
  const refusalsBy = (condition: Condition, { conditions }: Statement): Refusal[] => {
    // Among conditions for several issuers, one that passes without its key may not concern this cluster's tokens.
    const applies =
      testsSubject(condition) && (testOf(condition)?.needsKey || conditions.filter(testsSubject).length === 1);
    return refusalBy(condition, applies ? subject : undefined, keyFault(condition));
  };
  return refusalOfAll(role, allowed, refusalsBy) ?? denialOf(role, allowed, subject);
}

export const mayTrustPods = (role: Role): boolean =>
  allowing(role, 'sts:AssumeRole', 'Service', POD_SERVICE).length > 0;

/** Why EKS cannot assume the role for this association. Undefined when it may. */
export function podIdentityRefusal(role: Role, association: Association): Refusal | undefined {
  const tags = new Map([
    ['aws:requesttag/kubernetes-namespace', association.namespace],
    ['aws:requesttag/kubernetes-service-account', association.serviceAccount],
  ]);
  const refusalsBy = (condition: Condition): Refusal[] =>
    refusalBy(condition, tags.get(flatText(condition.key).toLowerCase()));
  const assuming = allowing(role, 'sts:AssumeRole', 'Service', POD_SERVICE);
  const refusal = refusalOfAll(role, assuming, refusalsBy);
  const { disablesSessionTags } = association;
  if (refusal || (disablesSessionTags && textOf(disablesSessionTags) !== 'false')) return refusal;

  const tagging = refusalOfAll(role, allowing(role, 'sts:TagSession', 'Service', POD_SERVICE), refusalsBy);
  if (tagging?.cause !== 'no-statement') return tagging;
  return { ...tagging, cause: 'no-tagging', at: assuming[0]?.actions[0]?.origin ?? role.at };
}
