import { isClusterScoped } from '../../analysis/objects/inventory.ts';
import { BUILT_IN_NAMESPACE, findNamespaceSuppliers } from '../../analysis/objects/needs.ts';
import { hasPlaceholder } from '../../analysis/schemas/patterns.ts';
import type { Problem } from '../../findings/finding.ts';
import { findSyncOption } from '../../model/application.ts';
import { code } from '../../text/prose.ts';
import { nonSensitiveText, textOf } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';
import { isMisspelt } from './sync-options.ts';

const OPTION = 'CreateNamespace=true';

/** The part of `startup-missing-namespace` that concerns the destination of an Argo CD Application. */
export function* checkApplicationNamespaces({ model, base }: RuleContext): Iterable<Problem> {
  for (const application of model.applications?.() ?? []) {
    const { address, namespace, syncOptions, releases } = application;
    const name = nonSensitiveText(namespace);
    if (!namespace || name === undefined || namespace.assumed || BUILT_IN_NAMESPACE.test(name)) continue;
    if (hasPlaceholder(name)) continue;
    if (application.conditional || findSyncOption(syncOptions, 'CreateNamespace') || isMisspelt(application, OPTION))
      continue;
    const isUsed =
      releases.some((release) => textOf(release.namespace) === name && release.chart?.chart) ||
      application.objects().some((object) => !isClusterScoped(object.kind) && textOf(object.namespace) === name);
    if (!isUsed || application.mayNamespaceExist()) continue;
    if (findNamespaceSuppliers(model, application.target().cluster, namespace).length > 0) continue;
    const wasInUse = base?.model?.applications?.().some((other) => textOf(other.namespace) === name);
    yield {
      address,
      subject: 'namespace',
      certain: false,
      advisory: !base || wasInUse,
      span: namespace.origin ?? application.at,
      title: `Nothing creates the namespace ${code(name)}`,
      detail: `The sync fails unless somebody has made it by hand. Add ${code(OPTION)} to ${code('syncOptions')}, or declare the namespace.`,
    };
  }
}
