// The sources and dependencies that a Flux object names and that its cluster does not get.
import type { BrokenReference } from '../../model/broken-reference.ts';
import { isInToolCache } from '../../snapshot/listing.ts';
import { nonSensitiveText } from '../../value/access.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import type { Value } from '../../value/value.ts';
import { isFluxKustomization, isHelmRelease, readSpec, type FluxObject } from './objects.ts';
import { isFromFluxBootstrap, type FluxTree } from './tree.ts';

/** These kinds create further objects, which are out of view. */
const GENERATING_KIND = /^(?:ResourceSet|GitOpsSet|ArtifactGenerator)$/;
/** These sources hold credentials or are what Flux starts from, so they are often made with the `flux` command. */
const HANDMADE_KIND = /^(?:GitRepository|Bucket)$/;

function listReferences(object: FluxObject): { readonly kind?: string; readonly reference: Value }[] {
  if (!isHelmRelease(object) && !isFluxKustomization(object)) return [];
  const sources = [['chart', 'spec', 'sourceRef'], ['chartRef'], ['sourceRef']].flatMap(
    (path) => readSpec(object, ...path) ?? [],
  );
  return [
    ...sources.map((reference) => ({ kind: textAt(reference, 'kind'), reference })),
    ...itemsAt(readSpec(object, 'dependsOn')).map((reference) => ({ kind: object.kind, reference })),
  ];
}

function mayComeFromTerraform({ files: { snapshot } }: FluxTree, name: string): boolean {
  return [...snapshot.store.files.keys()]
    .filter((path) => /\.(?:tf|tofu|tftpl|tpl)$/.test(path) && !isInToolCache(path))
    .map((path) => snapshot.textOf(path))
    .some((text) => text.includes('.toolkit.fluxcd.io/') && text.includes(name));
}

const isWholeCluster = (tree: FluxTree): boolean =>
  isFromFluxBootstrap(tree.entry) &&
  tree.unread.length === 0 &&
  !tree.objects.all.some(({ kind }) => GENERATING_KIND.test(kind));

export function findBrokenReferences(object: FluxObject, address: string, tree: FluxTree): BrokenReference[] {
  if (!object.group.kustomization || object.conditional) return [];
  return listReferences(object).flatMap(({ kind, reference }): BrokenReference[] => {
    const written = fieldAt(reference, 'name');
    const name = nonSensitiveText(written);
    const namespace = nonSensitiveText(
      fieldAt(reference, 'namespace') ?? fieldAt(object.body, 'metadata', 'namespace'),
    );
    if (!kind || !name || !namespace || !written?.origin || name === 'flux-system') return [];
    if (tree.objects.findAll(object, reference, kind).length > 0) return [];
    const ofKind = tree.objects.all.filter((each) => each.kind === kind && each.group.remote === object.group.remote);
    if (ofKind.some(({ body }) => textAt(body, 'metadata', 'name') === undefined)) return [];
    const other = ofKind.find((each) => each !== object && textAt(each.body, 'metadata', 'name') === name);
    const otherNamespace = nonSensitiveText(fieldAt(other?.body, 'metadata', 'namespace'));
    const namesake = other && otherNamespace ? { namespace: otherNamespace, at: other.at } : undefined;
    // With only a part of the cluster in view, a namespace that is spelt out may hold another repository's object.
    const isSlip = isWholeCluster(tree) || (!fieldAt(reference, 'namespace') && !HANDMADE_KIND.test(kind));
    const isBroken = namesake ? isSlip && tree.unread.length === 0 : isWholeCluster(tree) && !HANDMADE_KIND.test(kind);
    if (!isBroken || mayComeFromTerraform(tree, name)) return [];
    return [{ to: 'object', address, kind, name, namespace, namesake, at: written.origin }];
  });
}
