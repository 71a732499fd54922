import { accountsOf, type InstallAccount } from '../eks/installs/accounts.ts';
import type { Binding, Subject } from '../eks/kubernetes/rbac.ts';
import { declaredAccounts } from '../eks/kubernetes/service-accounts.ts';
import { isSame, mayMatch } from '../eks/matching.ts';
import type { HelmInstall, Model } from '../eks/model.ts';
import { withoutKeys } from '../eks/part.ts';
import type { Problem } from '../findings/finding.ts';
import type { Step, Written } from '../findings/intent.ts';
import { code } from '../text/prose.ts';
import { liesIn } from '../text/span.ts';
import { textOf } from '../value/access.ts';
import { describe } from '../value/strings.ts';
import type { Value } from '../value/value.ts';
import { readableName } from './common/wording.ts';
import { isNamedOnlyFor } from './identity/naming.ts';
import { boundReleases, mayBind, mayHideRbac, mayName, type BoundRelease } from './rbac/bindings.ts';
import { agreed, hasRbacOff, NO_VALUES } from './rbac/chart.ts';
import type { Rule } from './rule.ts';

interface Miss {
  readonly install: HelmInstall;
  readonly account: InstallAccount;
  readonly binding: Binding;
  readonly subject: Subject;
}

export const rbacWrongSubject: Rule = {
  id: 'rbac-wrong-subject',
  summary: 'A binding that is meant for a release names the wrong service account',
  *check({ model }) {
    for (const release of boundReleases(model)) {
      const misses = [...standIns(release), ...staleGrants(release)];
      if (misses.length === 0 || mayHideRbac(release.install, model)) continue;
      const distinct = new Map(misses.map((miss) => [miss.subject, miss]));
      for (const miss of distinct.values()) if (!namesAnother(miss.subject, model)) yield problemOf(miss);
    }
  },
};

/** Bindings that take the place of the chart's own, when none of them reaches an account. */
function standIns({ install, accounts, bindings }: BoundRelease): Miss[] {
  const unbound = accounts.filter((account) => account.certain && !bindings.some((each) => mayBind(each, account)));
  const misses = unbound
    .flatMap((account) =>
      bindings.flatMap((binding) => binding.subjects.map((subject) => ({ install, account, binding, subject }))),
    )
    .filter((miss) => isMeant(miss, accounts.length === 1));
  return misses.length > 0 && hasRbacOff(install) ? misses : [];
}

/** Bindings that `rbac-ignored-rules` wrote for an account that the values have since renamed. */
function staleGrants({ install, accounts, bindings }: BoundRelease): Miss[] {
  const stem = `${textOf(install.namespace)}:${textOf(install.releaseName)}:extra`;
  return bindings.flatMap((binding) => {
    const [subject, ...others] = binding.subjects;
    const isGrant = textOf(binding.object.name)?.replace(/-\d+$/, '') === stem;
    if (!isGrant || subject?.kind !== 'ServiceAccount' || others.length > 0) return [];
    const formerly = agreed(install, ({ objectsWith }) =>
      objectsWith(NO_VALUES).serviceAccounts.findIndex(({ name }) => isSame(name.value, subject.name)),
    );
    const account = accounts.length === 1 ? accounts[0] : accountsOf(install)[formerly ?? -1];
    return account?.certain && !mayBind(binding, account) ? [{ install, account, binding, subject }] : [];
  });
}

/** It has the account's name; or it is the only subject, and the release's or the chart's name or `depends_on` ties it. */
function isMeant({ install, account, binding, subject }: Miss, isOnlyAccount: boolean): boolean {
  if (subject.kind !== 'ServiceAccount') return false;
  if (isSame(subject.name, account.name)) return true;
  if (!isOnlyAccount || binding.subjects.length > 1 || !isSame(subject.namespace, account.namespace)) return false;
  const isAwaited = install.dependencies().includes(withoutKeys(binding.object.address));
  const name = textOf(subject.name);
  return name !== undefined && (isAwaited || isNamedOnlyFor(account, name) || name === textOf(install.releaseName));
}

/** An account that exists is a fair subject. */
const namesAnother = (subject: Subject, model: Model): boolean =>
  [...model.installs.flatMap(accountsOf), ...declaredAccounts(model.configuration)].some((other) =>
    mayName(subject, other),
  );

function problemOf(miss: Miss): Problem {
  const { install, account, binding, subject } = miss;
  const field = mayMatch(subject.name, account.name) ? 'namespace' : 'name';
  const [written, real] = [subject[field], account[field]];
  const isCertain = !written.assumed && !real.assumed && !subject.settings.conditional && !binding.object.conditional;
  const { span } = binding.object.declaredBy;
  const isInPlace = liesIn(written.origin, span);
  const step = isCertain && binding.subjects.length === 1 ? correction(miss, field) : undefined;
  const pair = ({ namespace, name }: Subject | InstallAccount): string =>
    code(`${readableName(namespace)}/${readableName(name)}`);
  return {
    address: binding.object.address,
    subject: `${install.address} ${describe(subject.name)}`,
    span: (isInPlace ? written.origin : undefined) ?? subject.settings.at,
    related: [{ message: `The release runs under ${pair(account)}`, span: real.origin ?? install.at }],
    severity: isCertain ? 'error' : 'warning',
    title: `The binding has the wrong ${field} for the service account of ${code(install.address)}`,
    detail: `This binding names ${pair(subject)}, but the pods run under ${pair(account)}. They do not get the role, and the API server will refuse the requests that need it. Correct the subject.`,
    intent: step && {
      title: `Bind the role to ${pair(account)}`,
      effect: `${pair(account)} gains the role, and ${pair(subject)} loses it.`,
      steps: [step],
    },
  };
}

function correction(miss: Miss, field: 'name' | 'namespace'): Step | undefined {
  const { binding, subject } = miss;
  const { site } = subject.settings;
  const value = rightValue(miss, field);
  if (!value || !site) return undefined;
  if (binding.object.form === 'kubectl') return { kind: 'replace-value', old: subject[field], value };
  const isLooped = binding.object.declaredBy.members.some(({ form }) => form === 'dynamic');
  return isLooped ? undefined : { kind: 'set-attribute', block: site.span, name: field, value };
}

/** Never through the release itself, which may wait for the binding. */
function rightValue(
  { install: { declaredBy }, account, binding }: Miss,
  field: 'name' | 'namespace',
): Written | undefined {
  const real: Value = account[field];
  const isShared =
    field === 'namespace' &&
    declaredBy.module === binding.object.declaredBy.module &&
    binding.object.form !== 'kubectl';
  const given = isShared ? declaredBy.attribute('namespace') : undefined;
  const expression = given && isSame(given, real) ? declaredBy.written('namespace') : undefined;
  if (expression !== undefined && !/\b(?:each|count)\./.test(expression)) return { expression };
  const data = textOf(real);
  return data === undefined || real.sensitive ? undefined : { data };
}
