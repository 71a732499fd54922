import { findProfile } from '../../catalog/find-profile.ts';
import { mayMatch } from '../../value/matching.ts';
import type { HelmInstall, Install } from '../../model/install.ts';
import { type Model, isClusterFullyDeclared } from '../../model/model.ts';
import { code } from '../../text/prose.ts';
import { textOf } from '../../value/access.ts';
import type { Rule } from '../rule.ts';
import { isAddedByChange } from './first-apply.ts';
import { isCertainlyOff } from '../../model/declaration.ts';

const BUILT_IN = /^(?:default|kube-system|kube-public|kube-node-lease|)$/;

export const startupMissingNamespace: Rule = {
  id: 'startup-missing-namespace',
  summary: 'A release goes into a namespace that nothing creates',
  *check(context) {
    const { model } = context;
    for (const install of model.installs) {
      if (install.kind !== 'helm' || install.conditional || mayCreateNamespace(install)) continue;
      const { namespace } = install;
      const { cluster, guessed } = install.target();
      if (namespace.sensitive || namespace.assumed || BUILT_IN.test(textOf(namespace) ?? '')) continue;
      if (guessed || !isClusterFullyDeclared(cluster, model) || mayBeCreated(install, model)) continue;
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
  },
};

function mayCreateNamespace({ options: { createNamespace: creates } }: HelmInstall): boolean {
  return creates !== undefined && creates.kind !== 'null' ? !isCertainlyOff(creates) : creates?.assumed === true;
}

function mayBeCreated(install: HelmInstall, model: Model): boolean {
  const { namespace } = install;
  const { unseen, installs } = model;
  const mayMakeIt = (other: Install): boolean => {
    // A managed add-on may create a namespace with a name like its own.
    if (other.kind === 'managed')
      return other.movedNamespace !== undefined || sharesWord(other.name, textOf(namespace));
    // A chart that the catalog lacks may hold namespaces.
    const isPlain = other.chart?.source === 'catalog' && !findProfile(other)?.createsNamespaces;
    return !isPlain || (mayCreateNamespace(other) && mayMatch(other.namespace, namespace));
  };
  return (
    model.objects(['Namespace']).some(({ name }) => mayMatch(name, namespace)) ||
    installs.some((other) => other !== install && mayMakeIt(other)) ||
    unseen.scripts().length > 0 ||
    unseen.hasUnreadManifests() ||
    unseen.hasPartOffByDefault('namespace', 'release')
  );
}

const sharesWord = (name: string | undefined, namespace = ''): boolean =>
  name === undefined || name.split('-').some((word) => namespace.split('-').includes(word));
