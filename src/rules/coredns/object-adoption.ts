// Importing one of CoreDNS's Kubernetes objects.
import { coreDnsObjectName, COREDNS_NAMESPACE } from '../../sources/terraform/kubernetes/coredns.ts';
import type { KubernetesObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { RuleContext } from '../rule.ts';
import { findResourceCluster, mayLackCoreDns } from './cluster.ts';
import { listCoreDnsDeletions } from './deletions.ts';
import { planImports, type ImportRequest } from './imports.ts';
import { areAllInstances, isDeployed, findObjectUses, oncePerBlock, type DeclarationUse } from './uses.ts';

export function expectedImportId({ form, kind }: KubernetesObject): string {
  const name = coreDnsObjectName(kind);
  if (form === 'typed') return `${COREDNS_NAMESPACE}/${name}`;
  return `apiVersion=${kind === 'Deployment' ? 'apps/v1' : 'v1'},kind=${kind},namespace=${COREDNS_NAMESPACE},name=${name}`;
}

export const toObjectImportRequest = ({ context, declaration }: DeclarationUse<KubernetesObject>): ImportRequest => ({
  context,
  declaration,
  cluster: findResourceCluster(context.model, declaration.declaredBy),
  id: { text: expectedImportId(declaration) },
});

export const isCreatedByEks = ({ context: { model }, declaration }: DeclarationUse<KubernetesObject>): boolean =>
  !mayLackCoreDns(model, findResourceCluster(model, declaration.declaredBy));

/** Imported under a new address while the old one is destroyed, the object would be deleted all the same. */
const isBeingDeleted = ({ context, declaration }: DeclarationUse<KubernetesObject>): boolean =>
  listCoreDnsDeletions(context).some(({ former }) => former.kind === declaration.kind);

export const planObjectAdoption = oncePerBlock((context: RuleContext, object: KubernetesObject) => {
  const uses = findObjectUses(context, object);
  return {
    uses,
    isDeployedAnywhere: uses.some(isDeployed),
    imports: planImports(uses.map(toObjectImportRequest)),
    isEditable:
      areAllInstances(context, object.declaredBy, uses) && uses.every(isCreatedByEks) && !uses.some(isBeingDeleted),
  };
});
