// The Applications that a Helm release creates: through the `argocd-apps` chart, or from a local chart's templates.
import type { HelmInstall } from '../../model/install.ts';
import type { Manifest } from '../../model/objects.ts';
import { mapFromEntries, string } from '../../value/access.ts';
import { listEntries } from '../../value/collections.ts';
import { fieldAt, itemsAt } from '../../value/fields.ts';
import { withMember } from '../../value/transform.ts';
import type { Value } from '../../value/value.ts';
import type { ObjectDocument } from '../gitops/documents.ts';

export const APPLICATION_KIND = /^[ -]*kind *: *["']?Application(?:Set)?\b/m;

/** Where the charts of Argo CD take lists of applications. Chart `argo-cd` had them up to version 4. */
const LISTS = [
  { chart: 'argocd-apps', path: ['applications'], kind: 'Application' },
  { chart: 'argocd-apps', path: ['applicationsets'], kind: 'ApplicationSet' },
  { chart: 'argo-cd', path: ['server', 'additionalApplications'], kind: 'Application' },
];

/** An item holds the fields of `spec` beside its name. Since version 2 of the chart, the name is the item's key. */
export function listApplicationsInValues(release: HelmInstall): ObjectDocument[] {
  const { effective } = release.values;
  return LISTS.flatMap(({ chart, path, kind }) => {
    // A wrapper chart has them under its dependency's name.
    const values = release.name === chart && !fieldAt(effective, chart) ? effective : fieldAt(effective, chart);
    const collection = fieldAt(values, ...path);
    const items =
      collection?.kind === 'list'
        ? itemsAt(collection).map((value) => ({ key: fieldAt(value, 'name'), value }))
        : listEntries(collection).items;
    return items.flatMap(({ key, value }) => {
      if (value.kind !== 'map') return [];
      const fields: [string[], Value | undefined][] = [
        [['apiVersion'], string('argoproj.io/v1alpha1')],
        [['kind'], string(kind, { origin: key?.origin })],
        [['metadata', 'name'], key],
        [['metadata', 'namespace'], fieldAt(value, 'namespace') ?? release.namespace],
        [['metadata', 'annotations'], fieldAt(value, 'additionalAnnotations')],
        [['spec'], value],
      ];
      const body = fields.reduce((map, [at, member]) => withMember(map, at, member), mapFromEntries([]));
      const at = key?.origin ?? release.at;
      return { kind, body, at, span: value.origin ?? at, conditional: release.conditional || value.conditional };
    });
  });
}

export function toDocument({ kind, body, at, block, conditional, release }: Manifest): ObjectDocument[] {
  return body.kind === 'map' ? [{ kind, body, at, span: release ? (body.origin ?? at) : block.span, conditional }] : [];
}
