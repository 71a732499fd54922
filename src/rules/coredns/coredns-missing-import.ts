import {
  findCoreDnsObjects,
  findServerSideApplyBlock,
  isObjectUncertain,
  coreDnsObjectName,
} from '../../sources/terraform/kubernetes/coredns.ts';
import { classifyDeploymentCoverage } from '../../sources/terraform/kubernetes/coredns-deployment.ts';
import { listFieldsToIgnore } from '../../sources/terraform/kubernetes/coredns-fields.ts';
import type { TypedObject, TerraformObject } from '../../sources/terraform/kubernetes/objects.ts';
import type { Assessment, Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { code, formatList, joinSentences } from '../../text/prose.ts';
import { checkAddonIsImported } from './addon-adoption.ts';
import { planLifecycleProtection } from './blocks.ts';
import { listBaseCoreDnsObjects, existedInBase } from './cluster.ts';
import { buildImportAdvice } from './import-advice.ts';
import { lacksImport } from './imports.ts';
import { planObjectAdoption, isCreatedByEks, toObjectImportRequest } from './object-adoption.ts';
import { isOffInEveryCaller, needsOwnImport, oncePerBlock, commonValue } from './uses.ts';
import type { TerraformRule, TerraformRuleContext } from '../terraform-rule.ts';

const OVERWRITES: Readonly<Record<string, string>> = {
  Deployment: 'The apply rewrites the live spec from this one, drops whatever it leaves out, and restarts the pods.',
  ConfigMap: 'The apply overwrites the Corefile with the one written here, and drops other `data` keys.',
  Service: 'The apply overwrites the live spec with what is written here. A `cluster_ip` must match the live one.',
  ServiceAccount: 'The apply overwrites its annotations and secrets with those written here.',
};

export const corednsMissingImport: TerraformRule = {
  id: 'coredns-missing-import',
  summary: 'Terraform would create a CoreDNS object that EKS has already created',
  adopts: true,
  *check(context) {
    for (const object of findCoreDnsObjects(context.model.configuration)) {
      if (needsImport(context, object)) yield describeMissingImport(context, object);
    }
    if (context.importCoreDns) yield* checkAddonIsImported(context);
  },
};

const isPartial = (object: TerraformObject): boolean =>
  object.kind === 'Deployment' && classifyDeploymentCoverage(object).kind === 'partial';

function needsImport(context: TerraformRuleContext, object: TerraformObject): boolean {
  // kubectl applies over what exists.
  if (object.form === 'kubectl' || !lacksImport(context.model.configuration, object)) return false;
  const use = { context, declaration: object };
  if (!isCreatedByEks(use) || !needsOwnImport(use, planObjectAdoption(context, object).isDeployedAnywhere))
    return false;
  if (isOffInEveryCaller(use, planObjectAdoption(context, object).uses)) return false;
  if (object.form === 'manifest')
    return !isPartial(object) && !(object.kind === 'Deployment' && findServerSideApplyBlock(object));
  // The fix for a partial Deployment includes the import when it can, so no second finding is needed.
  return !isPartial(object) || planObjectAdoption(context, object).imports.obstacle !== undefined;
}

/** Only a resource that the change adds is known not to be in Terraform's state. */
function assessMissingImport(context: TerraformRuleContext, object: TerraformObject): Assessment & { outcome: string } {
  if (context.base && existedInBase(context, listBaseCoreDnsObjects(context), object)) {
    const outcome =
      'It may be in state, but EKS creates it in every new cluster, where the apply then fails. Import it.';
    return { certain: false, advisory: true, outcome };
  }
  const certain = context.base !== undefined && !isObjectUncertain(object);
  const outcome = `EKS has already created it, so the apply fails${certain ? '' : ' unless it is in state'}. Import it.`;
  return { certain, outcome };
}

/** Says what the user must settle before importing, in the cases where that keeps us from writing the import. */
function findImportCaveat(object: TerraformObject): string | undefined {
  if (isPartial(object)) return 'Set `ignore_changes = all` on it first, or the apply after the import takes DNS down.';
  if (object.form !== 'typed') return 'Give it a `field_manager` block with `force_conflicts = true` too.';
  const isUnknown =
    object.kind === 'Deployment' ? classifyDeploymentCoverage(object).kind === 'unknown' : !listFieldsToIgnore(object);
  return isUnknown
    ? 'Some of it cannot be evaluated. Check the plan of the import: what the resource leaves out is taken away.'
    : undefined;
}

function describeMissingImport(context: TerraformRuleContext, object: TerraformObject): Problem {
  const { outcome, ...assessment } = assessMissingImport(context, object);
  const caveat = findImportCaveat(object);
  const { obstacle } = planObjectAdoption(context, object).imports;
  const { notes, ...advice } = buildImportAdvice(
    toObjectImportRequest({ context, declaration: object }),
    obstacle,
    caveat !== undefined,
  );
  return {
    address: object.address,
    subject: object.kind,
    ...assessment,
    span: object.at,
    title: `The ${object.kind} ${code(coreDnsObjectName(object.kind))} has no \`import\` block`,
    detail: joinSentences(outcome, caveat, ...notes),
    ...advice,
    intent: object.form === 'typed' ? proposeImport(context, object) : undefined,
  };
}

const proposeImport = oncePerBlock((context: TerraformRuleContext, object: TypedObject): Intent | undefined => {
  const { uses, imports, isEditable } = planObjectAdoption(context, object);
  const kept = commonValue(
    uses.map(({ declaration }) =>
      declaration.form === 'typed' && !findImportCaveat(declaration) ? listFieldsToIgnore(declaration) : undefined,
    ),
  );
  if (!isEditable || imports.obstacle || !kept) return undefined;
  const isReadOnly = object.kind === 'Deployment' && classifyDeploymentCoverage(object).kind === 'read-only';
  const effect = joinSentences(
    `Terraform adopts the live ${object.kind}.`,
    isReadOnly ? 'It leaves the spec as it is.' : OVERWRITES[object.kind],
    kept.length > 0 && `It keeps what EKS set, by ignoring ${formatList(kept.map(code), 'and', 8)}.`,
    '`prevent_destroy` also stops a deliberate `destroy`.',
    ...imports.notes,
  );
  return {
    title: `Import the ${object.kind} ${code(coreDnsObjectName(object.kind))}`,
    effect,
    steps: [...imports.steps, ...planLifecycleProtection(object.declaredBy, kept)],
    imports: true,
  };
});
