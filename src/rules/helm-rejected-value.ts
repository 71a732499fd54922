import type { HelmInstall } from '../eks/model.ts';
import type { Problem } from '../findings/finding.ts';
import type { ChartKnowledge, SchemaViolation } from '../helm/chart/types.ts';
import { code, listOf } from '../text/prose.ts';
import { formatPath, startsWithPath, textOf, valueAt } from '../value/access.ts';
import { partsOf } from '../value/parts.ts';
import type { KeyPath, Value } from '../value/value.ts';
import { givenAt } from './common/given.ts';
import { blamingUpgrade } from './common/upgrade.ts';
import { pathCode } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { setFaultsOf } from './sets/faults.ts';
import { versionsOf, type Versions } from './values/chart-versions.ts';
import { keyIndexOf } from './values/reader.ts';
import { nounFor, retyped, wrongValue } from './values/violations.ts';

export const helmRejectedValue: Rule = {
  id: 'helm-rejected-value',
  summary: 'A Helm value has a type or content that the chart refuses',
  *check(context) {
    for (const install of context.model.installs) {
      if (install.kind === 'helm') yield* blamingUpgrade(install, context, rejectedIn);
    }
  },
};

function rejectedIn(install: HelmInstall): Problem[] {
  const versions = install.values.layers.length > 0 ? versionsOf(install) : undefined;
  if (!versions) return [];
  const bySchema = againstSchema(install, versions);
  const subjects = new Set(bySchema.map(({ subject }) => subject));
  const byUse = [...inStringMaps(install, versions), ...inSections(install, versions)];
  return [...bySchema, ...againstGuards(install, versions), ...byUse.filter(({ subject }) => !subjects.has(subject))];
}

function againstSchema(install: HelmInstall, { agreed, reader, severity }: Versions): Problem[] {
  const { effective } = install.values;
  const violations = agreed(
    ({ schema }) => (schema?.violations(effective) ?? []).filter(({ problem }) => ['type', 'enum'].includes(problem)),
    ({ path, problem }) => `${formatPath(path)} ${problem}`,
  );
  // A `set` entry that is misread has a finding of its own, which names the cause.
  const misread = violations.length > 0 ? setFaultsOf(install).map(({ path }) => path) : [];
  const isOwn = ({ path }: SchemaViolation): boolean =>
    !misread.some((other) => other.length > 0 && startsWithPath(path, other));
  return violations.filter(isOwn).flatMap((violation) => {
    const wrong = wrongValue(install, violation, reader.label);
    const isAssumed = valueAt(effective, violation.path)?.assumed;
    return wrong ? [{ ...wrong, severity: isAssumed ? 'warning' : severity }] : [];
  });
}

/** The chart's own `fail` calls. */
function againstGuards(install: HelmInstall, { agreed, reader, severity }: Versions): Problem[] {
  const refusals = agreed(
    (knowledge) => knowledge.refusals(install.values.effective).filter(({ kind }) => kind === 'rejected'),
    ({ paths }) => JSON.stringify(paths),
  );
  return refusals.flatMap(({ paths }) => {
    const places = paths.flatMap((path) => {
      const given = givenAt(install, path);
      return given ? [{ message: `${pathCode(path)} is set here`, span: given.span, path }] : [];
    });
    const [first, ...others] = places;
    if (!first) return [];
    return {
      address: install.address,
      subject: `${paths.map(formatPath).join(' ')} guard`,
      severity,
      span: first.span,
      related: others.map(({ message, span }) => ({ message, span })),
      title: `The chart refuses ${listOf(places.map(({ path }) => pathCode(path)))} as set here`,
      detail: `${reader.label} checks ${listOf(paths.map(pathCode))} and stops the install. ${code('helm template')} prints its reason.`,
    };
  });
}

/** Annotations, labels and node selectors hold only strings. It is a warning since the object may be switched off. */
function inStringMaps(install: HelmInstall, { agreed }: Versions): Problem[] {
  const candidates = nonStringsIn(install.values.effective, []);
  const paths = agreed(
    (knowledge) => candidates.filter((path) => knowledge.formAt(path.slice(0, -1)) === 'typed-strings'),
    formatPath,
  );
  return paths.flatMap((path) => {
    const given = givenAt(install, path);
    if (given?.layer.kind !== 'document') return [];
    return {
      address: install.address,
      subject: `${formatPath(path)} type`,
      severity: 'warning',
      span: given.span,
      title: `${pathCode(path)} has the wrong type`,
      detail: `The chart passes it on as ${nounFor(given.value.kind)}, and Kubernetes takes only strings there, so it refuses the object. Make it a string.`,
      intent: retyped(install, given, path, ['string']),
    };
  });
}

/** A template cannot look up a key in a scalar. It is a warning since that template may be switched off. */
function inSections(install: HelmInstall, { agreed, reader }: Versions): Problem[] {
  const isSection = (knowledge: ChartKnowledge, path: KeyPath): boolean => {
    // Most scalars are not, and that much is known without indexing all of the chart's keys.
    if (knowledge.namesIn(path).length === 0) return false;
    const keys = keyIndexOf(knowledge);
    const key = keys.at(path);
    return key?.type === 'map' && !key.open && !knowledge.formAt(path) && keys.childrenOf(path).length > 0;
  };
  // A template may test for an empty or false value first.
  const filled = [...partsOf(install.values.effective)].filter(
    ({ value }) => !/^(?:|false|0)$/.test(textOf(value) ?? ''),
  );
  const paths = agreed(
    (knowledge) => filled.map(({ path }) => path).filter((path) => isSection(knowledge, path)),
    formatPath,
  );
  return paths.flatMap((path) => {
    const given = givenAt(install, path);
    if (!given) return [];
    const children = reader.keys.childrenOf(path).map((child) => pathCode(child.path));
    return {
      address: install.address,
      subject: `${formatPath(path)} type`,
      severity: 'warning',
      span: given.span,
      title: `${pathCode(path)} has the wrong type`,
      detail: `This is ${nounFor(given.value.kind)}, but ${reader.label} looks up keys in it, so expect the install to fail. It takes ${listOf(children, 'and', 4)}.`,
    };
  });
}

function nonStringsIn(value: Value, path: KeyPath): KeyPath[] {
  if (value.kind !== 'map') return value.kind === 'bool' || value.kind === 'number' ? [path] : [];
  return [...value.entries].flatMap(([name, entry]) => nonStringsIn(entry.value, [...path, name]));
}
