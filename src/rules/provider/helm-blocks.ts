import type { Nesting } from '../../findings/intent.ts';
import type { BlockView, Configuration, Member, ModuleInstance } from '../../terraform/types.ts';

const ENTRY = { required: ['name', 'value'], optional: ['type'] };

/** Source: docs/guides/v3-upgrade-guide.md and the schemas of hashicorp/terraform-provider-helm. */
const IN_RELEASE: readonly Nesting[] = [
  { block: 'set', attribute: 'set', fields: ENTRY, unordered: true },
  { block: 'set_list', attribute: 'set_list', fields: { ...ENTRY, optional: [] } },
  { block: 'set_sensitive', attribute: 'set_sensitive', fields: ENTRY, unordered: true },
  { block: 'set_wo', attribute: 'set_wo', fields: ENTRY },
  { block: 'postrender', attribute: 'postrender' },
  { block: 'metadata', attribute: 'metadata', computed: true },
];
const IN_PROVIDER: readonly Nesting[] = [
  { block: 'kubernetes', attribute: 'kubernetes', inner: [{ block: 'exec', attribute: 'exec' }] },
  { block: 'registry', attribute: 'registries', fields: { required: ['url', 'username', 'password'], optional: [] } },
  { block: 'experiments', attribute: 'experiments' },
];

/** A block that the Helm provider's schema applies to. */
export interface HelmBlock {
  readonly address: string;
  readonly block: BlockView;
  readonly nestings: readonly Nesting[];
}

/** Those that are switched off too, since Terraform validates them all the same. */
export function helmBlocksOf(configuration: Configuration): HelmBlock[] {
  const instances = [
    ...configuration.resources(['helm_release']),
    ...configuration.resources(['helm_template'], 'data'),
  ];
  const releases = [
    ...instances.map((block) => ({ address: block.address, block })),
    ...configuration.disabled(['helm_release']),
  ];
  const modules = new Set([configuration.top]);
  for (const { module } of instances) {
    for (let here: ModuleInstance | undefined = module; here; here = here.call?.module) modules.add(here);
  }
  return [...releases.map((release) => ({ ...release, nestings: IN_RELEASE })), ...[...modules].flatMap(providersIn)];
}

function providersIn(module: ModuleInstance): HelmBlock[] {
  return module.blocks('provider').flatMap((block) => {
    if (!('name' in block) || block.name !== 'helm') return [];
    const alias = 'alias' in block && typeof block.alias === 'string' ? block.alias : '';
    const address = [module.address, 'provider.helm', alias].filter(Boolean).join('.');
    return [{ address, block, nestings: IN_PROVIDER }];
  });
}

export const writtenAsBlocks = ({ block, nestings }: HelmBlock): Member[] =>
  block.members.filter(
    ({ name, form }) =>
      (form === 'block' || form === 'dynamic') &&
      nestings.some((nesting) => nesting.block === name && !nesting.computed),
  );

export const writtenAsAttributes = ({ block, nestings }: Omit<HelmBlock, 'address'>): Member[] =>
  nestings
    .filter(({ computed }) => !computed)
    .flatMap(({ attribute, block: type, inner }) => [
      ...block.members.filter(({ name, form }) => form === 'attribute' && name === attribute),
      ...(inner ? block.blocks(type).flatMap((nested) => writtenAsAttributes({ block: nested, nestings: inner })) : []),
    ]);
