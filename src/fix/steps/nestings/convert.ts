import type { StepOf } from '../../../findings/intent.ts';
import type { Draft } from '../../draft.ts';
import { hclAt } from '../../syntax/locate.ts';
import { containerAt } from '../members.ts';
import { AttributeWriter } from './to-attributes.ts';
import { convertToBlocks } from './to-blocks.ts';

export function convertNestings(draft: Draft, { block, to, nestings }: StepOf<'convert-nestings'>): void {
  const body = containerAt(draft, block);
  if (to === 'blocks') convertToBlocks(draft, body, nestings);
  else new AttributeWriter(hclAt(draft.snapshot, block)).convert(draft, body, nestings);
}
