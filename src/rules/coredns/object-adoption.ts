// Importing one of CoreDNS's Kubernetes objects.
import { nameOfKind, NAMESPACE } from '../../eks/kubernetes/coredns.ts';
import type { KubernetesObject } from '../../eks/kubernetes/objects.ts';
import type { RuleContext } from '../rule.ts';
import { clusterOfResource, mayLackCoreDns } from './cluster.ts';
import { deletionsIn } from './deletions.ts';
import { planImports, type Wanted } from './imports.ts';
import { areAllInstances, isDeployed, objectUses, oncePerBlock, type Use } from './uses.ts';

export function importIdOf({ form, kind }: KubernetesObject): string {
  const name = nameOfKind(kind);
  if (form === 'typed') return `${NAMESPACE}/${name}`;
  return `apiVersion=${kind === 'Deployment' ? 'apps/v1' : 'v1'},kind=${kind},namespace=${NAMESPACE},name=${name}`;
}

export const wantedImport = ({ context, part }: Use<KubernetesObject>): Wanted => ({
  context,
  part,
  cluster: clusterOfResource(context.model, part.declaredBy),
  id: { text: importIdOf(part) },
});

export const existsAlready = ({ context: { model }, part }: Use<KubernetesObject>): boolean =>
  !mayLackCoreDns(model, clusterOfResource(model, part.declaredBy));

/** Imported under a new address while the old one is destroyed, the object would be deleted all the same. */
const isBeingDeleted = ({ context, part }: Use<KubernetesObject>): boolean =>
  deletionsIn(context).some(({ former }) => former.kind === part.kind);

export const adoptionOf = oncePerBlock((context: RuleContext, object: KubernetesObject) => {
  const uses = objectUses(context, object);
  return {
    uses,
    isDeployedAnywhere: uses.some(isDeployed),
    imports: planImports(uses.map(wantedImport)),
    isEditable:
      areAllInstances(context, object.declaredBy, uses) && uses.every(existsAlready) && !uses.some(isBeingDeleted),
  };
});
