// The settings of a HelmRelease, in Helm's terms.
import { createHash } from 'node:crypto';
import type { SetEntry } from '../../helm/values/types.ts';
import type { HelmOptions } from '../../model/install.ts';
import { code } from '../../text/prose.ts';
import { fromPlain, inheritMarks, nonSensitiveText, string, textOf, toBoolean, unknown } from '../../value/access.ts';
import { explainUnknown, NOT_GIVEN } from '../../value/collections.ts';
import { fieldAt, itemsAt, textAt } from '../../value/fields.ts';
import { describeValue, joinPieces, toPieces } from '../../value/strings.ts';
import { isSameText } from '../../value/matching.ts';
import type { Value } from '../../value/value.ts';
import type { UnitFiles } from '../gitops/files.ts';
import type { ReleaseSettings } from '../gitops/release.ts';
import { splitMergedMap } from '../kustomize/strategic-merge.ts';
import { readChartAddress } from './chart-address.ts';
import { readData, readSpec, type FluxObject } from './objects.ts';
import { findCapturedVariables, substitute } from './substitute.ts';
import type { FluxTree } from './tree.ts';

const MAX_RELEASE_NAME = 53;

/** By default it is `[targetNamespace-]name`. Flux shortens a name that is too long for Helm. */
function readReleaseName(release: FluxObject): Value {
  const name = fieldAt(release.body, 'metadata', 'name') ?? NOT_GIVEN;
  const target = readSpec(release, 'targetNamespace');
  const composed = target
    ? joinPieces([...toPieces(target), { text: '-' }, ...toPieces(name)], { origin: name.origin })
    : name;
  const whole = readSpec(release, 'releaseName') ?? composed;
  const text = textOf(whole) ?? '';
  if (text.length <= MAX_RELEASE_NAME) return whole;
  return string(`${text.slice(0, 40)}-${createHash('sha256').update(text).digest('hex').slice(0, 12)}`);
}

function readReferencedText(release: FluxObject, reference: Value, tree: FluxTree): Value | undefined {
  const label = `the ${textAt(reference, 'kind') ?? 'object'} ${code(describeValue(fieldAt(reference, 'name') ?? NOT_GIVEN))}`;
  const source = tree.objects.find(release, reference);
  if (!source) return unknown(`${label} is not in view`);
  const key = nonSensitiveText(fieldAt(reference, 'valuesKey') ?? string('values.yaml'));
  const text = key === undefined ? NOT_GIVEN : fieldAt(readData(source), key);
  if (!text)
    return toBoolean(fieldAt(reference, 'optional')) ? undefined : unknown(`${label} has no key ${code(key ?? '')}`);
  return text.kind === 'unknown' ? unknown(`${label} cannot be read: ${explainUnknown(text)}`) : text;
}

/** Flux passes `targetPath=text` to Helm's `--set`, or to `--set-string` if the text is in quotes. */
function toSetEntry(name: Value, text: Value, release: FluxObject): SetEntry {
  const quoted = /^(["'])([^]*)\1$/.exec(textOf(text) ?? '')?.[2];
  const value = quoted === undefined ? text : inheritMarks(string(quoted, { origin: text.origin }), text);
  return {
    channel: 'set',
    name,
    value,
    type: quoted === undefined ? undefined : string('string'),
    span: name.origin ?? release.at,
  };
}

/** The order is `valuesFrom`, then `values`, then the references that have a `targetPath`. */
function readValues(release: FluxObject, tree: FluxTree): { layers: Value[]; sets: SetEntry[] } {
  const layers: Value[] = [];
  const sets: SetEntry[] = [];
  const references = readSpec(release, 'valuesFrom');
  if (references?.kind === 'unknown') layers.push(references);
  for (const reference of itemsAt(references)) {
    const text = readReferencedText(release, reference, tree);
    const targetPath = fieldAt(reference, 'targetPath');
    if (text && targetPath) sets.push(toSetEntry(targetPath, text, release));
    else if (text) layers.push(text);
  }
  const { built, variables } = release;
  const inline = fieldAt(built, 'spec', 'values');
  for (const layer of inline ? splitMergedMap(inline) : [])
    layers.push(variables ? substitute(layer, variables) : layer);
  return { layers, sets };
}

const negate = (flag: Value | undefined): Value =>
  flag && toBoolean(flag) === undefined ? flag : fromPlain(!toBoolean(flag), { origin: flag?.origin });

function readOptions(release: FluxObject): HelmOptions {
  const install = (field: string): Value | undefined => readSpec(release, 'install', field);
  const crds = install('crds');
  const [target, own] = [readSpec(release, 'targetNamespace'), fieldAt(release.body, 'metadata', 'namespace')];
  return {
    wait: negate(install('disableWait')),
    createNamespace: install('createNamespace'),
    isDeclaredInNamespace: !target || (own !== undefined && isSameText(target, own)),
    skipCrds: crds?.kind === 'string' ? fromPlain(crds.value === 'Skip') : (crds ?? install('skipCRDs')),
    reuseValues: readSpec(release, 'upgrade', 'preserveValues'),
    takeOwnership: negate(install('disableTakeOwnership')),
    hasPostRenderer: readSpec(release, 'postRenderers') !== undefined,
    skipsSchema:
      install('disableSchemaValidation') !== undefined && toBoolean(install('disableSchemaValidation')) !== false,
    // Flux gives up after one failed install, unless it is told otherwise.
    retries:
      textAt(install('strategy'), 'name') === 'RetryOnFailure' ||
      textOf(fieldAt(install('remediation'), 'retries') ?? fromPlain(0)) !== '0',
  };
}

export function readReleaseSettings(
  release: FluxObject,
  tree: FluxTree,
  files: UnitFiles,
): Omit<ReleaseSettings, 'target'> {
  const chart = readChartAddress(release, tree, files);
  const { layers, sets } = readValues(release, tree);
  const namespace = readSpec(release, 'targetNamespace') ?? fieldAt(release.body, 'metadata', 'namespace');
  const spec = readSpec(release);
  return {
    ...chart,
    layers: [...chart.layers, ...layers],
    sets,
    inlineValues: spec?.kind === 'map' ? { owner: spec, path: ['values'] } : undefined,
    releaseName: readReleaseName(release),
    namespace: namespace ?? unknown('no namespace is given'),
    namespaceAt: readSpec(release, 'targetNamespace')?.origin,
    options: readOptions(release),
    forgottenBy: tree.entry.files?.includes(release.span.file) ? tree.entry.forgottenBy : undefined,
    capturedVariables: findCapturedVariables(fieldAt(release.built, 'spec', 'values'), release.variables),
    mayBePatched: release.group.kustomization === undefined,
  };
}
