import { findEnforcedSchema } from '../../analysis/installs/rendering.ts';
import { findValueSource, isSwitchedOff } from '../../analysis/installs/value-sources.ts';
import { chartNamesKey, type ChartContract } from '../../analysis/keys/chart-contract.ts';
import { getKubernetesSections } from '../../analysis/keys/kubernetes-fields.ts';
import { getReleaseContracts, isUnusedPath } from '../../analysis/keys/subchart-contracts.ts';
import type { SchemaFault } from '../../analysis/schemas/fault.ts';
import { validatePart } from '../../analysis/schemas/validate.ts';
import type { Catalog } from '../../catalog/types.ts';
import type { Problem } from '../../findings/finding.ts';
import type { Install } from '../../model/install.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { formatPath, startsWithPath, textOf } from '../../value/access.ts';
import { flatText } from '../../value/matching.ts';
import { walkValue } from '../../value/walk.ts';
import { formatPathAsCode } from '../common/wording.ts';
import { describeFaults, findIntendedValue } from '../object/fault-wording.ts';
import type { Rule } from '../rule.ts';
import { proposeTypeConversion } from '../values/violations.ts';
import { findPartSchema, listKubernetesParts, type KubernetesPart } from './kubernetes-parts.ts';
import { findWrongAmounts } from './resource-amounts.ts';
import { findSetFaults } from './sets/faults.ts';

const INGRESS_HOST = /(?:^|\.)ingress\.(?:host(?:name)?|hosts\.\d+(?:\.host)?)$/;

export const helmKubernetesValue: Rule = {
  id: 'helm-kubernetes-value',
  summary: 'A value that the chart passes on to Kubernetes is one that Kubernetes cannot use',
  *check({ model, catalog }) {
    for (const install of model.installs) {
      if (install.values.layers.length === 0) continue;
      yield* findUrlsAsHosts(install).flatMap((fault) => describeProblem(fault, install));
      for (const part of listKubernetesParts(install.values.effective)) {
        if (isSwitchedOff(install, part.path)) continue;
        const faults = findFaults(part, catalog).filter((fault) => reachesKubernetes(fault, part, install, catalog));
        yield* faults.flatMap((fault) => describeProblem(fault, install));
      }
    }
  },
};

/** A section that holds nothing but itself, as when a local that has the key already is put under that key. */
function findRepeatedKey({ path, value, key }: KubernetesPart): SchemaFault | undefined {
  const inner =
    value.kind === 'map' && value.entries.size === 1 ? value.entries.get(key?.value ?? '')?.value : undefined;
  if (inner?.kind !== 'map' && inner?.kind !== 'list') return undefined;
  const message = `It holds a second ${code(key?.value ?? '')}, which Kubernetes does not expect there. Remove one level.`;
  return { path, value, kind: 'rule', message };
}

/** `helm-kubernetes-field` checks the fields of the sections that it knows, and can rename them. */
const isMisplaced = ({ suggestions }: SchemaFault & { kind: 'unknown-field' }, { key }: KubernetesPart): boolean =>
  suggestions.length > 0 && !getKubernetesSections().has(key?.value ?? '');

function findFaults(part: KubernetesPart, { apis }: Catalog): SchemaFault[] {
  const repeated = findRepeatedKey(part);
  if (repeated) return [repeated];
  const schema = findPartSchema(part, apis);
  const faults = schema ? validatePart(part, schema) : [];
  // A field that Kubernetes lacks may be the chart's own, or be meant as the one that is missing.
  const hasUnknownField = faults.some(({ kind }) => kind === 'unknown-field');
  return [
    ...faults.filter((fault) =>
      fault.kind === 'unknown-field' ? isMisplaced(fault, part) : fault.kind !== 'missing-field' || !hasUnknownField,
    ),
    ...(part.key?.value === 'resources' ? findWrongAmounts(part) : []),
  ];
}

/** The fault holds whatever way a template has of printing the value. */
function holdsForAnyTemplate(fault: SchemaFault, part: KubernetesPart): boolean {
  if (fault.kind === 'rule' && fault.path.length === part.path.length && findRepeatedKey(part)) return true;
  const isScalar = fault.value.kind === 'string' || fault.value.kind === 'number';
  if (fault.kind !== 'not-listed') return isScalar && (fault.kind === 'constraint' || fault.kind === 'rule');
  // A chart may give a single setting further choices, such as a service of the type `None`.
  return fault.path.length > part.path.length || findIntendedValue(fault) !== undefined;
}

