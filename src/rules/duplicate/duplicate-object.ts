import { isDeepStrictEqual } from 'node:util';
import {
  effectiveNamespace,
  isClusterScoped,
  listAllObjects,
  listDeclaredObjects,
  readAnnotation,
  type ClusterObject,
} from '../../analysis/objects/inventory.ts';
import type { Problem } from '../../findings/finding.ts';
import { isCertainlyOff, stripInstanceKeys } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import { readApiGroup } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { nonSensitiveText, toPlain } from '../../value/access.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule } from '../rule.ts';

export const duplicateObject: Rule = {
  id: 'duplicate-object',
  summary: 'Two resources or releases create the same Kubernetes object',
  *check({ model }) {
    // Two published charts that collide are one add-on installed twice, which is another rule's finding.
    if (listDeclaredObjects(model).length === 0) return;
    const problems = [...groupBy(listAllObjects(model), identify)].flatMap(([identity, same]) =>
      identity === undefined || same.length === 1 ? [] : checkSameObjects(same.filter(isCreatedOutright), model),
    );
    for (const [problem] of groupBy(problems, ({ address, subject }) => `${address} ${subject}`).values())
      yield problem;
  },
};

/** Undefined unless all of it is known. */
function identify(object: ClusterObject): string | undefined {
  const names = [object.name, ...(isClusterScoped(object.kind) ? [] : [effectiveNamespace(object)])];
  const parts = [readApiGroup(object), ...names.map((name) => (name.assumed ? undefined : nonSensitiveText(name)))];
  return parts.includes(undefined) ? undefined : JSON.stringify([object.kind, ...parts]);
}

/** Helm skips a CRD of the `crds` folder that exists, and deletes an old hook before it creates the new one. */
function isCreatedOutright(object: ClusterObject): boolean {
  const { conditional, assumed, kind, release, manifest } = object;
  // A chart's object counts even if the chart's version is not pinned, but not if a caller's values may switch it off.
  const mayBeLeftOut = manifest ? assumed : release?.assumed || release?.callerMaySupplyValues();
  if (conditional || mayBeLeftOut || manifest?.isImported?.()) return false;
  if (!release) return true;
  const { takeOwnership, hasPostRenderer } = release.options;
  const mayTakeOver = takeOwnership !== undefined && !isCertainlyOff(takeOwnership);
  return (
    !mayTakeOver && !hasPostRenderer && kind !== 'CustomResourceDefinition' && !readAnnotation(object, 'helm.sh/hook')
  );
}

function collide(declared: ClusterObject, other: ClusterObject, model: Model): boolean {
  if (other.owner.address === declared.owner.address || other.target().cluster !== declared.target().cluster)
    return false;
  // `duplicate-service-account` reports an account that a chart renders too.
  if (!other.manifest && declared.kind === 'ServiceAccount' && !declared.release) return false;
  // Helm adopts an object whose annotations name the release.
  const isAdopted = (one: ClusterObject, by: ClusterObject): boolean =>
    by.release !== undefined && readAnnotation(one, 'meta.helm.sh/release-name') !== undefined;
  if (isAdopted(declared, other) || isAdopted(other, declared)) return false;
  // Applying over an object that is sure to exist is how people patch it.
  const patches = (one: ClusterObject, first: ClusterObject): boolean =>
    appliesOverExisting(one) && model.mayWaitFor(one.owner, first.owner);
  if (patches(declared, other) || patches(other, declared)) return false;
  if (!appliesOverExisting(declared) || !appliesOverExisting(other)) return true;
  // With server-side apply, each field manager keeps its own fields.
  const [manager, otherManager] = [declared, other].map(({ manifest }) => manifest?.applyMethod.fieldManager);
  if (manager !== otherManager) return false;
  const [body, otherBody] = [toPlain(declared.body), toPlain(other.body)];
  return body !== undefined && otherBody !== undefined && !isDeepStrictEqual(body, otherBody);
}

const appliesOverExisting = ({ manifest }: ClusterObject): boolean =>
  manifest?.applyMethod.appliesOverExisting === true;

function checkSameObjects(same: readonly ClusterObject[], model: Model): Problem[] {
  return same.flatMap((object, at) => {
    const earlier = same.filter((other, position) => position < at || !other.manifest);
    const other = object.manifest && earlier.find((each) => collide(object, each, model));
    if (!other) return [];
    const outcome =
      appliesOverExisting(object) && appliesOverExisting(other)
        ? 'Each apply overwrites the other.'
        : 'Whichever comes second will find it there, and the apply can fail.';
    const otherName = stripInstanceKeys(other.owner.address);
    const isSameBlock = otherName === stripInstanceKeys(object.owner.address);
    return [
      {
        address: object.owner.address,
        subject: otherName,
        // It may have been imported by hand.
        certain: false,
        span: object.at,
        // Other findings about a copy of a chart's object, such as its rules, follow from this one.
        covers: other.manifest || object.release ? undefined : [object.at],
        title: `The ${formatObjectLabel(object)} is created twice`,
        detail: `${isSameBlock ? 'Another instance of this block' : code(otherName)} creates it too. ${outcome} Keep one of the two, or give them different names.`,
        related: [{ message: 'This creates it too', span: other.at }],
      },
    ];
  });
}
