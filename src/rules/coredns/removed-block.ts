// The `removed` block for a CoreDNS resource that a change deletes.
import { toAddress } from '../../model/declaration.ts';
import { posix } from 'node:path';
import { findRemovedBlocks } from '../../sources/terraform/state-blocks.ts';
import type { Intent, FixStep } from '../../findings/intent.ts';
import type { Configuration, ModuleInstance } from '../../terraform/types.ts';
import { joinSentences } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { NO_DESTROY_LIFECYCLE, removedBlock } from './blocks.ts';
import { listCoreDnsDeletions, findFirstMissingBlock, type CoreDnsDeletion } from './deletions.ts';
import { planImportRemoval } from './imports.ts';
import { listContextsReaching, type DeclarationUse } from './uses.ts';
import { requiresTerraformBelow, MIN_TERRAFORM_VERSION, describeRequiredVersion } from './versions.ts';
import type { TerraformRuleContext } from '../terraform-rule.ts';

/** Where the base has the resource, or the module call that leads to it from the host. */
function findBaseSpan(host: ModuleInstance, { former }: CoreDnsDeletion): Span {
  let block = former.declaredBy;
  while (block.module.call && block.module.address.length > host.address.length) block = block.module.call;
  return block.span;
}

/** In the head: what deletes it, or else the block nearest to where it stood. */
export function locateDeletion(configuration: Configuration, deletion: CoreDnsDeletion): Span | undefined {
  const { address } = deletion;
  const { host, block } = findFirstMissingBlock(configuration, address);
  const named = findRemovedBlocks(configuration, address)[0]?.header ?? host.findBlockHeader(block);
  if (named) return named;
  const old = findBaseSpan(host, deletion);
  const inFile = host.blockHeaders().filter(({ file }) => file === old.file);
  return inFile.find(({ start }) => start >= old.start) ?? inFile.at(-1) ?? host.blockHeaders()[0];
}

function planRemovedBlock(configuration: Configuration, deletion: CoreDnsDeletion): FixStep[] {
  const [removed] = findRemovedBlocks(configuration, deletion.address);
  if (removed) {
    const [lifecycle] = removed.blocks('lifecycle');
    return lifecycle
      ? [{ kind: 'set-attribute', block: lifecycle.span, name: 'destroy', value: { data: false } }]
      : [{ kind: 'add-nested-block', block: removed.span, nested: NO_DESTROY_LIFECYCLE }];
  }
  const { host, local } = findFirstMissingBlock(configuration, deletion.address);
  const { file: formerFile } = findBaseSpan(host, deletion);
  const isStillThere = formerFile.endsWith('.tf') && host.blockHeaders().some(({ file }) => file === formerFile);
  const file = isStillThere ? formerFile : posix.join(host.folder, 'removed.tf');
  return [{ kind: 'append-blocks', file, blocks: [removedBlock(local)] }];
}

/**
 * A fix that makes Terraform forget these instances, and removes the import blocks that would be left without a
 * resource.
 */
export function removedBlockFix(uses: readonly DeclarationUse[], steps: readonly FixStep[]): Intent | undefined {
  const configurations = uses.map(({ context }) => context.model.configuration);
  if (configurations.some((configuration) => requiresTerraformBelow(configuration, MIN_TERRAFORM_VERSION.removed)))
    return undefined;
  const effect = joinSentences(
    'Terraform forgets it, and it stays in the cluster as it is.',
    ...describeRequiredVersion(configurations, MIN_TERRAFORM_VERSION.removed),
  );
  return {
    title: 'Forget it with a `removed` block',
    effect,
    steps: [...steps, ...planImportRemoval(uses)],
    imports: true,
  };
}

export function proposeDeletionFix(context: TerraformRuleContext, deletion: CoreDnsDeletion): Intent | undefined {
  const { configuration } = context.model;
  const { host, local } = findFirstMissingBlock(configuration, deletion.address);
  // A `removed` block for a whole module, or for a loop over other things too, would forget much else.
  const isBroad = findRemovedBlocks(configuration, deletion.address).some(
    (block) => !block.attributeSourceText('from')?.endsWith(local),
  );
  if (deletion.cause !== 'deleted' || isBroad || deletion.former.isOneOfMany) return undefined;

  const uses = listContextsReaching(context, host.folder).flatMap((other) =>
    listCoreDnsDeletions(other)
      .filter(({ address }) => {
        const missing = findFirstMissingBlock(other.model.configuration, address);
        return missing.host.folder === host.folder && missing.local === local;
      })
      .map(({ former, address }) => ({ context: other, declaration: { ...former, address: toAddress(address) } })),
  );
  return removedBlockFix(uses, planRemovedBlock(configuration, deletion));
}
