import { findKubernetesObjects } from '../../sources/terraform/kubernetes/objects.ts';
import { hasUnreadManifests } from '../../sources/terraform/kubernetes/rbac.ts';
import { mayMatch } from '../../value/matching.ts';
import type { HelmInstall, Install, Model } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { toBoolean, textOf } from '../../value/access.ts';
import { hasResourceOffByDefault, isClusterFullyDeclared } from '../../analysis/completeness.ts';
import type { Rule } from '../rule.ts';
import { isAddedByChange } from './first-apply.ts';

const BUILT_IN = /^(?:default|kube-system|kube-public|kube-node-lease|)$/;
const MAY_MAKE_NAMESPACES = ['kubernetes_namespace', 'kubernetes_namespace_v1', 'helm_release'];

export const startupMissingNamespace: Rule = {
  id: 'startup-missing-namespace',
  summary: 'A release goes into a namespace that nothing creates',
  *check(context) {
    const { model } = context;
    for (const install of model.installs) {
      if (install.kind !== 'helm' || install.conditional || mayCreateNamespace(install)) continue;
      const { namespace, declaredBy } = install;
      const { cluster, guessed } = install.target();
      if (namespace.sensitive || namespace.assumed || BUILT_IN.test(textOf(namespace) ?? '')) continue;
      if (guessed || !isClusterFullyDeclared(cluster, model) || mayBeCreated(install, model)) continue;
      yield {
        address: install.address,
        subject: 'namespace',
        certain: false,
        advisory: !isAddedByChange(install, context),
        span: declaredBy.members.find(({ name }) => name === 'namespace')?.valueSpan ?? install.at,
        title: `Nothing creates the namespace ${code(textOf(namespace) ?? '')}`,
        detail: `Helm will refuse to install the release unless somebody has made it by hand. Set ${code('create_namespace = true')}, or declare the namespace.`,
      };
    }
  },
};

/** Registry modules have defaults of their own for this. */
function mayCreateNamespace({ declaredBy }: Install): boolean {
  const creates = declaredBy.attribute('create_namespace');
  const isOff = !creates || (!creates.assumed && (creates.kind === 'null' || toBoolean(creates) === false));
  return 'source' in declaredBy || !isOff;
}

function mayBeCreated(install: HelmInstall, model: Model): boolean {
  const { namespace } = install;
  const { configuration, installs } = model;
  const mayMakeIt = (other: Install): boolean => {
    // A managed add-on makes a namespace that is named much as it is.
    if (other.kind === 'managed')
      return other.movedNamespace !== undefined || sharesWord(other.name, textOf(namespace));
    // Any other chart may hold namespaces, and Argo CD may make them.
    const isPlain = other.chart?.source === 'catalog' && other.name !== 'argo-cd';
    return !isPlain || (mayCreateNamespace(other) && mayMatch(other.namespace, namespace));
  };
  return (
    findKubernetesObjects(configuration, ['Namespace']).some(({ name }) => mayMatch(name, namespace)) ||
    installs.some((other) => other !== install && mayMakeIt(other)) ||
    configuration.resources(['null_resource', 'terraform_data']).length > 0 ||
    hasUnreadManifests(configuration) ||
    hasResourceOffByDefault(MAY_MAKE_NAMESPACES, model)
  );
}

const sharesWord = (name: string | undefined, namespace = ''): boolean =>
  name === undefined || name.split('-').some((word) => namespace.split('-').includes(word));
