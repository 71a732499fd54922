import { mayBePatch } from '../../analysis/objects/patches.ts';
import { findApiProvider, type ApiProvider } from '../../analysis/schemas/api-providers.ts';
import { findSchemaFaults, identifyFault } from '../../analysis/schemas/check-manifest.ts';
import type { SchemaFault } from '../../analysis/schemas/fault.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Model } from '../../model/model.ts';
import type { Manifest } from '../../model/objects.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { formatPath, isBlank, valueAt } from '../../value/access.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { formatProviderLabel } from './api-wording.ts';
import { planFaultFix } from './fault-fixes.ts';
import { describeFaults, findIntendedValue } from './fault-wording.ts';
import { dropRepeatsInVariants, identifyVariants } from './variants.ts';
import { findVersionChange } from './version-change.ts';

type Faults = readonly [SchemaFault, ...SchemaFault[]];

export const objectInvalid: Rule = {
  id: 'object-invalid',
  summary: 'The API server refuses an object, or drops one of its fields',
  *check(context) {
    const invalid = context.model.manifests().items.flatMap((manifest) => findInvalidParts(manifest, context));
    const distinct = dropRepeatsInVariants(invalid, ({ faults }) => faults.map(identifyFault).join());
    for (const { faults, manifest, provider } of distinct) {
      yield blameVersionChange(describeProblem(faults, manifest, provider), faults[0], manifest, provider, context);
    }
  },
};

function findInvalidParts(
  manifest: Manifest,
  { model, catalog }: RuleContext,
): { faults: Faults; manifest: Manifest; provider: ApiProvider }[] {
  const provider = manifest.isConverted ? undefined : findApiProvider(manifest, model, catalog);
  if (!provider) return [];
  const all = findSchemaFaults(manifest, provider)
    .filter((fault) => !mayBeNewer(fault, provider))
    .filter((fault) => !isAboutAbsence(fault) || !mayBeIncomplete(fault, manifest, provider, model));
  // The fields that one object lacks are one mistake.
  const groups = groupBy(all, (fault) => `${fault.kind === 'missing-field'} ${formatPath(fault.path)}`);
  return Array.from(groups.values(), (faults) => ({ faults, manifest, provider }));
}

/** Newer versions add fields and values and relax rules, so only what looks like a slip is held against an object there. */
function mayBeNewer(fault: SchemaFault, { basis }: ApiProvider): boolean {
  if (basis !== 'newer') return false;
  if (fault.kind === 'unknown-field') return fault.suggestions.length === 0;
  return fault.kind === 'not-listed' && findIntendedValue(fault) === undefined;
}

const isAboutAbsence = ({ kind }: SchemaFault): boolean => kind === 'missing-field' || kind === 'rule';

/**
 * Whether the text may be less than the object that the server ends up with. It may be a patch. Or it is one variant of a
 * template with unknown conditions, which need not ever occur, and another variant does not have the fault.
 */
function mayBeIncomplete(fault: SchemaFault, manifest: Manifest, provider: ApiProvider, model: Model): boolean {
  if (mayBePatch(manifest, model)) return true;
  if (!manifest.body.conditional) return false;
  const variants = model.manifests().items.filter((each) => identifyVariants(each) === identifyVariants(manifest));
  const hasFault = (variant: Manifest): boolean =>
    findSchemaFaults(variant, provider).some((each) => identifyFault(each) === identifyFault(fault));
  return !variants.every(hasFault);
}

/** A dropped field loses nothing if it is empty, or is the `apiVersion` of a reference that has a `group` instead. */
function isHarmlessLeftover({ path, value }: SchemaFault, { body }: Manifest): boolean {
  const isReplaced = path.at(-1) === 'apiVersion' && valueAt(body, [...path.slice(0, -1), 'group']) !== undefined;
  return isReplaced || (isBlank(value) && !value.assumed);
}

function isCertain(fault: SchemaFault, manifest: Manifest, provider: ApiProvider): boolean {
  const { applyMethod, conditional, release, apiVersion } = manifest;
  if (!provider.certain || conditional || apiVersion.assumed || release?.options.hasPostRenderer) return false;
  if (fault.value.assumed || fault.value.conditional) return false;
  if (fault.kind === 'unknown-field') return applyMethod.unknownFields === 'refused';
  // Kubernetes' OpenAPI calls some fields required that the server lets pass.
  return fault.kind !== 'missing-field' || !provider.isBuiltIn;
}

function describeProblem(faults: Faults, manifest: Manifest, provider: ApiProvider): Problem {
  const [fault] = faults;
  const { title, advice } = describeFaults(faults, manifest.kind);
  const [label, object] = [formatProviderLabel(provider), formatObjectLabel(manifest)];
  const isDropped = fault.kind === 'unknown-field' && manifest.applyMethod.unknownFields === 'pruned';
  const isAboutValue = fault.kind !== 'unknown-field' && fault.value.kind !== 'map' && fault.value.kind !== 'list';
  const isListItem = !fault.key && fault.path.length > 0;
  const [first, second] =
    isAboutValue || isListItem ? [fault.value.origin, fault.keySpan] : [fault.keySpan, fault.value.origin];
  return {
    address: manifest.address,
    subject: `${manifest.key} ${formatPath(fault.path)}${fault.kind === 'missing-field' ? ' required' : ''}`,
    items: faults.map(identifyFault),
    certain: isCertain(fault, manifest, provider),
    advisory: isDropped && isHarmlessLeftover(fault, manifest),
    span: first ?? second ?? manifest.at,
    // An object in a release's values is also read by the rules about values, which know less of it.
    covers: manifest.release && fault.kind === 'unknown-field' && fault.keySpan ? [fault.keySpan] : undefined,
    title,
    detail: joinSentences(
      isDropped
        ? `${label} drops it from ${object}, so it has no effect, or refuses the object where validation is strict.`
        : `${label} refuses ${object}, so the apply will fail.`,
      advice,
    ),
    ...planFaultFix(fault, manifest, provider),
  };
}

/** A fault that a change of version alone brings about stands on the version, which is the line that changed. */
function blameVersionChange(
  problem: Problem,
  fault: SchemaFault,
  manifest: Manifest,
  provider: ApiProvider,
  context: RuleContext,
): Problem {
  const change = findVersionChange(manifest, provider, context);
  const isFoundIn = (object: Manifest, by: ApiProvider): boolean =>
    findSchemaFaults(object, by).some((each) => identifyFault(each) === identifyFault(fault));
  if (!change || isFoundIn(manifest, change.formerProvider) || !isFoundIn(change.formerManifest, provider))
    return problem;
  if (context.isIgnored(objectInvalid.id, problem.span)) return problem;
  return {
    ...problem,
    span: change.span,
    related: [{ message: 'This is what has to change', span: problem.span }],
    detail: `${problem.detail} The same object passed with ${code(change.formerVersion)}.`,
  };
}
