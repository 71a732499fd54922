import { findApiProvider, type ApiProvider } from '../../analysis/schemas/api-providers.ts';
import { findSchemaFaults, identifyFault } from '../../analysis/schemas/check-manifest.ts';
import type { SchemaFault } from '../../analysis/schemas/fault.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Manifest } from '../../model/objects.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { groupBy } from '../../util/group.ts';
import { formatPath, textOf } from '../../value/access.ts';
import { formatObjectLabel } from '../common/wording.ts';
import type { Rule, RuleContext } from '../rule.ts';
import { formatProviderLabel } from './api-wording.ts';
import { planFaultFix } from './fault-fixes.ts';
import { describeFaults, findIntendedValue } from './fault-wording.ts';
import { findVersionChange } from './version-change.ts';

type Faults = readonly [SchemaFault, ...SchemaFault[]];

export const objectInvalid: Rule = {
  id: 'object-invalid',
  summary: 'The API server refuses an object, or drops one of its fields',
  *check(context) {
    const { model, catalog } = context;
    for (const manifest of model.manifests().items) {
      const provider = manifest.isConverted ? undefined : findApiProvider(manifest, model, catalog);
      if (!provider) continue;
      const faults = findSchemaFaults(manifest, provider).filter(
        (fault) => !mayBeNewer(fault, provider) && !mayBePatch(fault, manifest, provider),
      );
      // The fields that one object lacks are one mistake.
      const groups = groupBy(faults, (fault) => `${fault.kind === 'missing-field'} ${formatPath(fault.path)}`);
      for (const group of groups.values()) {
        yield blameVersionChange(describeProblem(group, manifest, provider), group[0], manifest, provider, context);
      }
    }
  },
};

/** Newer versions add fields and values and relax rules, so only what looks like a slip is held against an object there. */
function mayBeNewer(fault: SchemaFault, { basis }: ApiProvider): boolean {
  if (basis !== 'newer') return false;
  if (fault.kind === 'unknown-field') return fault.suggestions.length === 0;
  return fault.kind === 'not-listed' && findIntendedValue(fault) === undefined;
}

/** People apply a part of an object over one that EKS has made, such as CoreDNS's Deployment or the `gp2` class. */
function mayBePatch({ kind }: SchemaFault, manifest: Manifest, { isBuiltIn }: ApiProvider): boolean {
  const { namespace, release } = manifest;
  const mayComeWithCluster = isBuiltIn && (namespace === undefined || textOf(namespace) === 'kube-system');
  return (kind === 'missing-field' || kind === 'rule') && mayComeWithCluster && !release;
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
