// The Kubernetes provider that reaches a release's cluster, and what must be written for there to be one.
import { readBlockOrObject } from '../../sources/terraform/clusters/provider.ts';
import { blockSettings } from '../../sources/terraform/settings.ts';
import type { NewBlock, FixStep } from '../../findings/intent.ts';
import type { BlockView, ModuleInstance, ProviderConfiguration } from '../../terraform/types.ts';
import { textOf } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import type { Value } from '../../value/value.ts';
import type { TerraformModel, TerraformHelmInstall } from '../../sources/terraform/model.ts';

export interface KubernetesProviderPlan {
  /** For the `provider` argument; undefined for the default configuration. */
  readonly reference?: string;
  readonly steps: readonly FixStep[];
}

type Body = NewBlock['body'];

/** The first version that has the `_v1` resources. */
export const V1_RESOURCES_SINCE = '2.7';

const ADDRESS = ['host', 'config_path', 'config_paths', 'config_context', 'config_context_cluster'];
const CREDENTIALS = ['token', 'password', 'client_key'];

export function planKubernetesProvider(
  install: TerraformHelmInstall,
  model: TerraformModel,
): KubernetesProviderPlan | undefined {
  const { declaredBy } = install;
  const { module } = declaredBy;
  const isRouted = declaredBy.members.some(({ name }) => name === 'provider' || name === 'providers');
  const helm = findHelmProvider(install, model);
  if (!helm) return isRouted ? undefined : { steps: planRequiredProvider(module, model) };

  const localAlias = declaredBy.attributeSourceText('provider')?.split('.')[1];
  const aliases = [localAlias, undefined, ...listKubernetesProviders(module).map(({ alias }) => alias)];
  const references = aliases.map((alias) => (alias ? `kubernetes.${alias}` : 'kubernetes'));
  const reference = references.find((name) => reachesSameCluster(helm, module.providerFor(name), model));
  if (reference)
    return {
      reference: reference === 'kubernetes' ? undefined : reference,
      steps: planRequiredProvider(module, model),
    };
  return planProviderBlock(helm, module, model);
}

/** Undefined when no block says where it connects to: then both providers read the same environment variables. */
function findHelmProvider(
  { declaredBy }: TerraformHelmInstall,
  { configuration }: TerraformModel,
): ProviderConfiguration | undefined {
  const declarer = configuration.instanceAt(declaredBy.address);
  const helm = declarer && ('source' in declarer ? declarer.provider('helm') : declarer.provider());
  return helm?.members.some(({ name }) => name === 'kubernetes') ? helm : undefined;
}

const listKubernetesProviders = (module: ModuleInstance): { alias?: string }[] =>
  module
    .blocks('provider')
    .filter((block) => 'name' in block && block.name === 'kubernetes')
    .map((block) => ({ alias: textOf(block.attribute('alias')) }));

function reachesSameCluster(
  helm: ProviderConfiguration,
  other: ProviderConfiguration | undefined,
  model: TerraformModel,
): boolean {
  if (!other) return false;
  const connectionKey = (provider: ProviderConfiguration): string => {
    const settings = readBlockOrObject(blockSettings(provider), 'kubernetes') ?? blockSettings(provider);
    return ADDRESS.map((name) => valueSignature(settings.get(name))).join();
  };
  const [one, two] = [model.resolveTarget(helm), model.resolveTarget(other)];
  const isNamedAlike = one.cluster === two.cluster && one.cluster.name !== undefined && !one.guessed && !two.guessed;
  return isNamedAlike || connectionKey(helm) === connectionKey(other);
}

