import {
  areAllObjectsListed,
  effectiveNamespace,
  findInstalls,
  findObjects,
  isClusterScoped,
  listDeclaredObjects,
  type ClusterObject,
} from '../../analysis/objects/inventory.ts';
import { listNamedObjects, type NamedObject } from '../../analysis/objects/references.ts';
import { listRenderedObjects } from '../../analysis/objects/rendered.ts';
import { findPublishedProfile } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Intent } from '../../findings/intent.ts';
import { isOffByDefault } from '../../model/declaration.ts';
import type { Model } from '../../model/model.ts';
import { code, formatList } from '../../text/prose.ts';
import { isKeystrokeError } from '../../text/similar.ts';
import { groupBy } from '../../util/group.ts';
import { nonSensitiveText, textOf, valueAt } from '../../value/access.ts';
import { mayMatch } from '../../value/matching.ts';
import { formatInstallLabel, formatObjectLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { listClassSettings, type ClassSetting } from './class-settings.ts';
import { isClassMissing } from './missing-class.ts';
import { listReleasesWithKey } from './releases.ts';

export const referenceMissingObject: Rule = {
  id: 'reference-missing-object',
  summary: 'An object names a class, an issuer or a store that nothing creates',
  *check(context) {
    const { model } = context;
    const rendered = listReleasesWithKey(model, /class(?:name)?$|issuer/i).flatMap(
      (release) => listRenderedObjects(release).items,
    );
    const missing = [...listDeclaredObjects(model), ...rendered]
      .filter((object) => !isOffByDefault(object.owner) && !object.isOptional)
      .flatMap(listNamedObjects)
      .filter(({ name }) => name.origin && !name.assumed && !name.conditional)
      .filter((reference) => isMissing(reference, context));
    const settings = listClassSettings(model).filter(({ release, className }) =>
      isClassMissing(className, release.target(), context),
    );
    const problems = [
      ...missing.map((reference) => describeMissing(reference, model)),
      ...settings.map(describeMissingClass),
    ];
    for (const [problem] of groupBy(problems, ({ address, subject }) => `${address} ${subject}`).values())
      yield problem;
  },
};

/** The objects of a kind that the reference could reach: a namespaced one must be in the same namespace. */
const listReachable = ({ from }: NamedObject, kind: string, model: Model): ClusterObject[] =>
  findObjects(model, kind, from.target().cluster).filter(
    (object) => isClusterScoped(kind) || mayMatch(effectiveNamespace(object), effectiveNamespace(from)),
  );

function isMissing(reference: NamedObject, context: RuleContext): boolean {
  const { model } = context;
  const { from, kind, name, profile } = reference;
  if (kind === 'StorageClass') return isClassMissing(name, from.target(), context);
  const { cluster, guessed } = from.target();
  const text = textOf(name) ?? '';
  // No object of an add-on's kind can be older than the add-on.
  const startsHere =
    (cluster.definition && !guessed) ||
    (profile && findInstalls(model, cluster).some((install) => findPublishedProfile(install) === profile));
  if (!startsHere || listReachable(reference, kind, model).some((object) => mayMatch(object.name, name))) return false;
  return areAllObjectsListed(model, cluster) && !model.unseen.mayBeDeclaredElsewhere(kind, text);
}

const describeMissingClass = ({ release, className }: ClassSetting): Problem => ({
  address: release.address,
  subject: `StorageClass ${textOf(className)}`,
  certain: false,
  span: className.origin ?? release.at,
  title: `Nothing creates the StorageClass ${code(textOf(className) ?? '')}`,
  detail: `The values of ${formatInstallLabel(release)} name it, so its claims and their pods will stay pending unless somebody has made it by hand. Declare it.`,
});

function describeMissing(reference: NamedObject, model: Model): Problem {
  const { from, kind, name, consequence, selector } = reference;
  const text = textOf(name) ?? '';
  const listNames = (ofKind: string): string[] => [
    ...new Set(listReachable(reference, ofKind, model).flatMap((object) => nonSensitiveText(object.name) ?? [])),
  ];
  const others = listNames(kind);
  const otherKind = selector?.kinds.find((each) => listNames(each).includes(text));
  const advice = otherKind
    ? `The ${otherKind} of that name is used only with ${code(`kind: ${otherKind}`)}.`
    : `Declare it${others.length > 0 ? `, or name ${formatList(others.map(code), 'or')}` : ''}.`;
  const [meant, another] = others.filter((other) => isKeystrokeError(text, other));
  const correction = otherKind ? { key: 'kind', text: otherKind } : meant && !another && { key: 'name', text: meant };
  const place = isClusterScoped(kind) ? '' : ' in this namespace';
  return {
    address: from.owner.address,
    subject: `${kind} ${text}`,
    certain: false,
    span: name.origin ?? from.at,
    title: `Nothing creates the ${kind} ${code(text)}${place}`,
    detail: `The ${formatObjectLabel(from)} names it, so ${consequence} unless somebody has made it by hand. ${advice}`,
    intent: correction ? proposeCorrection(reference, correction) : undefined,
  };
}

/** A class is left alone: a claim's cannot be changed in place, and an Ingress's decides where it is exposed. */
function proposeCorrection(
  { from: { manifest }, selector }: NamedObject,
  { key, text }: { key: string; text: string },
): Intent | undefined {
  if (!manifest || !selector) return undefined;
  const path = [...selector.path, key];
  const kind = valueAt(manifest.body, path) ? 'replace-field' : 'add-field';
  return {
    title: `Set ${code(key)} to ${code(text)}`,
    effect: `The ${manifest.kind} starts to use the object that is declared here.`,
    steps: [{ kind, manifest, path, value: { data: text } }],
  };
}
