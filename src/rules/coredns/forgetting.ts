// The `removed` block for a CoreDNS resource that a change deletes.
import { posix } from 'node:path';
import { removalsOf } from '../../eks/state-blocks.ts';
import type { Intent, Step } from '../../findings/intent.ts';
import type { Configuration, ModuleInstance } from '../../terraform/types.ts';
import { sentences } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import type { RuleContext } from '../rule.ts';
import { FORGETTING, removedBlock } from './blocks.ts';
import { deletionsIn, firstMissing, type Deletion } from './deletions.ts';
import { dropImports } from './imports.ts';
import { contextsReaching, type Use } from './uses.ts';
import { excludes, SINCE, versionNote } from './versions.ts';

/** Where the base has the resource, or the module call that leads to it from the host. */
function formerSpanIn(host: ModuleInstance, { former }: Deletion): Span {
  let block = former.declaredBy;
  while (block.module.call && block.module.address.length > host.address.length) block = block.module.call;
  return block.span;
}

/** In the head: what deletes it, or else the block nearest to where it stood. */
export function placeOf(configuration: Configuration, deletion: Deletion): Span | undefined {
  const { address } = deletion;
  const { host, block } = firstMissing(configuration, address);
  const named = removalsOf(configuration, address)[0]?.header ?? host.headerOf(block);
  if (named) return named;
  const old = formerSpanIn(host, deletion);
  const inFile = host.places().filter(({ file }) => file === old.file);
  return inFile.find(({ start }) => start >= old.start) ?? inFile.at(-1) ?? host.places()[0];
}

function forgettingSteps(configuration: Configuration, deletion: Deletion): Step[] {
  const [removed] = removalsOf(configuration, deletion.address);
  if (removed) {
    const [lifecycle] = removed.blocks('lifecycle');
    return lifecycle
      ? [{ kind: 'set-attribute', block: lifecycle.span, name: 'destroy', value: { data: false } }]
      : [{ kind: 'add-nested-block', block: removed.span, nested: FORGETTING }];
  }
  const { host, local } = firstMissing(configuration, deletion.address);
  const { file: formerFile } = formerSpanIn(host, deletion);
  const isStillThere = formerFile.endsWith('.tf') && host.places().some(({ file }) => file === formerFile);
  const file = isStillThere ? formerFile : posix.join(host.folder, 'removed.tf');
  return [{ kind: 'append-blocks', file, blocks: [removedBlock(local)] }];
}

/** Steps that forget these uses, with the import blocks that would be left without a resource. */
export function forgettingIntent(uses: readonly Use[], steps: readonly Step[]): Intent | undefined {
  const configurations = uses.map(({ context }) => context.model.configuration);
  if (configurations.some((configuration) => excludes(configuration, SINCE.removed))) return undefined;
  const effect = sentences(
    'Terraform forgets it, and it stays in the cluster as it is.',
    ...versionNote(configurations, SINCE.removed),
  );
  return {
    title: 'Forget it with a `removed` block',
    effect,
    steps: [...steps, ...dropImports(uses)],
    imports: true,
  };
}

export function deletionIntent(context: RuleContext, deletion: Deletion): Intent | undefined {
  const { configuration } = context.model;
  const { host, local } = firstMissing(configuration, deletion.address);
  // A `removed` block for a whole module, or for a loop over other things too, would forget much else.
  const isBroad = removalsOf(configuration, deletion.address).some((block) => !block.written('from')?.endsWith(local));
  if (deletion.cause !== 'deleted' || isBroad || deletion.former.isOneOfMany) return undefined;

  const uses = contextsReaching(context, host.folder).flatMap((other) =>
    deletionsIn(other)
      .filter(({ address }) => {
        const missing = firstMissing(other.model.configuration, address);
        return missing.host.folder === host.folder && missing.local === local;
      })
      .map(({ former, address }) => ({ context: other, part: { ...former, address } })),
  );
  return forgettingIntent(uses, forgettingSteps(configuration, deletion));
}
