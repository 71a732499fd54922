// Data sources that look up one of the machine images that EKS publishes.
import type { ImageLookup } from '../../../model/cluster.ts';
import type { Configuration } from '../../../terraform/types.ts';
import { textOf } from '../../../value/access.ts';
import { listItems } from '../../../value/collections.ts';
import type { Value } from '../../../value/value.ts';
import { blockSettings, toDeclaration, type Settings } from '../settings.ts';

/** The owners of the published images. Anyone else may give an image of their own the same name. */
const PUBLISHERS = new Set<string | undefined>(['amazon', '602401143452']);

function readImageName(settings: Settings): Value | undefined {
  const owners = listItems(settings.get('owners')).items;
  if (owners.length === 0 || !owners.every((owner) => PUBLISHERS.has(textOf(owner)))) return undefined;
  const filter = settings.nested('filter').items.find((each) => textOf(each.get('name')) === 'name');
  const { items, hidden } = listItems(filter?.get('values'));
  return items.length === 1 && !hidden && !filter?.conditional ? items[0] : undefined;
}

export const readImageLookups = (configuration: Configuration): ImageLookup[] =>
  configuration.resources(['aws_ssm_parameter', 'aws_ami'], 'data').flatMap((source) => {
    const settings = blockSettings(source);
    const name = source.type === 'aws_ami' ? readImageName(settings) : settings.get('name');
    return name ? [{ ...toDeclaration(source), name }] : [];
  });
