// A role whose trust policy refuses the very accounts that it names. That shows without the install.
import { findIrsaDenial, mayTrustPods, type NamespacedAccount } from '../../analysis/identity/trust-evaluation.ts';
import type { Problem } from '../../findings/finding.ts';
import { SUBJECT_PREFIX, type IamRole } from '../../model/identity.ts';
import { code } from '../../text/prose.ts';
import { string, textOf } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { readableName } from '../common/wording.ts';
import { adviseOnIrsaDenial, explainIrsaDenial, parseSubjectAccount } from './trust-denials.ts';

const MEANT_AS_SUBJECT = /^system:service-?account/i;

/** A wildcard stands for accounts with other characters in its place. */
const toSample = (name: Value): Value =>
  textOf(name)?.includes('*') ? string(flatText(name).replaceAll('*', 'x')) : name;

function findSampleAccount(subject: Value): NamespacedAccount | undefined {
  const account = parseSubjectAccount(subject);
  return account && { namespace: toSample(account.namespace), name: toSample(account.name) };
}

/** As `system:serviceaccounts:NAMESPACE:NAME`, or a subject with no namespace or with a slash after it. */
function isMalformed(subject: Value): boolean {
  const text = subject.assumed ? undefined : textOf(subject);
  if (text === undefined || /[$&]\{/.test(text)) return false;
  if (/[*?]/.test(text)) return text.startsWith('system:serviceaccounts:');
  return !parseSubjectAccount(subject);
}

export function checkUnusableTrust(role: IamRole): Problem | undefined {
  const subjects = role.trust.statements
    .filter(({ effect }) => textOf(effect) === 'Allow')
    .flatMap(({ conditions }) => conditions.filter(({ test }) => !flatText(test).includes('Not')))
    .flatMap(({ values }) => values.filter((value) => MEANT_AS_SUBJECT.test(flatText(value))));
  const [first] = subjects;
  if (!first || role.trust.open || mayTrustPods(role) || subjects.some(({ sensitive }) => sensitive)) return undefined;
  const common = {
    address: role.address,
    subject: 'trust',
    certain: false,
    title: 'No service account can assume this role',
  };
  if (subjects.every(isMalformed)) {
    const detail = `${code(readableName(first))} is the subject of no token. Write ${code(`${SUBJECT_PREFIX}NAMESPACE:NAME`)}.`;
    return { ...common, span: first.origin ?? role.at, detail };
  }
  const accounts = subjects.map(findSampleAccount);
  const denials = accounts.map((account) => account && findIrsaDenial(role, account));
  const [denial] = denials;
  const account = parseSubjectAccount(first);
  // The install may have its tokens made for another audience.
  const isUnusable = denials.every(
    (each) => each && !each.assumed && !['denied', 'other-account', 'other-audience'].includes(each.cause),
  );
  if (!denial || !account || !isUnusable) return undefined;
  const advice =
    denial.cause === 'literal-wildcard' ? 'Test with `StringLike`.' : adviseOnIrsaDenial(denial, account, false);
  const detail = `${explainIrsaDenial(denial, code(role.address))}, so AWS will refuse the pods their credentials. ${advice}`;
  return { ...common, span: denial.at, detail };
}
