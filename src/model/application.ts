import type { Span } from '../text/span.ts';
import { textOf, unknown } from '../value/access.ts';
import { listItems } from '../value/collections.ts';
import type { Value } from '../value/value.ts';
import type { ClusterTarget } from './cluster.ts';
import type { Declaration } from './declaration.ts';
import type { HelmInstall } from './install.ts';
import type { Manifest } from './objects.ts';

/** What an AppProject permits. An answer is false only if the project certainly refuses. */
export interface ProjectLimits {
  readonly name: string;
  /** Where a list of its `spec` stands, or else its header. */
  locate(field: string): Span;
  mayPermitSource(url: string): boolean;
  mayPermitNamespace(namespace: string): boolean;
  mayPermitClusterKind(group: string, kind: string): boolean;
}

/** An Argo CD Application, as it is written or as an ApplicationSet generates it. */
export interface Application extends Declaration {
  readonly target: () => ClusterTarget;
  /** Of its destination. */
  readonly namespace?: Value;
  readonly syncOptions?: Value;
  /** The `repoURL` of each source. */
  readonly repositories: readonly Value[];
  /** Undefined when its project is not in view. */
  readonly project?: ProjectLimits;
  /** Its text is the template of an ApplicationSet. */
  readonly isGenerated: boolean;
  readonly releases: readonly HelmInstall[];
  /** The objects of its folders and kustomizations. */
  objects(): readonly Manifest[];
  /** The object that declares it. Undefined when that belongs to another unit or to a chart. */
  manifest(): Manifest | undefined;
  /** Whether something in the repository, in any unit, may create the namespace of its destination. */
  mayNamespaceExist(): boolean;
}

/** True if the options have `name=true`, unknown if they may have it, and otherwise undefined. */
export function findSyncOption(options: Value | undefined, name: string): Value | undefined {
  const { items, hidden } = listItems(options);
  const given = items.find((item) => textOf(item) === `${name}=true`);
  if (given && !given.conditional) return { kind: 'bool', value: true, origin: given.origin, assumed: given.assumed };
  const mayBeGiven =
    given || hidden !== undefined || items.some(({ kind }) => kind === 'unknown' || kind === 'partial');
  return mayBeGiven ? unknown('the sync options are only partly known') : undefined;
}
