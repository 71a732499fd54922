import type { FixStepOfKind } from '../../findings/intent.ts';
import type { Snapshot } from '../../snapshot/snapshot.ts';
import { code } from '../../text/prose.ts';
import { decline } from '../decline.ts';
import type { EditDraft } from '../draft.ts';
import { type HclNode, requireHclDocument, findTopLevelNode } from '../syntax/hcl.ts';
import { requireNodeAt } from '../syntax/locate.ts';
import { isModuleFile, loadSourceText } from '../syntax/source.ts';
import { replaceBlock } from './blocks.ts';

/** These blocks name a resource's address without reading its attributes. */
const ADDRESS_BLOCKS = new Set<string | undefined>(['import', 'moved', 'removed']);

export function replaceResource(draft: EditDraft, { block, folder, blocks }: FixStepOfKind<'replace-resource'>): void {
  const [type, label] = requireNodeAt(draft.snapshot, block).block?.labels ?? [];
  if (!type || !label) decline('the block to replace is not a resource');
  const files = draft.snapshot.filesIn(folder).filter(isModuleFile);
  if (files.some((file) => refersTo(draft.snapshot, file, type.name, label.name)))
    decline(`other code refers to ${code(`${type.name}.${label.name}`)}, which the fix would remove`);
  replaceBlock(draft, { kind: 'replace-block', block, blocks });
}

function refersTo(snapshot: Snapshot, file: string, type: string, label: string): boolean {
  const source = loadSourceText(snapshot, file);
  if (!source.text.includes(`${type}.${label}`)) return false;
  const isReference = ({ expression }: HclNode): boolean =>
    expression?.kind === 'attribute' &&
    expression.name.name === label &&
    expression.target.kind === 'variable' &&
    expression.target.name === type;
  return requireHclDocument(source)
    .nodes.filter(isReference)
    .some((node) => !ADDRESS_BLOCKS.has(findTopLevelNode(node)?.block?.type.name));
}
