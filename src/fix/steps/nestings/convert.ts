import type { FixStepOfKind } from '../../../findings/intent.ts';
import type { EditDraft } from '../../draft.ts';
import { hclDocumentAt } from '../../syntax/locate.ts';
import { findContainerAt } from '../members.ts';
import { checkReferences, convertIgnoredPaths } from './readers.ts';
import { AttributeWriter } from './to-attributes.ts';
import { convertToBlocks } from './to-blocks.ts';

export function convertNestings(draft: EditDraft, step: FixStepOfKind<'convert-nestings'>): void {
  const body = findContainerAt(draft, step.block);
  const written = step.nestings.filter(({ computed }) => !computed);
  if (step.to === 'blocks') convertToBlocks(draft, body, written);
  else new AttributeWriter(hclDocumentAt(draft.snapshot, step.block)).convert(draft, body, written);
  convertIgnoredPaths(draft, body, step);
  checkReferences(draft, step);
}
