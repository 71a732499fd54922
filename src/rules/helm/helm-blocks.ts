import type { NestedSetting } from '../../findings/intent.ts';
import type { BlockView, Configuration, BlockMember, ModuleInstance } from '../../terraform/types.ts';

const ENTRY = { required: ['name', 'value'], optional: ['type'] };

/** Source: docs/guides/v3-upgrade-guide.md and the schemas of hashicorp/terraform-provider-helm. */
const RELEASE_NESTED_SETTINGS: readonly NestedSetting[] = [
  { block: 'set', attribute: 'set', fields: ENTRY, unordered: true },
  { block: 'set_list', attribute: 'set_list', fields: { ...ENTRY, optional: [] } },
  { block: 'set_sensitive', attribute: 'set_sensitive', fields: ENTRY, unordered: true },
  { block: 'set_wo', attribute: 'set_wo', fields: ENTRY },
  { block: 'postrender', attribute: 'postrender' },
  { block: 'metadata', attribute: 'metadata', computed: true },
];
const PROVIDER_NESTED_SETTINGS: readonly NestedSetting[] = [
  { block: 'kubernetes', attribute: 'kubernetes', inner: [{ block: 'exec', attribute: 'exec' }] },
  { block: 'registry', attribute: 'registries', fields: { required: ['url', 'username', 'password'], optional: [] } },
  { block: 'experiments', attribute: 'experiments' },
];

/** A block that the Helm provider's schema applies to. */
export interface HelmBlock {
  readonly address: string;
  readonly block: BlockView;
  readonly nestings: readonly NestedSetting[];
}

/** Includes blocks that are switched off, since Terraform still validates them. */
export function listHelmBlocks(configuration: Configuration): HelmBlock[] {
  const instances = [
    ...configuration.resources(['helm_release']),
    ...configuration.resources(['helm_template'], 'data'),
  ];
  const releases = [
    ...instances.map((block) => ({ address: block.address, block })),
    ...configuration.disabledResources(['helm_release']),
  ];
  const modules = new Set([configuration.top]);
  for (const { module } of instances) {
    for (let here: ModuleInstance | undefined = module; here; here = here.call?.module) modules.add(here);
  }
  return [
    ...releases.map((release) => ({ ...release, nestings: RELEASE_NESTED_SETTINGS })),
    ...[...modules].flatMap(listHelmProviderBlocks),
  ];
}

function listHelmProviderBlocks(module: ModuleInstance): HelmBlock[] {
  return module.blocks('provider').flatMap((block) => {
    if (!('name' in block) || block.name !== 'helm') return [];
    const alias = 'alias' in block && typeof block.alias === 'string' ? block.alias : '';
    const address = [module.address, 'provider.helm', alias].filter(Boolean).join('.');
    return [{ address, block, nestings: PROVIDER_NESTED_SETTINGS }];
  });
}

export const findBlockSyntaxMembers = ({ block, nestings }: HelmBlock): BlockMember[] =>
  block.members.filter(
    ({ name, form }) =>
      (form === 'block' || form === 'dynamic') &&
      nestings.some((nesting) => nesting.block === name && !nesting.computed),
  );

export const findAttributeSyntaxMembers = ({ block, nestings }: Omit<HelmBlock, 'address'>): BlockMember[] =>
  nestings
    .filter(({ computed }) => !computed)
    .flatMap(({ attribute, block: type, inner }) => [
      ...block.members.filter(({ name, form }) => form === 'attribute' && name === attribute),
      ...(inner
        ? block.blocks(type).flatMap((nested) => findAttributeSyntaxMembers({ block: nested, nestings: inner }))
        : []),
    ]);
