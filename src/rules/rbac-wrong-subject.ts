import { isSame, mayMatch } from '../eks/iam/patterns.ts';
import { accountsOf, type InstallAccount } from '../eks/installs/accounts.ts';
import type { Binding, Subject } from '../eks/kubernetes/rbac.ts';
import { declaredAccounts } from '../eks/kubernetes/service-accounts.ts';
import type { HelmInstall, Model } from '../eks/model.ts';
import { withoutKeys } from '../eks/part.ts';
import type { Problem } from '../findings/finding.ts';
import type { Step, Written } from '../findings/intent.ts';
import { code } from '../text/prose.ts';
import { contains } from '../text/span.ts';
import { textOf } from '../value/access.ts';
import { describe } from '../value/strings.ts';
import type { Value } from '../value/value.ts';
import { boundReleases, mayBind, mayHideRbac, mayName } from './rbac/bindings.ts';
import { hasRbacOff } from './rbac/chart.ts';
import type { Rule } from './rule.ts';

interface Miss {
  readonly install: HelmInstall;
  readonly account: InstallAccount;
  readonly binding: Binding;
  readonly subject: Subject;
}

export const rbacWrongSubject: Rule = {
  id: 'rbac-wrong-subject',
  summary: "A binding that stands in for a chart's RBAC names the wrong service account",
  *check({ model }) {
    for (const { install, accounts, bindings } of boundReleases(model)) {
      const unbound = accounts.filter((account) => account.certain && !bindings.some((each) => mayBind(each, account)));
      if (unbound.length === 0 || !hasRbacOff(install) || mayHideRbac(install, model)) continue;
      const misses = unbound.flatMap((account) =>
        bindings.flatMap((binding) => binding.subjects.map((subject) => ({ install, account, binding, subject }))),
      );
      for (const miss of misses) {
        if (isMeant(miss, accounts.length === 1) && !namesAnother(miss.subject, model)) yield problemOf(miss);
      }
    }
  },
};

/** It has the account's name; or it is the only subject, and the release's or the chart's name or `depends_on` ties it. */
function isMeant({ install, account, binding, subject }: Miss, isOnlyAccount: boolean): boolean {
  if (subject.kind !== 'ServiceAccount') return false;
  if (isSame(subject.name, account.name)) return true;
  if (!isOnlyAccount || binding.subjects.length > 1 || !isSame(subject.namespace, account.namespace)) return false;
  const isAwaited = install.dependencies().includes(withoutKeys(binding.object.address));
  const name = textOf(subject.name);
  return name !== undefined && (isAwaited || name === install.name || name === textOf(install.releaseName));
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
  const isInPlace = written.origin?.file === span.file && contains(span, written.origin);
  const step = isCertain && binding.subjects.length === 1 ? correction(miss, field) : undefined;
  const pair = ({ namespace, name }: Subject | InstallAccount): string =>
    code(`${describe(namespace)}/${describe(name)}`);
  return {
    address: binding.object.address,
    subject: `${install.address} ${describe(subject.name)}`,
    span: (isInPlace ? written.origin : undefined) ?? subject.settings.at,
    related: [{ message: `The release runs under ${pair(account)}`, span: real.origin ?? install.at }],
    severity: isCertain ? 'error' : 'warning',
    title: `The binding has the wrong ${field} for the service account of ${code(install.address)}`,
    detail: `The chart's own RBAC is off, and this binding names ${pair(subject)}, but the pods run under ${pair(account)}. The API server will refuse their requests. Correct the subject, or turn the chart's RBAC on.`,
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
