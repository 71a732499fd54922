// Importing one of CoreDNS's Kubernetes objects.
import { coreDnsObjectName, COREDNS_NAMESPACE } from '../../sources/terraform/kubernetes/coredns.ts';
import { findResourceCluster, mayLackCoreDns } from './cluster.ts';
import { listCoreDnsDeletions } from './deletions.ts';
import { planImports, type ImportRequest } from './imports.ts';
import { areAllInstances, isDeployed, findObjectUses, oncePerBlock, type DeclarationUse } from './uses.ts';
import type { TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { TerraformRuleContext } from '../terraform-rule.ts';

export function expectedImportId({ form, kind }: TerraformObject): string {
  const name = coreDnsObjectName(kind);
  if (form === 'typed') return `${COREDNS_NAMESPACE}/${name}`;
  return `apiVersion=${kind === 'Deployment' ? 'apps/v1' : 'v1'},kind=${kind},namespace=${COREDNS_NAMESPACE},name=${name}`;
}

export const toObjectImportRequest = ({ context, declaration }: DeclarationUse<TerraformObject>): ImportRequest => ({
  context,
  declaration,
  cluster: findResourceCluster(context.model, declaration.declaredBy),
  id: { text: expectedImportId(declaration) },
});

export const isCreatedByEks = ({ context: { model }, declaration }: DeclarationUse<TerraformObject>): boolean =>
  !mayLackCoreDns(model, findResourceCluster(model, declaration.declaredBy));

/** Imported under a new address while the old one is destroyed, the object would be deleted all the same. */
const isBeingDeleted = ({ context, declaration }: DeclarationUse<TerraformObject>): boolean =>
  listCoreDnsDeletions(context).some(({ former }) => former.kind === declaration.kind);

export const planObjectAdoption = oncePerBlock((context: TerraformRuleContext, object: TerraformObject) => {
  const uses = findObjectUses(context, object);
  return {
    uses,
    isDeployedAnywhere: uses.some(isDeployed),
    imports: planImports(uses.map(toObjectImportRequest)),
    isEditable:
      areAllInstances(context, object.declaredBy, uses) && uses.every(isCreatedByEks) && !uses.some(isBeingDeleted),
  };
});
