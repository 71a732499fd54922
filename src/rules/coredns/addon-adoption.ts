// Importing the managed add-on. Only the user knows whether it exists, so this runs on request.
import type { ManagedInstall } from '../../eks/model.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent, Step } from '../../findings/intent.ts';
import type { Instance } from '../../terraform/types.ts';
import { inQuotes } from '../../text/in-quotes.ts';
import { sentences } from '../../text/prose.ts';
import { spanKey } from '../../text/span.ts';
import { boolOf } from '../../value/access.ts';
import type { RuleContext } from '../rule.ts';
import { managedCoreDns } from './cluster.ts';
import { importAdvice } from './import-advice.ts';
import { lacksImport, planImports, type Wanted } from './imports.ts';
import { writtenInRoot } from './repetition.ts';
import { isDeployed, needsOwnImport, oncePerBlock, unanimous, usesOf, type Use } from './uses.ts';

const REPLACED_WHOLE = 'The apply replaces `configuration_values` whole, so first copy the live configuration into it.';

export function* addonImports(context: RuleContext): Generator<Problem> {
  for (const addon of managedCoreDns(context.model)) {
    const use = { context, part: addon };
    if (!lacksImport(context.model.configuration, addon)) continue;
    const { isDeployedAnywhere, imports, intent } = adoptionOf(context, addon);
    if (!needsOwnImport(use, isDeployedAnywhere)) continue;
    const { notes, ...advice } = importAdvice(wantedImport(use), imports.obstacle);
    const check = 'Import it only if `aws eks list-addons` shows `coredns`: otherwise the plan fails.';
    yield {
      address: addon.address,
      subject: 'add-on',
      severity: 'notice',
      span: addon.at,
      title: 'The managed add-on `coredns` has no `import` block',
      detail: sentences(check, REPLACED_WHOLE, ...notes),
      ...advice,
      intent,
    };
  }
}

function wantedImport({ context, part }: Use<ManagedInstall>): Wanted {
  const { cluster } = part.target();
  const { name, definition } = cluster;
  // Version 21 of the EKS module calls it `name`.
  const input = ['cluster_name', 'name'].find((one) => part.declaredBy.members.some((member) => member.name === one));
  const written = input && writtenInRoot(part.declaredBy, input);
  const expression = written ?? cluster.expressionsIn(context.model.configuration.top).name;
  const isPublic = name?.kind === 'string' && !name.sensitive;
  const isConstant = (text: string | undefined): boolean => isPublic && text === JSON.stringify(name.value);
  const isLiteral = isConstant(expression) || isConstant(definition && nameAsWritten(definition.declaredBy));
  const id = {
    text: isPublic && !name.assumed ? `${name.value}:coredns` : undefined,
    expression:
      expression === undefined || isLiteral || name?.sensitive ? undefined : `"${inQuotes(expression)}:coredns"`,
  };
  return { context, part, cluster, id };
}

const nameAsWritten = (cluster: Instance): string | undefined =>
  cluster.written('cluster_name') ?? cluster.written('name');

/** Undefined when it cannot be set for CoreDNS alone. */
function preserving({ context: { model }, part: { site, preserve } }: Use<ManagedInstall>): Step[] | undefined {
  if (boolOf(preserve) === true) return [];
  if (!site) return undefined;
  const sharing = model.installs.filter((other) => other.site && spanKey(other.site.span) === spanKey(site.span));
  if (sharing.some(({ name }) => name !== 'coredns')) return undefined;
  return [{ kind: 'set-attribute', block: site.span, name: 'preserve', value: { data: true } }];
}

const adoptionOf = oncePerBlock((context: RuleContext, addon: ManagedInstall) => {
  const uses = usesOf(context, addon, ({ model }) => managedCoreDns(model));
  const imports = planImports(uses.map(wantedImport));
  const preserve = unanimous(uses.map(preserving));
  const isDeployedAnywhere = uses.some(isDeployed);
  if (imports.obstacle) return { isDeployedAnywhere, imports };
  const intent: Intent = {
    title: 'Import the managed add-on `coredns`',
    effect: sentences(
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