/** A new block beside Helm's, with the same connection. */
function planProviderBlock(
  helm: ProviderConfiguration,
  module: ModuleInstance,
  model: TerraformModel,
): KubernetesProviderPlan | undefined {
  const home = helm.module;
  const connection = copyConnection(helm);
  const mayBeDefault =
    !helm.alias && !module.providerFor('kubernetes') && !home.providerFor('kubernetes') && !usesDefaultProvider(model);
  const alias = mayBeDefault ? undefined : (helm.alias ?? 'helm');
  // An alias would have to be passed down through every module on the way.
  const isOutOfReach =
    alias !== undefined && (home !== module || home.providerFor(`kubernetes.${alias}`) !== undefined);
  if (!connection || isOutOfReach || home.incomplete || helm.instanceKey !== undefined) return undefined;

  const body = [...(alias ? [{ name: 'alias', value: { data: alias } }] : []), ...connection];
  const block = { type: 'provider', labels: ['kubernetes'], body };
  const requirements = [...new Set([module, home])].flatMap((each) => planRequiredProvider(each, model));
  return {
    reference: alias && `kubernetes.${alias}`,
    steps: [{ kind: 'insert-blocks', after: helm.span, blocks: [block] }, ...requirements],
  };
}

/** Resources that connect through the environment today would move to the new configuration. */
function usesDefaultProvider({ configuration }: TerraformModel): boolean {
  const modules = new Set([
    configuration.top,
    ...configuration.resources(['helm_release']).map(({ module }) => module),
  ]);
  return [...modules].some((module) => module.resourceTypes().some((type) => type.startsWith('kubernetes_')));
}

/** Helm's `kubernetes` settings have the names that the Kubernetes provider takes at its top. */
function copyConnection(helm: ProviderConfiguration): Body | undefined {
  const settings = readBlockOrObject(blockSettings(helm), 'kubernetes');
  const spellsSecret = CREDENTIALS.some((name) => textOf(settings?.get(name)) !== undefined);
  if (spellsSecret) return undefined;
  const object = helm.attribute('kubernetes');
  const [block] = helm.blocks('kubernetes');
  return object ? copyObjectAsBody(object, helm) : block && copyBlockBody(block);
}

const allOrNothing = (members: readonly (Body[number] | undefined)[]): Body | undefined =>
  members.every((member) => member !== undefined) ? members : undefined;

function copyBlockBody(block: BlockView): Body | undefined {
  if (block.dynamic) return undefined;
  return allOrNothing(
    block.members.map(({ name, form }) => {
      const [nested] = form === 'attribute' ? [] : block.blocks(name);
      const body = nested && copyBlockBody(nested);
      const expression = block.attributeSourceText(name);
      return body ? { type: name, body } : expression === undefined ? undefined : { name, value: { expression } };
    }),
  );
}

function copyObjectAsBody(object: Value, helm: ProviderConfiguration): Body | undefined {
  if (object.kind !== 'map' || object.open) return undefined;
  return allOrNothing(
    Array.from(object.entries, ([name, { key, value }]) => {
      const expression = key.origin && helm.module.sourceTextForKey(key.origin, helm.span);
      if (expression === undefined) return undefined;
      if (name !== 'exec') return { name, value: { expression } };
      const body = copyObjectAsBody(value, helm);
      return body && { type: name, body };
    }),
  );
}

/** Terraform finds HashiCorp's providers without it, so it is added only to a module that lists its providers. */
function planRequiredProvider(module: ModuleInstance, { configuration }: TerraformModel): FixStep[] {
  const lists = module.blocks('terraform').flatMap((block) => block.blocks('required_providers'));
  const [list] = lists;
  const isListed = lists.some(({ members }) => members.some(({ name }) => name === 'kubernetes'));
  if (!list || isListed || list.span.file.endsWith('.json')) return [];
  const { locked, constraints } = configuration.providerVersion('kubernetes');
  const isOpen = !locked && constraints.length === 0;
  const data = { source: 'hashicorp/kubernetes', ...(isOpen && { version: `>= ${V1_RESOURCES_SINCE}` }) };
  return [{ kind: 'set-attribute', block: list.span, name: 'kubernetes', value: { data } }];
}
