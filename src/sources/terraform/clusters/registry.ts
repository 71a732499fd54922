import type { Configuration, ProviderConfiguration } from '../../../terraform/types.ts';
import { groupBy } from '../../../util/group.ts';
import { possibleValues, textOf, valueAt } from '../../../value/access.ts';
import { identifyUnknown } from '../../../value/matching.ts';
import type { Value } from '../../../value/value.ts';
import { findAwsProvider } from './provider.ts';
import type { Cluster, ClusterDefinition } from '../../../model/cluster.ts';
import type { DeclaringBlock } from '../../../model/declaration.ts';

const CLUSTER_DATA_SOURCES = new Set(['aws_eks_cluster', 'aws_eks_cluster_auth']);
/** Data sources that name each other in a cycle end here. */
const MAX_HOPS = 8;

/** Equal for two values that are certainly the same; undefined when nothing tells. */
function valueIdentity(value: Value): string | undefined {
  const text = textOf(value);
  if (text !== undefined) return JSON.stringify(text);
  if (value.reference || value.kind !== 'partial') return identifyUnknown(value);
  const pieces = value.pieces.map((piece) =>
    'hole' in piece ? valueIdentity(piece.hole) : JSON.stringify(piece.text),
  );
  return pieces.includes(undefined) ? undefined : pieces.join('+');
}

function clusterKey(name: Value | undefined, aws: ProviderConfiguration | undefined): string | undefined {
  const identity = name && valueIdentity(name);
  return identity && `${aws?.alias ?? ''}${aws?.instanceKey ?? ''} ${identity}`;
}

export type ClusterFactory = (known: Pick<Cluster, 'definition' | 'name'>) => Cluster;

/** Keeps one object for each cluster, however the code names it. */
export class ClusterRegistry {
  readonly defined: readonly Cluster[];
  readonly #configuration: Configuration;
  readonly #make: ClusterFactory;
  readonly #byAddress = new Map<string, Cluster>();
  readonly #byKey = new Map<string, Cluster>();

  constructor(configuration: Configuration, definitions: readonly ClusterDefinition[], make: ClusterFactory) {
    this.#configuration = configuration;
    this.#make = make;
    const clusters = definitions.map((definition) => ({
      definition,
      cluster: make({ definition, name: definition.name }),
    }));
    this.defined = clusters.map(({ cluster }) => cluster);
    for (const { definition, cluster } of clusters) this.#byAddress.set(definition.address, cluster);
    const byName = groupBy(clusters, ({ definition }) =>
      clusterKey(definition.name, this.#findAwsProviderFor(definition.block)),
    );
    for (const [key, [{ cluster }, ...sameNamed]] of byName) {
      if (key !== undefined && sameNamed.length === 0) this.#byKey.set(key, cluster);
    }
  }

  #findAwsProviderFor({ address }: DeclaringBlock): ProviderConfiguration | undefined {
    return findAwsProvider(this.#configuration.instanceAt(address));
  }

  /** The cluster that a value is an attribute of: of its resource or module, or of a data source that looks it up. */
  findByReference(value: Value, hops = 0): Cluster | undefined {
    const found = new Set(possibleValues(value).flatMap((branch) => this.#findByOneReference(branch, hops) ?? []));
    return found.size === 1 ? [...found][0] : undefined;
  }

  #findByOneReference({ reference }: Value, hops: number): Cluster | undefined {
    if (!reference || hops > MAX_HOPS) return undefined;
    const defined = this.#byAddress.get(reference.address);
    if (defined) return defined;
    const instance = this.#configuration.instanceAt(reference.address);
    if (!instance || !('type' in instance)) return undefined;
    // Code often takes the name from a node group or a `time_sleep` that was given it, so as to wait for that.
    const [attribute, ...rest] = CLUSTER_DATA_SOURCES.has(instance.type) ? ['name'] : reference.path;
    const name = valueAt(instance.attribute(String(attribute)), rest);
    return name && this.resolveName(name, instance.provider(), hops + 1);
  }

  resolveName(name: Value, aws?: ProviderConfiguration, hops = 0): Cluster {
    return this.findByReference(name, hops) ?? this.getOrCreate(clusterKey(name, aws), name);
  }

  /** A cluster that is only referred to, unless the key is that of one defined here. */
  getOrCreate(key: string | undefined, name?: Value): Cluster {
    const cluster = (key === undefined ? undefined : this.#byKey.get(key)) ?? this.#make({ name });
    if (key !== undefined) this.#byKey.set(key, cluster);
    return cluster;
  }
}
