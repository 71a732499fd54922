// What decides the objects that an install makes.
import type { ChartRelease } from '../../catalog/types.ts';
import type { ChartKnowledge, Release } from '../../helm/chart/types.ts';
import { unknown } from '../../value/access.ts';
import type { MapValue, Value } from '../../value/value.ts';
import type { HelmInstall, ManagedInstall } from '../model.ts';
import { blockSettings } from '../settings.ts';

/** Those that its version matches, oldest first; all known ones when that tells nothing. */
export function versionsInQuestion({ chart }: HelmInstall): readonly ChartRelease[] {
  const matched = chart?.version.releases ?? [];
  return matched.length > 0 ? matched : (chart?.chart?.releases ?? []);
}

/** Of the newest of them that was analysed. */
export const newestKnowledge = (install: HelmInstall): ChartKnowledge | undefined =>
  versionsInQuestion(install)
    .findLast((version) => version.knowledge())
    ?.knowledge();

/** What the chart's templates are given. */
export const releaseOf = ({
  releaseName,
  namespace,
  values,
}: HelmInstall): Release & { readonly values: MapValue } => ({
  name: releaseName,
  namespace,
  values: values.effective,
});

/** A post-renderer can rewrite anything. */
export const hasPostRenderer = ({ declaredBy }: HelmInstall): boolean =>
  declaredBy.members.some(({ name }) => name === 'postrender');

/** Undefined when the add-on runs in its default namespace. */
export function movedNamespace({ declaredBy }: ManagedInstall): Value | undefined {
  const isMoved = blockSettings(declaredBy).nested('namespace_config').items.length > 0;
  return isMoved ? unknown('`namespace_config` sets it') : undefined;
}
