import type { ProviderConfiguration, RemoteModuleCall, ResourceInstance } from '../../../terraform/types.ts';
import { textOf } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { listItems } from '../../../value/collections.ts';
import { blockSettings, objectSettings, type Settings } from '../settings.ts';

/** Those of `aws eks get-token` and of aws-iam-authenticator. */
const CLUSTER_FLAGS = new Set<string | undefined>(['--cluster-name', '--cluster-id', '-i']);

export function findAwsProvider(
  instance: ResourceInstance | RemoteModuleCall | undefined,
): ProviderConfiguration | undefined {
  return instance && ('source' in instance ? instance.provider('aws') : instance.provider());
}

/** A block in Helm provider 2, an object in 3. */
export function readBlockOrObject(settings: Settings, name: string): Settings | undefined {
  const object = settings.get(name);
  return object && object.kind !== 'list' ? objectSettings(object, settings.at) : settings.nested(name).items[0];
}

export interface ProviderConnection {
  readonly host?: Value;
  /** Values that may be attributes of the cluster, the most telling first. */
  readonly clues: readonly Value[];
  /** The name that it asks a token for. */
  readonly clusterName?: Value;
}

/** What a Helm, Kubernetes or kubectl provider says of its cluster. */
export function readProviderConnection(provider: ProviderConfiguration): ProviderConnection {
  const top = blockSettings(provider);
  const settings = readBlockOrObject(top, 'kubernetes') ?? top;
  const args = listItems(readBlockOrObject(settings, 'exec')?.get('args')).items;
  const flag = args.findIndex((argument) => CLUSTER_FLAGS.has(textOf(argument)));
  return {
    host: settings.get('host'),
    clues: ['host', 'token', 'config_context'].flatMap((name) => settings.get(name) ?? []),
    clusterName: flag === -1 ? undefined : args[flag + 1],
  };
}
