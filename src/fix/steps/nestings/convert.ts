import type { StepOf } from '../../../findings/intent.ts';
import type { Draft } from '../../draft.ts';
import { hclAt } from '../../syntax/locate.ts';
import { containerAt } from '../members.ts';
import { checkReferences, convertIgnoredPaths } from './readers.ts';
import { AttributeWriter } from './to-attributes.ts';
import { convertToBlocks } from './to-blocks.ts';

export function convertNestings(draft: Draft, step: StepOf<'convert-nestings'>): void {
  const body = containerAt(draft, step.block);
  const written = step.nestings.filter(({ computed }) => !computed);
  if (step.to === 'blocks') convertToBlocks(draft, body, written);
  else new AttributeWriter(hclAt(draft.snapshot, step.block)).convert(draft, body, written);
  convertIgnoredPaths(draft, body, step);
  checkReferences(draft, step);
}