/** An operator's resource takes such a claim, so its place in a template does not show its form. */
const isWholeClaim = ({ path, place }: KubernetesPart, { keys }: ChartContract): boolean =>
  place.length === 1 && keys.isPassedThrough(path);

/** The chart prints the whole section where Kubernetes takes it, and makes no use of its own of the faulty field. */
function isPrintedAsItIs({ path }: SchemaFault, part: KubernetesPart, contract: ChartContract): boolean {
  return (
    path.length > part.path.length &&
    (contract.newest.formAt(part.path) === part.value.kind || isWholeClaim(part, contract)) &&
    contract.keys.listChildren([...part.path, 0]).length === 0 &&
    !chartNamesKey(contract, path)
  );
}

/** A chart that we do not know may add the unit to a number, or give a setting to a program with its own spelling. */
const mayBeOwnNotation = ({ kind, path, value }: SchemaFault, part: KubernetesPart): boolean =>
  /^[\d.]+$/.test(textOf(value) ?? '') || (kind === 'not-listed' && path.length === part.path.length);

function reachesKubernetes(fault: SchemaFault, part: KubernetesPart, install: Install, catalog: Catalog): boolean {
  if (install.kind !== 'helm') return holdsForAnyTemplate(fault, part);
  const contracts = getReleaseContracts(install, catalog);
  if (!contracts) return holdsForAnyTemplate(fault, part) && !mayBeOwnNotation(fault, part);
  // Other rules report these, and name the cause.
  const reported = [
    ...(findEnforcedSchema(contracts.own.newest, install)?.violations(install.values.effective) ?? []),
    ...(install.block.tool === 'terraform' ? findSetFaults(install) : []),
  ];
  if (reported.some(({ path }) => path.length > 0 && startsWithPath(fault.path, path))) return false;
  if (isUnusedPath(fault.path, contracts)) return false;
  // A map merges with the chart's defaults, which may hold the field. A list replaces them.
  if (fault.kind === 'missing-field' && !fault.path.some((step) => typeof step === 'number')) return false;
  return holdsForAnyTemplate(fault, part) || isPrintedAsItIs(fault, part, contracts.own);
}

/** A rule's own message says what happens. */
function describeOutcome({ kind }: SchemaFault): string | undefined {
  if (kind === 'unknown-field') return 'The field is dropped, or the object refused.';
  return kind === 'rule' ? undefined : 'Kubernetes refuses the object that gets this value.';
}

/** Finds a URL where an Ingress takes a host name. */
function findUrlsAsHosts(install: Install): SchemaFault[] {
  return [...walkValue(install.values.effective)]
    .filter(
      ({ value }) => (value.kind === 'string' || value.kind === 'partial') && /^https?:\/\//.test(flatText(value)),
    )
    .filter(({ path }) => INGRESS_HOST.test(path.join('.')) && !isSwitchedOff(install, path))
    .map(({ path, value }) => ({ path, value, kind: 'constraint', requirement: 'must be a host name, not a URL' }));
}

function describeProblem(fault: SchemaFault, install: Install): Problem[] {
  const { path, value } = fault;
  const given = findValueSource(install, path);
  if (!given || value.sensitive) return [];
  const { title, advice } = describeFaults([fault], '');
  const isScalar = value.kind !== 'map' && value.kind !== 'list' && fault.kind !== 'unknown-field';
  const needsQuotes = fault.kind === 'wrong-type' && fault.expected === 'string';
  return [
    {
      address: install.address,
      subject: formatPath(fault.kind === 'missing-field' ? [...path, fault.name] : path),
      // A template may leave the object out.
      certain: false,
      span: (isScalar ? value.origin : undefined) ?? given.span,
      title: fault.kind === 'unknown-field' ? `Kubernetes has no field ${formatPathAsCode(path)}` : title,
      detail: joinSentences(describeOutcome(fault), advice),
      intent: needsQuotes ? proposeTypeConversion(install, given, path, ['string']) : undefined,
    },
  ];
}
