import { posix } from 'node:path';
import { associationsOf } from '../eks/iam/associations.ts';
import { SUBJECT_PREFIX, subjectOf } from '../eks/iam/module-roles.ts';
import { flatText } from '../eks/iam/patterns.ts';
import { arnsIn, roleOf } from '../eks/iam/roles.ts';
import type { Role } from '../eks/iam/types.ts';
import { irsaRefusal, mayTrustPods, type Account, type Refusal } from '../eks/iam/verdict.ts';
import { accountsOf } from '../eks/installs/accounts.ts';
import type { Model } from '../eks/model.ts';
import { code, listOf } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { describe, FlatText, piecesOf } from '../value/strings.ts';
import type { Value } from '../value/value.ts';
import { annotationsIn, type Annotation } from './identity/annotations.ts';
import { identitiesOf } from './identity/identities.ts';
import { isGenerated, misplacedNames, nameIt, spelt, whereItRuns, whyThatName } from './identity/naming.ts';
import { isClosed, leavesBlanks } from './identity/sight.ts';
import type { Rule } from './rule.ts';
import { sentences } from './values/wording.ts';

export const irsaTrustMismatch: Rule = {
  id: 'irsa-trust-mismatch',
  summary: "A role's trust policy does not admit the service account that is given the role",
  *check({ model }) {
    for (const annotation of annotationsIn(model)) {
      const { account, arn, of } = annotation;
      const role = roleOf(arn, model);
      const refusal = role && irsaRefusal(role, account);
      if (!role || !refusal || isHarmless(annotation, role, refusal, model)) continue;

      const mayBeNamed = of !== undefined && isGenerated(of) && leavesBlanks(of.install);
      const isCertain = !refusal.assumed && !arn.assumed && !arn.conditional && !mayBeNamed && of?.certain !== false;
      const [only, ...others] = refusal.cause === 'other-account' ? refusal.expected : [];
      const trusted = only && others.length === 0 ? accountIn(only) : undefined;
      const who = code(spelt(account));
      yield {
        address: annotation.address,
        subject: spelt(account),
        severity: isCertain ? 'error' : 'warning',
        span: whereTyped(refusal, account),
        title: `The role does not trust the service account ${who}`,
        detail: sentences(
          `${explain(refusal, code(role.address))}, so AWS will refuse the pods their credentials.`,
          of && refusal.cause === 'other-account' ? whyThatName(of) : undefined,
          adviceOn(refusal, account),
        ),
        related: [
          of ? whereItRuns(of) : { message: `${who} is declared here`, span: annotation.at },
          ...(arn.origin ? [{ message: 'It is given the role here', span: arn.origin }] : []),
        ],
        intent: of && trusted && nameIt(of, trusted, model),
      };
    }
  },
};

/** The pods get credentials another way, need none, or will have the trusted name once a stray key is moved. */
function isHarmless({ account, of }: Annotation, role: Role, { cause }: Refusal, model: Model): boolean {
  if (identitiesOf(model).associations(account).length > 0) return true;
  if (cause === 'no-statement' && mayTrustPods(role)) {
    const isIts = (arn: Value): boolean => roleOf(arn, model)?.address === role.address;
    const isAssociated = associationsOf(model).some(({ roleArn }) => arnsIn(roleArn).some(isIts));
    if (isAssociated || !isClosed(account.cluster, model)) return true;
  }
  if (!of) return false;
  if (misplacedNames(of).some((name) => !irsaRefusal(role, { ...account, name }))) return true;
  // One annotation often lands on all of a chart's accounts, though only one of them calls AWS.
  const siblings = of.isController ? [] : accountsOf(of.install);
  return siblings.some((sibling) => sibling.roleArn && !irsaRefusal(role, sibling));
}

function accountIn(subject: Value): Account | undefined {
  const flat = new FlatText(subject);
  const [, namespace, name] = /^system:serviceaccount:([^:]+):([^:]+)$/.exec(flat.text) ?? [];
  if (!namespace || !name) return undefined;
  const part = (start: number, text: string): Value => flat.decoded(start, start + text.length, text);
  return { namespace: part(SUBJECT_PREFIX.length, namespace), name: part(flat.text.length - name.length, name) };
}

/** In the subject, or in a module's argument when that is where its wrong part comes from. */
function whereTyped({ at, cause, expected: [first] }: Refusal, { namespace, name }: Account): Span {
  const actual = flatText(subjectOf(namespace, name));
  const pieces = first && cause === 'other-account' ? piecesOf(first) : [];
  const wrong = pieces.find(
    (piece) => 'text' in piece && !`${actual}:`.includes(`:${piece.text}:`) && isElsewhere(piece.origin, at),
  );
  return (wrong && 'text' in wrong ? wrong.origin : undefined) ?? at;
}

const isElsewhere = (origin: Span | undefined, at: Span): boolean =>
  origin !== undefined &&
  /\.(?:tf|tofu|tfvars)$/.test(at.file) &&
  posix.dirname(origin.file) !== posix.dirname(at.file);

function explain({ cause, expected }: Refusal, role: string): string {
  const subjects = listOf([...new Set(expected.map((subject) => code(describe(subject))))]);
  switch (cause) {
    case 'other-account':
      return `${role} admits ${expected.length > 0 ? `only ${subjects}` : 'no subject'}`;
    case 'literal-wildcard':
      return `${role} tests ${subjects} for equality, which takes a wildcard literally`;
    case 'scheme-in-key':
      return `The key of this condition of ${role} starts with \`https://\`, which no token's does`;
    case 'arn-in-key':
      return `The key of this condition of ${role} starts with the provider's ARN, which no token's does`;
    case 'subject-as-audience':
      return `${role} looks for the account in the token's audience, which is \`sts.amazonaws.com\``;
    case 'denied':
      return `${role} shuts this account out`;
    default:
      return `${role} does not allow \`sts:AssumeRoleWithWebIdentity\` to an OIDC provider`;
  }
}

function adviceOn({ cause }: Refusal, { namespace, name }: Account): string {
  const subject = code(describe(subjectOf(namespace, name)));
  switch (cause) {
    case 'other-account':
      return `Trust ${subject}, or run the pods under the trusted account.`;
    case 'literal-wildcard':
      return `Test with \`StringLike\`, or trust ${subject}.`;
    case 'scheme-in-key':
    case 'arn-in-key':
      return "Start the key with the issuer's URL without its scheme.";
    case 'subject-as-audience':
      return 'End the key with `:sub`.';
    case 'denied':
      return 'Narrow the condition, or use another role.';
    default:
      return "Allow that to the cluster's OIDC provider, or use a Pod Identity association.";
  }
}
