// Importing the managed add-on. Only the user knows whether it exists, so this runs on request.
import type { Problem } from '../../findings/finding.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import type { Instance } from '../../terraform/types.ts';
import { toQuotedStringContent } from '../../text/in-quotes.ts';
import { joinSentences } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { toBoolean } from '../../value/access.ts';
import { findManagedCoreDns } from './cluster.ts';
import { buildImportAdvice } from './import-advice.ts';
import { lacksImport, planImports, type ImportRequest } from './imports.ts';
import { findRootExpression } from './repetition.ts';
import {
  isDeployed,
  needsOwnImport,
  oncePerBlock,
  commonValue,
  findDeclarationUses,
  type DeclarationUse,
} from './uses.ts';
import { type TerraformManagedInstall, terraformBlock } from '../../sources/terraform/model.ts';
import type { TerraformRuleContext } from '../terraform-rule.ts';

const REPLACED_WHOLE = 'The apply replaces `configuration_values` whole, so first copy the live configuration into it.';

export function* checkAddonIsImported(context: TerraformRuleContext): Generator<Problem> {
  for (const addon of findManagedCoreDns(context.model)) {
    const use = { context, declaration: addon };
    if (!lacksImport(context.model.configuration, addon)) continue;
    const { isDeployedAnywhere, imports, intent } = planAddonAdoption(context, addon);
    if (!needsOwnImport(use, isDeployedAnywhere)) continue;
    const { notes, ...advice } = buildImportAdvice(toAddonImportRequest(use), imports.obstacle);
    const check = 'Import it only if `aws eks list-addons` shows `coredns`: otherwise the plan fails.';
    yield {
      address: addon.address,
      subject: 'add-on',
      certain: false,
      advisory: true,
      span: addon.at,
      title: 'The managed add-on `coredns` has no `import` block',
      detail: joinSentences(check, REPLACED_WHOLE, ...notes),
      ...advice,
      intent,
    };
  }
}

function toAddonImportRequest({ context, declaration }: DeclarationUse<TerraformManagedInstall>): ImportRequest {
  const { cluster } = declaration.target();
  const { name, definition } = cluster;
  // Version 21 of the EKS module calls it `name`.
  const input = ['cluster_name', 'name'].find((one) =>
    declaration.declaredBy.members.some((member) => member.name === one),
  );
  const written = input && findRootExpression(declaration.declaredBy, input);
  const expression = written ?? context.model.clusterExpressions(cluster, context.model.configuration.top).name;
  const isPublic = name?.kind === 'string' && !name.sensitive;
  const isConstant = (text: string | undefined): boolean => isPublic && text === JSON.stringify(name.value);
  const isLiteral = isConstant(expression) || isConstant(definition && nameAsWritten(terraformBlock(definition)));
  const id = {
    text: isPublic && !name.assumed ? `${name.value}:coredns` : undefined,
    expression:
      expression === undefined || isLiteral || name?.sensitive
        ? undefined
        : `"${toQuotedStringContent(expression)}:coredns"`,
  };
  return { context, declaration, cluster, id };
}

const nameAsWritten = (cluster: Instance): string | undefined =>
  cluster.attributeSourceText('cluster_name') ?? cluster.attributeSourceText('name');

/** Undefined when it cannot be set for CoreDNS alone. */
function planPreserve({
  context: { model },
  declaration: { site, preserve },
}: DeclarationUse<TerraformManagedInstall>): FixStep[] | undefined {
  if (toBoolean(preserve) === true) return [];
  if (!site) return undefined;
  const sharing = model.installs.filter((other) => other.site && spanKey(other.site.span) === spanKey(site.span));
  if (sharing.some(({ name }) => name !== 'coredns')) return undefined;
  return [{ kind: 'set-attribute', block: site.span, name: 'preserve', value: { data: true } }];
}

const planAddonAdoption = oncePerBlock((context: TerraformRuleContext, addon: TerraformManagedInstall) => {
  const uses = findDeclarationUses(context, addon, ({ model }) => findManagedCoreDns(model));
  const imports = planImports(uses.map(toAddonImportRequest));
  const preserve = commonValue(uses.map(planPreserve));
  const isDeployedAnywhere = uses.some(isDeployed);
  if (imports.obstacle) return { isDeployedAnywhere, imports };
  const intent: Intent = {
    title: 'Import the managed add-on `coredns`',
    effect: joinSentences(
      'Terraform adopts the add-on.',
      preserve
        ? 'With `preserve`, destroying it leaves CoreDNS running.'
        : 'Set `preserve = true` for it yourself, or destroying it deletes CoreDNS: its settings are shared or computed.',
      REPLACED_WHOLE,
      ...imports.notes,
    ),
    steps: [...imports.steps, ...(preserve ?? [])],
    imports: true,
  };
  return { isDeployedAnywhere, imports, intent };
});
