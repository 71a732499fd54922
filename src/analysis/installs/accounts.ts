// The service accounts that an install's pods run under, for releases and managed add-ons alike.
import { findManagedFacts } from '../../catalog/find-profile.ts';
import type { ChartObjects, RenderedServiceAccount, RenderedWorkload } from '../../helm/chart/types.ts';
import { memoizeForUnit } from '../../util/memoize.ts';
import type { Span } from '../../text/span.ts';
import { toBoolean, string, textOf, valueAt } from '../../value/access.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { findAwsCaller } from '../identity/callers.ts';
import { listDeclaredAccounts, readRoleAnnotation, type DeclaredAccount } from '../../model/objects.ts';
import { isSameText } from '../../value/matching.ts';
import type { HelmInstall, Install, ManagedInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { findNewestChartKnowledge, toTemplateInputs } from './rendering.ts';

export interface InstallAccount {
  readonly install: Install;
  /** The account's name. It has no origin when the chart or EKS chooses it. */
  readonly name: Value;
  readonly namespace: Value;
  /** Whether the install itself creates it. Undefined when that cannot be told. */
  readonly created: boolean | undefined;
  /** Where a value tells the chart not to create it. */
  readonly switchedOffAt?: Span;
  /** Its pods are the ones that call AWS. */
  readonly isController: boolean;
  /** The role that the install asks for, which counts only if it creates the account. Unknown when it may ask. */
  readonly roleArn?: Value;
  /** The values path that names it. */
  readonly namePath?: KeyPath;
  /** The values path that annotates it. */
  readonly annotationsPath?: KeyPath;
  /** The chart's workloads that run under it, those switched off included. Undefined for a managed add-on. */
  readonly workloads?: readonly RenderedWorkload[];
  /** False when the chart's version is not pinned, or the versions in question name their accounts differently. */
  readonly certain: boolean;
}

const accountNamesKey = ({ serviceAccounts }: ChartObjects): string =>
  JSON.stringify(serviceAccounts.map(({ name, rendered }) => [textOf(name.value), rendered]));

/** Renders the objects of the newest chart version that the release may install. */
function renderNewestChart(install: HelmInstall): { objects: ChartObjects; certain: boolean } | undefined {
  const matched = install.chart?.version.releases ?? [];
  const release = toTemplateInputs(install);
  const objects = findNewestChartKnowledge(install)?.objects(release);
  if (!objects) return undefined;
  const oldest = matched.length === 1 ? objects : matched[0]?.knowledge()?.objects(release);
  return { objects, certain: oldest !== undefined && accountNamesKey(oldest) === accountNamesKey(objects) };
}

function runsUnder({ serviceAccountName: used }: RenderedWorkload, { name }: RenderedServiceAccount): boolean {
  if (textOf(used.value) !== undefined && textOf(name.value) !== undefined) return isSameText(used.value, name.value);
  return used.sources[0]?.join() === name.sources[0]?.join();
}

/**
 * Some charts write the annotation from a `roleArn` value, behind an `if` that an unknown ARN leaves undecided. The
 * value itself then says more than the rendered annotation, since it keeps its reference to the role.
 */
function findRequestedRole({ annotations }: RenderedServiceAccount, { values }: HelmInstall): Value | undefined {
  const arn = readRoleAnnotation(annotations.value);
  const path = annotations.sources.find((source) => source.at(-1) === 'roleArn');
  const isUndecided = arn?.kind === 'unknown' && !arn.reference && !arn.candidates;
  return (isUndecided && path ? valueAt(values.effective, path) : undefined) ?? arn;
}

function listReleaseAccounts(install: HelmInstall): InstallAccount[] {
  const chart = renderNewestChart(install);
  if (!chart || install.options.hasPostRenderer) return [];
  const controller = findAwsCaller(install)?.template;
  return chart.objects.serviceAccounts.map((account) => ({
    install,
    name: account.name.value,
    namespace: account.namespace.value,
    created: account.rendered,
    switchedOffAt: account.switches
      .map((path) => valueAt(install.values.effective, path))
      .find((value) => toBoolean(value) === false)?.origin,
    isController: controller?.test(account.template) ?? false,
    roleArn: findRequestedRole(account, install),
    annotationsPath: account.annotations.sources.find((path) => /account.*annotations$/i.test(path.join())),
    namePath: account.name.sources.find((path) => /account.*name$/i.test(path.join())),
    workloads: chart.objects.workloads.filter((workload) => runsUnder(workload, account)),
    certain: chart.certain && !account.assumed,
  }));
}

/** For a managed add-on, we know only the accounts that call AWS. */
function listAddonAccounts(install: ManagedInstall): InstallAccount[] {
  const known = findManagedFacts(install)?.account;
  if (!known) return [];
  const annotations = valueAt(install.values.effective, ['controller', 'serviceAccount', 'annotations']);
  const shared = {
    install,
    namespace: install.movedNamespace ?? string(known.namespace),
    created: true,
    certain: true,
  };
  return [
    {
      ...shared,
      name: string(known.name),
      isController: true,
      roleArn: install.roleArn ?? readRoleAnnotation(annotations),
    },
    ...(known.nodeName ? [{ ...shared, name: string(known.nodeName), isController: false }] : []),
  ];
}

/** Empty when the chart or the add-on is not one that we know. Accounts that the values switch off are listed too. */
export const listServiceAccounts = memoizeForUnit((install: Install): readonly InstallAccount[] =>
  install.kind === 'helm' ? listReleaseAccounts(install) : listAddonAccounts(install),
);

/** The resource or manifest that certainly declares this account on the install's cluster. */
export const findDeclaredAccount = (account: InstallAccount, model: Model): DeclaredAccount | undefined =>
  listDeclaredAccounts(model).find(
    ({ name, namespace, target }) =>
      isSameText(name, account.name) &&
      isSameText(namespace, account.namespace) &&
      target().cluster === account.install.target().cluster,
  );
