import { areAllObjectsListed, isClusterScoped } from '../../analysis/objects/inventory.ts';
import { BUILT_IN_NAMESPACE, findNamespaceSuppliers, mayCreateNamespace } from '../../analysis/objects/needs.ts';
import { findProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { HelmInstall, Install } from '../../model/install.ts';
import { type Model, isClusterFullyDeclared } from '../../model/model.ts';
import type { Manifest } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { textOf } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import { checkApplicationNamespaces } from '../argocd/missing-namespace.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { isAddedByChange } from './first-apply.ts';

const CREATES_NAMESPACE = ['kind: Namespace', 'CreateNamespace', 'create namespace', 'create ns'];

export const startupMissingNamespace: Rule = {
  id: 'startup-missing-namespace',
  summary: 'A release or an object goes into a namespace that nothing creates',
  *check(context) {
    yield* checkReleases(context);
    yield* checkManifests(context);
    yield* checkApplicationNamespaces(context);
  },
};

/** Whether the namespace is certainly named, and would have to be created in this unit, where nothing listed does so. */
function isUndeclared(namespace: Value, { target }: Pick<Install, 'target'>, model: Model): boolean {
  if (namespace.sensitive || namespace.assumed || BUILT_IN_NAMESPACE.test(textOf(namespace) ?? '')) return false;
  const { cluster, guessed } = target();
  return (
    !guessed &&
    isClusterFullyDeclared(cluster, model) &&
    !model.unseen.hasPartOffByDefault('namespace', 'release') &&
    findNamespaceSuppliers(model, cluster, namespace).length === 0
  );
}

function* checkReleases(context: RuleContext): Iterable<Problem> {
  const { model } = context;
  for (const install of model.installs) {
    if (install.kind !== 'helm' || install.conditional || mayCreateNamespace(install)) continue;
    const { namespace } = install;
    if (!isUndeclared(namespace, install, model) || mayBeCreatedOutOfView(install, model)) continue;
    yield {
      address: install.address,
      subject: 'namespace',
      certain: false,
      advisory: !isAddedByChange(install, context),
      span: install.namespaceAt ?? install.at,
      title: `Nothing creates the namespace ${code(textOf(namespace) ?? '')}`,
      detail: `Helm will refuse to install the release unless somebody has made it by hand. Set ${code('create_namespace = true')}, or declare the namespace.`,
    };
  }
}

function mayBeCreatedOutOfView(install: HelmInstall, { unseen, installs }: Model): boolean {
  // A chart that the catalog lacks may hold namespaces.
  const mayMakeIt = (other: Install): boolean =>
    other.kind === 'helm' && (other.chart?.source !== 'catalog' || findProfile(other)?.createsNamespaces === true);
  return (
    installs.some((other) => other !== install && mayMakeIt(other)) ||
    unseen.scripts().length > 0 ||
    unseen.hasUnreadManifests() ||
    CREATES_NAMESPACE.some((words) => unseen.mayBeAppliedByOtherTool(words, textOf(install.namespace) ?? ''))
  );
}

/** One finding for each namespace. One that a release goes into is that release's finding. */
function* checkManifests({ model, base }: RuleContext): Iterable<Problem> {
  const isHomeless = (manifest: Manifest): boolean => {
    const { kind, namespace, conditional, target } = manifest;
    if (!namespace || conditional || isClusterScoped(kind) || !isUndeclared(namespace, manifest, model)) return false;
    return (
      !model.installs.some((install) => install.kind === 'helm' && mayMatch(install.namespace, namespace)) &&
      areAllObjectsListed(model, target().cluster) &&
      !model.unseen.mayBeDeclaredElsewhere('namespace', textOf(namespace) ?? '')
    );
  };
  const homeless = model.manifests().items.filter(isHomeless);
  for (const [name = '', [first, ...others]] of groupBy(homeless, ({ namespace }) => textOf(namespace))) {
    const wasInUse = base?.model?.manifests().items.some(({ namespace }) => textOf(namespace) === name);
    yield {
      address: first.address,
      subject: `namespace ${name}`,
      certain: false,
      advisory: !base || wasInUse,
      span: first.namespace?.origin ?? first.at,
      title: `Nothing creates the namespace ${code(name)}`,
      detail: `Kubernetes will refuse the ${formatObjectLabel(first)} unless somebody has made the namespace by hand. Declare the namespace.`,
      related: others.map(({ at }) => ({ message: 'This goes into it too', span: at })),
    };
  }
}
