import type { Configuration, Instance, ProviderConfiguration } from '../../terraform/types.ts';
import { groupBy } from '../../text/group.ts';
import { spanKey } from '../../text/span.ts';
import { formatPath, possibilitiesOf, textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { awsProviderOf } from './provider.ts';
import type { Cluster, ClusterDefinition } from './types.ts';

const LOOKUPS = new Set(['aws_eks_cluster', 'aws_eks_cluster_auth']);
/** Data sources that name each other in a cycle end here. */
const MOST_HOPS = 8;

/** Equal for two values that are certainly the same; undefined when nothing tells. */
function identityOf(value: Value): string | undefined {
  const text = textOf(value);
  if (text !== undefined) return JSON.stringify(text);
  if (value.reference) return `${value.reference.address}.${formatPath(value.reference.path)}`;
  if (value.kind !== 'partial') return value.origin && spanKey(value.origin);
  const pieces = value.pieces.map((piece) => ('hole' in piece ? identityOf(piece.hole) : JSON.stringify(piece.text)));
  return pieces.includes(undefined) ? undefined : pieces.join('+');
}

function keyOf(name: Value | undefined, aws: ProviderConfiguration | undefined): string | undefined {
  const identity = name && identityOf(name);
  return identity && `${aws?.alias ?? ''}${aws?.instanceKey ?? ''} ${identity}`;
}

export type ClusterMaker = (known: Pick<Cluster, 'definition' | 'name'>) => Cluster;

/** Keeps one object for each cluster, however the code names it. */
export class ClusterRegistry {
  readonly defined: readonly Cluster[];
  readonly #configuration: Configuration;
  readonly #make: ClusterMaker;
  readonly #byAddress = new Map<string, Cluster>();
  readonly #byKey = new Map<string, Cluster>();

  constructor(configuration: Configuration, definitions: readonly ClusterDefinition[], make: ClusterMaker) {
    this.#configuration = configuration;
    this.#make = make;
    const clusters = definitions.map((definition) => ({
      definition,
      cluster: make({ definition, name: definition.name }),
    }));
    this.defined = clusters.map(({ cluster }) => cluster);
    for (const { definition, cluster } of clusters) this.#byAddress.set(definition.address, cluster);
    const byName = groupBy(clusters, ({ definition }) => keyOf(definition.name, this.#awsOf(definition.declaredBy)));
    for (const [key, [{ cluster }, ...namesakes]] of byName) {
      if (key !== undefined && namesakes.length === 0) this.#byKey.set(key, cluster);
    }
  }

  #awsOf({ address }: Instance): ProviderConfiguration | undefined {
    return awsProviderOf(this.#configuration.instanceAt(address));
  }

  /** The cluster that a value is an attribute of: of its resource or module, or of a data source that looks it up. */
  behind(value: Value, hops = 0): Cluster | undefined {
    const found = new Set(possibilitiesOf(value).flatMap((branch) => this.#behindOne(branch, hops) ?? []));
    return found.size === 1 ? [...found][0] : undefined;
  }

  #behindOne({ reference }: Value, hops: number): Cluster | undefined {
    if (!reference || hops > MOST_HOPS) return undefined;
    const defined = this.#byAddress.get(reference.address);
    if (defined) return defined;
    const instance = this.#configuration.instanceAt(reference.address);
    if (!instance || !('type' in instance)) return undefined;
    // Code often takes the name from a node group or a `time_sleep` that was given it, so as to wait for that.
    const [attribute, ...rest] = LOOKUPS.has(instance.type) ? ['name'] : reference.path;
    const name = valueAt(instance.attribute(String(attribute)), rest);
    return name && this.named(name, instance.provider(), hops + 1);
  }

  named(name: Value, aws?: ProviderConfiguration, hops = 0): Cluster {
    return this.behind(name, hops) ?? this.keyed(keyOf(name, aws), name);
  }

  /** A cluster that is only referred to, unless the key is that of one defined here. */
  keyed(key: string | undefined, name?: Value): Cluster {
    const cluster = (key === undefined ? undefined : this.#byKey.get(key)) ?? this.#make({ name });
    if (key !== undefined) this.#byKey.set(key, cluster);
    return cluster;
  }
}
