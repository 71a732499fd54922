import type { ApiProvider } from '../../analysis/schemas/api-providers.ts';
import { findSchemaFaults, identifyFault } from '../../analysis/schemas/check-manifest.ts';
import type { SchemaFault } from '../../analysis/schemas/fault.ts';
import { PROFILES } from '../../catalog/find-profile.ts';
import type { Problem } from '../../findings/finding.ts';
import type { FixStep, Intent } from '../../findings/intent.ts';
import { readApiGroup, type Manifest } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { startsWithPath, valueAt } from '../../value/access.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { fixUnlessRisky } from '../values/risky-keys.ts';
import { VERSION_IS_A_DEFAULT } from './api-wording.ts';
import { findIntendedValue } from './fault-wording.ts';

type FixOrReason = Pick<Problem, 'intent' | 'noFix'>;

const ACCEPTED = 'The API server no longer refuses the object for this value.';

export function planFaultFix(fault: SchemaFault, manifest: Manifest, provider: ApiProvider): FixOrReason {
  const fix = planEdit(fault, manifest, provider);
  if (!fix.intent || !provider.version?.assumed) return fix;
  const anyVersion = { ...provider, releases: provider.releases[0]?.source.releases ?? [] };
  const isWrongInAll = findSchemaFaults(manifest, anyVersion).some(
    (each) => identifyFault(each) === identifyFault(fault),
  );
  return isWrongInAll ? fix : { noFix: VERSION_IS_A_DEFAULT };
}

function planEdit(fault: SchemaFault, manifest: Manifest, provider: ApiProvider): FixOrReason {
  if (fault.kind === 'unknown-field') return planMove(fault, manifest, provider);
  const step = planValueStep(fault, manifest);
  return step ? { intent: { title: `Correct ${formatPathAsCode(fault.path)}`, effect: ACCEPTED, steps: [step] } } : {};
}

function planValueStep(fault: SchemaFault, manifest: Manifest): FixStep | undefined {
  const { value, key } = fault;
  if (fault.kind === 'not-listed') {
    const intended = findIntendedValue(fault);
    return intended === undefined
      ? undefined
      : { kind: 'replace-field', manifest, path: fault.path, value: { data: intended } };
  }
  // In a template, quotes around an action would change what it prints.
  if (fault.kind !== 'wrong-type' || !key || manifest.release?.chart?.source === 'local') return undefined;
  const { expected } = fault;
  if (expected === 'string' && (value.kind === 'number' || value.kind === 'bool'))
    return { kind: 'convert-value', key, to: 'string' };
  if (value.kind !== 'string') return undefined;
  // Without its quotes, a leading zero would make the number octal.
  if (expected === 'integer' && /^(?:0|-?[1-9]\d*)$/.test(value.value))
    return { kind: 'convert-value', key, to: 'number' };
  const isBoolean = expected === 'boolean' && ['true', 'false'].includes(value.value);
  return isBoolean ? { kind: 'convert-value', key, to: 'bool' } : undefined;
}

function planMove(
  { path, value, suggestions }: SchemaFault & { kind: 'unknown-field' },
  manifest: Manifest,
  { isBuiltIn }: ApiProvider,
): FixOrReason {
  const [to, another] = suggestions;
  if (!to) return {};
  if (another) return { noFix: 'Several fields could be meant.' };
  const target = formatPathAsCode(to);
  if (valueAt(manifest.body, to)) return { noFix: `${target} is set already, so one of the two values has to go.` };
  const isRename = to.length === path.length && startsWithPath(path, to.slice(0, -1));
  if (!isRename && (value.kind === 'string' || value.kind === 'partial') && /^[a-z]+$/.test(String(to.at(-1))))
    return { noFix: `A field called ${code(String(to.at(-1)))} may mean something else at that level.` };

  const intent: Intent = {
    title: `${isRename ? 'Rename' : 'Move'} ${formatPathAsCode(path)} to ${target}`,
    effect: `${target} takes effect on the next apply, and a controller may replace what it made of the object.`,
    steps: [{ kind: 'move-field', manifest, from: path, to }],
  };
  // Where the field was only dropped, the object is live without it, and switching it on changes that object.
  if (manifest.applyMethod.unknownFields === 'refused') return { intent };
  if (isBuiltIn || to[0] === 'metadata')
    return { noFix: `The object may be live without ${target}, and many such fields cannot be changed in place.` };
  const risk = PROFILES.filter(({ crds }) => crds?.groups.includes(readApiGroup(manifest) ?? ''))
    .flatMap(({ crdOptions }) => crdOptions?.riskyFields ?? [])
    .find(({ field }) => field.test([manifest.kind, ...to].join('.')));
  if (risk) return { noFix: `Switching on ${target} ${risk.outcome}. If that is what you want, move it there.` };
  return fixUnlessRisky(intent, undefined, [{ path: to, value }], `move it to ${target}`);
}
