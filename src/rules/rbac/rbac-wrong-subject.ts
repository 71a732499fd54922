import { listServiceAccounts, type InstallAccount } from '../../analysis/installs/accounts.ts';
import type { RoleBinding, BindingSubject } from '../../sources/terraform/kubernetes/rbac.ts';
import { listDeclaredAccounts } from '../../model/objects.ts';
import { isSameText, mayMatch } from '../../value/matching.ts';
import { stripInstanceKeys } from '../../model/declaration.ts';
import type { Problem } from '../../findings/finding.ts';
import type { FixStep, ValueToWrite } from '../../findings/intent.ts';
import { code } from '../../text/prose.ts';
import { resembles } from '../../text/similar.ts';
import { isSpanWithin } from '../../text/span.ts';
import { textOf } from '../../value/access.ts';
import { describeValue } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { readableName } from '../common/wording.ts';
import { isNamedOnlyFor } from '../identity/naming.ts';
import {
  listReleasesWithBindings,
  mayBind,
  mayHideRbac,
  mayNameAccount,
  type ReleaseWithBindings,
} from './bindings.ts';
import { commonAnswerAcrossVersions, hasRbacOff, NO_VALUES } from './chart.ts';
import type { TerraformModel, TerraformHelmInstall } from '../../sources/terraform/model.ts';
import type { TerraformRule } from '../terraform-rule.ts';

interface WrongSubject {
  readonly install: TerraformHelmInstall;
  readonly account: InstallAccount;
  readonly binding: RoleBinding;
  readonly subject: BindingSubject;
  /** Only a likeness of names ties the binding to the account. */
  readonly isGuess?: boolean;
}

export const rbacWrongSubject: TerraformRule = {
  id: 'rbac-wrong-subject',
  summary: 'A binding that is meant for a release names the wrong service account',
  *check({ model }) {
    for (const release of listReleasesWithBindings(model)) {
      const wrongSubjects = [...findWrongReplacementBindings(release), ...findStaleGrants(release)];
      const known = new Set(wrongSubjects.map(({ subject }) => subject));
      wrongSubjects.push(...findWrongExtraBindings(release).filter(({ subject }) => !known.has(subject)));
      if (wrongSubjects.length === 0 || mayHideRbac(release.install, model)) continue;
      const distinct = new Map(wrongSubjects.map((wrongSubject) => [wrongSubject.subject, wrongSubject]));
      for (const wrongSubject of distinct.values())
        if (!namesExistingAccount(wrongSubject.subject, model)) yield describeWrongSubject(wrongSubject);
    }
  },
};

/** Bindings that take the place of the chart's own, when none of them reaches an account. */
function findWrongReplacementBindings({ install, accounts, bindings }: ReleaseWithBindings): WrongSubject[] {
  const unbound = accounts.filter((account) => account.certain && !bindings.some((each) => mayBind(each, account)));
  const wrongSubjects = unbound
    .flatMap((account) =>
      bindings.flatMap((binding) => binding.subjects.map((subject) => ({ install, account, binding, subject }))),
    )
    .filter((wrongSubject) => isMeantForAccount(wrongSubject, accounts.length === 1));
  return wrongSubjects.length > 0 && hasRbacOff(install) ? wrongSubjects : [];
}

/** Bindings that add to the chart's own, and whose only subject is a near miss of one of the release's accounts. */
function findWrongExtraBindings({ install, accounts, bindings }: ReleaseWithBindings): WrongSubject[] {
  const unbound = accounts.filter((account) => !bindings.some((each) => mayBind(each, account)));
  return bindings.flatMap((binding) => {
    const [subject, another] = binding.subjects;
    if (subject?.kind !== 'ServiceAccount' || another || accounts.some((each) => mayBind(binding, each))) return [];
    const account = unbound.find((each) => each.certain && each.created && isNearMiss(subject, each));
    return account ? [{ install, account, binding, subject, isGuess: true }] : [];
  });
}

function isNearMiss(subject: BindingSubject, account: InstallAccount): boolean {
  const [written, real] = [textOf(subject.name), textOf(account.name)];
  if (written === undefined || real === undefined || real === 'default') return false;
  if (written === real) return true;
  const stem = (name: string): string => name.replace(/-(?:sa|service-?account)$/, '');
  const isAlike =
    resembles(stem(written), stem(real)) || (account.isController && stem(written) === account.install.name);
  return isAlike && isSameText(subject.namespace, account.namespace);
}

