// Where to point, and what to say, when a trust policy refuses an account's token.
import { posix } from 'node:path';
import { SUBJECT_PREFIX, buildTokenSubject } from '../../model/identity.ts';
import type { NamespacedAccount, TrustDenial } from '../../analysis/identity/trust-evaluation.ts';
import { flatText, isSameText } from '../../value/matching.ts';
import { code, formatList } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import { FlatText, toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { readableName } from '../common/wording.ts';

/** The account that a subject names. */
export function parseSubjectAccount(subject: Value): NamespacedAccount | undefined {
  const flat = new FlatText(subject);
  const [, namespace, name] = /^system:serviceaccount:([^:]+):([^:]+)$/.exec(flat.text) ?? [];
  if (!namespace || !name) return undefined;
  const part = (start: number, text: string): Value => flat.decodedValue(start, start + text.length, text);
  return { namespace: part(SUBJECT_PREFIX.length, namespace), name: part(flat.text.length - name.length, name) };
}

/** The trusted subject that has the account's name, and so is meant for it. */
export const findSubjectWithSameName = ({ expected }: TrustDenial, { name }: NamespacedAccount): Value | undefined =>
  expected.find((subject) => isSameText(parseSubjectAccount(subject)?.name ?? subject, name));

/** In the subject, or in a module's argument when that is where its wrong part comes from. */
export function locateDenial(denial: TrustDenial, account: NamespacedAccount): Span {
  if (denial.cause !== 'other-account') return denial.at;
  const actual = flatText(buildTokenSubject(account.namespace, account.name));
  const subject = findSubjectWithSameName(denial, account) ?? denial.expected[0];
  const at = subject?.origin ?? denial.at;
  const pieces = subject ? toPieces(subject) : [];
  const wrong = pieces.find(
    (piece) => 'text' in piece && !`${actual}:`.includes(`:${piece.text}:`) && isElsewhere(piece.origin, at),
  );
  return (wrong && 'text' in wrong ? wrong.origin : undefined) ?? at;
}

const isElsewhere = (origin: Span | undefined, at: Span): boolean =>
  origin !== undefined &&
  /\.(?:tf|tofu|tfvars)$/.test(at.file) &&
  posix.dirname(origin.file) !== posix.dirname(at.file);

export function explainIrsaDenial({ cause, expected }: TrustDenial, role: string): string {
  const subjects = formatList([...new Set(expected.map((subject) => code(readableName(subject))))]);
  switch (cause) {
    case 'other-account':
      return `${role} admits ${expected.length > 0 ? `only ${subjects}` : 'no subject'}`;
    case 'literal-wildcard':
      return `${role} tests ${subjects} for equality, which takes a wildcard literally`;
    case 'scheme-in-key':
      return `The key of this condition of ${role} starts with \`https://\`, which no token's does`;
    case 'arn-in-key':
      return `The key of this condition of ${role} starts with the provider's ARN, which no token's does`;
    case 'doubled-issuer':
      return `The key of this condition of ${role} has the issuer's address twice, which no token's does`;
    case 'other-audience':
      return `${role} asks for the audience ${subjects}, but the token's is \`sts.amazonaws.com\``;
    case 'subject-as-audience':
      return `${role} looks for the account in the token's audience, which is \`sts.amazonaws.com\``;
    case 'denied':
      return `${role} shuts this account out`;
    default:
      return `${role} does not allow \`sts:AssumeRoleWithWebIdentity\` to an OIDC provider`;
  }
}

export function adviseOnIrsaDenial(
  { cause }: TrustDenial,
  { namespace, name }: NamespacedAccount,
  canRename: boolean,
): string {
  const exact = buildTokenSubject(namespace, name);
  const subject =
    textOf(exact) === undefined || exact.sensitive
      ? "this account's subject, built from the same expressions as its namespace and name"
      : code(readableName(exact));
  switch (cause) {
    case 'other-account':
      return `Trust ${subject}${canRename ? ', or run the pods under the trusted account' : ''}.`;
    case 'literal-wildcard':
      return `Test with \`StringLike\`, or trust ${subject}.`;
    case 'scheme-in-key':
    case 'arn-in-key':
      return "Start the key with the issuer's URL without its scheme.";
    case 'doubled-issuer':
      return "Write the issuer's address once, before the colon.";
    case 'other-audience':
      return 'Ask for that audience.';
    case 'subject-as-audience':
      return 'End the key with `:sub`.';
    case 'denied':
      return 'Narrow the condition, or use another role.';
    default:
      return "Allow that to the cluster's OIDC provider, or use a Pod Identity association.";
  }
}