/** Bindings that `rbac-ignored-rules` wrote for an account that the values have since renamed. */
function findStaleGrants({ install, accounts, bindings }: ReleaseWithBindings): WrongSubject[] {
  const stem = `${textOf(install.namespace)}:${textOf(install.releaseName)}:extra`;
  return bindings.flatMap((binding) => {
    const [subject, ...others] = binding.subjects;
    const isGrant = textOf(binding.object.name)?.replace(/-\d+$/, '') === stem;
    if (!isGrant || subject?.kind !== 'ServiceAccount' || others.length > 0) return [];
    const formerly = commonAnswerAcrossVersions(install, ({ objectsWith }) =>
      objectsWith(NO_VALUES).serviceAccounts.findIndex(({ name }) => isSameText(name.value, subject.name)),
    );
    const account = accounts.length === 1 ? accounts[0] : listServiceAccounts(install)[formerly ?? -1];
    return account?.certain && !mayBind(binding, account) ? [{ install, account, binding, subject }] : [];
  });
}

/**
 * A subject is meant for the account if it has the account's name. So is a binding's only subject, if the binding is
 * tied to the release by `depends_on`, or by the name of the release or the chart.
 */
function isMeantForAccount({ install, account, binding, subject }: WrongSubject, isOnlyAccount: boolean): boolean {
  if (subject.kind !== 'ServiceAccount') return false;
  if (isSameText(subject.name, account.name)) return true;
  if (!isOnlyAccount || binding.subjects.length > 1 || !isSameText(subject.namespace, account.namespace)) return false;
  const isAwaited = install.dependencies().includes(stripInstanceKeys(binding.object.address));
  const name = textOf(subject.name);
  return name !== undefined && (isAwaited || isNamedOnlyFor(account, name) || name === textOf(install.releaseName));
}

/** A subject that names an existing account is not a mistake. */
const namesExistingAccount = (subject: BindingSubject, model: TerraformModel): boolean =>
  [...model.installs.flatMap(listServiceAccounts), ...listDeclaredAccounts(model)].some((other) =>
    mayNameAccount(subject, other),
  );

function describeWrongSubject(wrongSubject: WrongSubject): Problem {
  const { install, account, binding, subject } = wrongSubject;
  const field = mayMatch(subject.name, account.name) ? 'namespace' : 'name';
  const [written, real] = [subject[field], account[field]];
  const isCertain =
    !wrongSubject.isGuess &&
    !written.assumed &&
    !real.assumed &&
    !subject.settings.conditional &&
    !binding.object.conditional;
  const { span } = binding.object.declaredBy;
  const isInPlace = isSpanWithin(written.origin, span);
  const step = isCertain && binding.subjects.length === 1 ? planSubjectCorrection(wrongSubject, field) : undefined;
  const pair = ({ namespace, name }: BindingSubject | InstallAccount): string =>
    code(`${readableName(namespace)}/${readableName(name)}`);
  return {
    address: binding.object.address,
    subject: `${install.address} ${describeValue(subject.name)}`,
    span: (isInPlace ? written.origin : undefined) ?? subject.settings.at,
    related: [{ message: `The release runs under ${pair(account)}`, span: real.origin ?? install.at }],
    certain: isCertain,
    title: `The binding has the wrong ${field} for the service account of ${code(install.address)}`,
    detail: `This binding names ${pair(subject)}, but the pods run under ${pair(account)}. They do not get the role, and the API server will refuse the requests that need it. Correct the subject.`,
    intent: step && {
      title: `Bind the role to ${pair(account)}`,
      effect: `${pair(account)} gains the role, and ${pair(subject)} loses it.`,
      steps: [step],
    },
  };
}

function planSubjectCorrection(wrongSubject: WrongSubject, field: 'name' | 'namespace'): FixStep | undefined {
  const { binding, subject } = wrongSubject;
  const { site } = subject.settings;
  const value = findCorrectValue(wrongSubject, field);
  if (!value || !site) return undefined;
  if (binding.object.form === 'kubectl') return { kind: 'replace-value', old: subject[field], value };
  const isLooped = binding.object.declaredBy.members.some(({ form }) => form === 'dynamic');
  return isLooped ? undefined : { kind: 'set-attribute', block: site.span, name: field, value };
}

/** The value never refers to the release itself, because the release may wait for the binding. */
function findCorrectValue(
  { install: { declaredBy }, account, binding }: WrongSubject,
  field: 'name' | 'namespace',
): ValueToWrite | undefined {
  const real: Value = account[field];
  const isShared =
    field === 'namespace' &&
    declaredBy.module === binding.object.declaredBy.module &&
    binding.object.form !== 'kubectl';
  const given = isShared ? declaredBy.attribute('namespace') : undefined;
  const expression = given && isSameText(given, real) ? declaredBy.attributeSourceText('namespace') : undefined;
  if (expression !== undefined && !/\b(?:each|count)\./.test(expression)) return { expression };
  const data = textOf(real);
  return data === undefined || real.sensitive ? undefined : { data };
}
