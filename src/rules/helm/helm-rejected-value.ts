import { findEnforcedSchema } from '../../analysis/installs/rendering.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { ChartKnowledge, SchemaViolation, ValueForm } from '../../helm/chart/types.ts';
import { mergeMaps } from '../../helm/values/merge.ts';
import { code, formatList } from '../../text/prose.ts';
import { formatPath, startsWithPath, textOf, valueAt } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { findValueSource } from '../../analysis/installs/value-sources.ts';
import { attributeToUpgrade } from '../common/upgrade.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { findSetFaults } from './sets/faults.ts';
import { checkVendorImageAccepted } from './vendor-image.ts';
import { findCandidateVersions, type CandidateVersions } from '../values/chart-versions.ts';
import { getKeyIndex } from '../../analysis/keys/values-contract.ts';
import { describeType, proposeTypeConversion, describeWrongValue } from '../values/violations.ts';

export const helmRejectedValue: Rule = {
  id: 'helm-rejected-value',
  summary: 'A Helm value has a type or content that the chart refuses',
  *check(context) {
    for (const install of context.model.installs) {
      if (install.kind === 'helm') yield* attributeToUpgrade(install, context, checkKnownLayers);
    }
  },
};

/** Values out of view, such as a Secret's, may replace a wrong one, but are seldom meant to. */
function checkKnownLayers(install: HelmInstall): Problem[] {
  const { values } = install;
  const problems = checkRejectedValues(install);
  if (values.unreadLayer === undefined) return problems;
  const effective = mergeMaps(values.layers.map(({ tree, conditional }) => ({ value: tree, certain: !conditional })));
  const subjects = new Set(problems.map(({ subject }) => subject));
  // A chart's own checks concern several values, of which some may be out of view.
  const hidden = checkRejectedValues({ ...install, values: { ...values, effective } })
    .filter(({ subject }) => / (?:type|enum|limit|null)$/.test(subject) && !subjects.has(subject))
    .map((problem) => ({ ...problem, certain: false, intent: undefined }));
  return [...problems, ...hidden];
}

function checkRejectedValues(install: HelmInstall): Problem[] {
  const versions = install.values.layers.length > 0 ? findCandidateVersions(install) : undefined;
  if (!versions) return [];
  const bySchema = checkAgainstSchema(install, versions);
  const subjects = new Set(bySchema.map(({ subject }) => subject));
  const byUse = [
    ...checkKeptNulls(install, versions),
    ...checkStringMaps(install, versions),
    ...checkScalarsGivenForMaps(install, versions),
    ...checkSwappedCollections(install, versions),
    ...checkQuotedFalse(install, versions),
    ...checkTextGivenForCollections(install, versions),
  ];
  const image = checkVendorImageAccepted(install);
  return [
    ...bySchema,
    ...(image ? [image] : []),
    ...checkAgainstFailCalls(install, versions),
    ...byUse.filter(({ subject }) => !subjects.has(subject)),
  ];
}

function checkAgainstSchema(
  install: HelmInstall,
  { findInAllVersions: agreed, contract, certain }: CandidateVersions,
): Problem[] {
  const { effective } = install.values;
  const violations = agreed(
    (knowledge) =>
      (findEnforcedSchema(knowledge, install)?.violations(effective) ?? []).filter(({ problem }) =>
        ['type', 'enum', 'limit'].includes(problem),
      ),
    ({ path, problem }) => `${formatPath(path)} ${problem}`,
  );
  // In Terraform, a `set` entry that is misread has a finding of its own, which names the cause.
  const misread =
    violations.length > 0 && install.block.tool === 'terraform' ? findSetFaults(install).map(({ path }) => path) : [];
  const isOwn = ({ path }: SchemaViolation): boolean =>
    !misread.some((other) => other.length > 0 && startsWithPath(path, other));
  return violations.filter(isOwn).flatMap((violation) => {
    const wrong = describeWrongValue(install, violation, contract.label);
    const isAssumed = valueAt(effective, violation.path)?.assumed;
    return wrong ? [{ ...wrong, certain: certain && !isAssumed }] : [];
  });
}

/** A null deletes a default. Where the chart has none, it stays, and the schema sees it. */
function checkKeptNulls(install: HelmInstall, { findInAllVersions, contract }: CandidateVersions): Problem[] {
  const { effective } = install.values;
  if (![...walkValue(effective)].some(({ value }) => value.kind === 'null')) return [];
  const violations = findInAllVersions(
    (knowledge) => {
      const keepsNull = (path: KeyPath): boolean =>
        path.length > 1 &&
        !knowledge.mayHaveDefault(path.slice(0, -1)) &&
        !knowledge.subcharts().some(({ key }) => key === path[0]);
      return (findEnforcedSchema(knowledge, install)?.violations(effective, keepsNull) ?? []).filter(
        ({ path, problem }) =>
          problem === 'type' && typeof path.at(-1) === 'string' && valueAt(effective, path)?.kind === 'null',
      );
    },
    ({ path }) => formatPath(path),
  );
  return violations.flatMap(({ path }) => {
    const given = findValueSource(install, path);
    // Kubernetes may drop a null from the values that stand inside an object.
    const isInObject = install.block.tool !== 'terraform' && given?.span.file === install.at.file;
    if (!given || isInObject || given.value.assumed) return [];
    return {
      address: install.address,
      subject: `${formatPath(path)} null`,
      // Versions of Helm differ in which nulls they remove.
      certain: false,
      span: given.span,
      title: `${formatPathAsCode(path)} is null, which the schema refuses`,
      detail: `A null only deletes a default, and ${contract.label} has none there, so expect the install to fail. Remove the key.`,
    };
  });
}

/** The chart's own `fail` calls. */
function checkAgainstFailCalls(
  install: HelmInstall,
  { findInAllVersions: agreed, contract, certain }: CandidateVersions,
): Problem[] {
  const refusals = agreed(
    (knowledge) => knowledge.renderFailures(install.values.effective).filter(({ kind }) => kind === 'rejected'),
    ({ paths }) => JSON.stringify(paths),
  );
  return refusals.flatMap(({ paths }) => {
    const places = paths.flatMap((path) => {
      const given = findValueSource(install, path);
      return given ? [{ message: `${formatPathAsCode(path)} is set here`, span: given.span, path }] : [];
    });
    const [first, ...others] = places;
    if (!first) return [];
    return {
      address: install.address,
      subject: `${paths.map(formatPath).join(' ')} guard`,
      certain,
      span: first.span,
      related: others.map(({ message, span }) => ({ message, span })),
      title: `The chart refuses ${formatList(places.map(({ path }) => formatPathAsCode(path)))} as set here`,
      detail: `${contract.label} checks ${formatList(paths.map(formatPathAsCode))} and stops the install. ${code('helm template')} prints its reason.`,
    };
  });
}

/** Annotations, labels and node selectors hold only strings. It is a warning since the object may be switched off. */
function checkStringMaps(install: HelmInstall, { findInAllVersions: agreed }: CandidateVersions): Problem[] {
  const candidates = findNonStringPaths(install.values.effective, []);
  const paths = agreed(
    (knowledge) => candidates.filter((path) => knowledge.formAt(path.slice(0, -1)) === 'typed-strings'),
    formatPath,
  );
  return paths.flatMap((path) => {
    const given = findValueSource(install, path);
    if (given?.layer.kind !== 'document') return [];
    return {
      address: install.address,
      subject: `${formatPath(path)} type`,
      certain: false,
      span: given.span,
      title: `${formatPathAsCode(path)} has the wrong type`,
      detail: `The chart passes it on as ${describeType(given.value.kind)}, and Kubernetes takes only strings there, so it refuses the object. Make it a string.`,
      intent: proposeTypeConversion(install, given, path, ['string']),
    };
  });
}

/** A template cannot look up a key in a scalar. It is a warning since that template may be switched off. */
function checkScalarsGivenForMaps(
  install: HelmInstall,
  { findInAllVersions: agreed, contract }: CandidateVersions,
): Problem[] {
  const isSection = (knowledge: ChartKnowledge, path: KeyPath): boolean => {
    // Most scalars are not given for a map, and this test shows it without indexing all of the chart's keys.
    if (knowledge.keyNamesAt(path).length === 0) return false;
    const keys = getKeyIndex(knowledge);
    const key = keys.at(path);
    return key?.type === 'map' && !key.open && !knowledge.formAt(path) && keys.listChildren(path).length > 0;
  };
  // A template may test for an empty or false value first.
  const filled = [...walkValue(install.values.effective)].filter(
    ({ value }) => !/^(?:|false|0)$/.test(textOf(value) ?? ''),
  );
  const paths = agreed(
    (knowledge) => filled.map(({ path }) => path).filter((path) => isSection(knowledge, path)),
    formatPath,
  );
  return paths.flatMap((path) => {
    const given = findValueSource(install, path);
    if (!given) return [];
    const children = contract.keys.listChildren(path).map((child) => formatPathAsCode(child.path));
    return {
      address: install.address,
      subject: `${formatPath(path)} type`,
      certain: false,
      span: given.span,
      title: `${formatPathAsCode(path)} has the wrong type`,
      detail: `This is ${describeType(given.value.kind)}, but ${contract.label} looks up keys in it, so expect the install to fail. It takes ${formatList(children, 'and', 4)}.`,
    };
  });
}

/** A map that is printed where Kubernetes wants a list, or the reverse. It is a warning since the object may be off. */
function checkSwappedCollections(install: HelmInstall, { findInAllVersions }: CandidateVersions): Problem[] {
  // A template skips an empty collection.
  const filled = [...walkValue(install.values.effective)].filter(({ value }) =>
    value.kind === 'map' ? value.entries.size > 0 : value.kind === 'list' && value.items.length > 0,
  );
  const isSwapped = (form: ValueForm | undefined, { kind }: Value): boolean =>
    kind === 'map' ? form === 'list' : form === 'map' || form === 'typed-strings';
  const swapped = findInAllVersions(
    (knowledge) => filled.filter(({ path, value }) => isSwapped(knowledge.formAt(path), value)),
    ({ path }) => formatPath(path),
  );
  return swapped.flatMap(({ path, value }) => {
    const given = findValueSource(install, path);
    // A `set` entry that is misread has a finding of its own.
    if (
      !given ||
      (given.layer.kind === 'set' && findSetFaults(install).some((fault) => startsWithPath(fault.path, path)))
    )
      return [];
    const wanted = value.kind === 'map' ? 'list' : 'map';
    return {
      address: install.address,
      subject: `${formatPath(path)} type`,
      certain: false,
      span: given.span,
      title: `${formatPathAsCode(path)} has the wrong type`,
      detail: `The chart passes it on as ${describeType(value.kind)}, and Kubernetes wants ${describeType(wanted)} there, so it refuses the object. Write it as ${describeType(wanted)}.`,
    };
  });
}

/** Text where a template loops, or prints a list or a map of Kubernetes. It is a warning since that template may be off. */
function checkTextGivenForCollections(install: HelmInstall, { findInAllVersions }: CandidateVersions): Problem[] {
  // A chart may render text as a template, which can give any YAML.
  const texts = [...walkValue(install.values.effective)].filter(
    ({ value }) => value.kind === 'string' && value.value !== '' && !value.value.includes('{{'),
  );
  const wrong = findInAllVersions(
    (knowledge) =>
      texts.flatMap(({ path }) => {
        const form = knowledge.formAt(path);
        const type = form && getKeyIndex(knowledge).at(path)?.type;
        return type === 'list' || type === 'map' ? [{ path, type }] : [];
      }),
    ({ path }) => formatPath(path),
  );
  return wrong.flatMap(({ path, type }) => {
    const given = findValueSource(install, path);
    // A `set` entry has a finding of its own.
    if (given?.layer.kind !== 'document') return [];
    return {
      address: install.address,
      subject: `${formatPath(path)} type`,
      certain: false,
      span: given.span,
      title: `${formatPathAsCode(path)} has the wrong type`,
      detail: `This is a string, but the chart uses it as ${describeType(type)}, so expect the install to fail. Write it as ${describeType(type)}.`,
    };
  });
}

/** To a template's `if`, any text is true. A switch that is also printed or compared may be read as text. */
function checkQuotedFalse(install: HelmInstall, { findInAllVersions, contract }: CandidateVersions): Problem[] {
  const texts = [...walkValue(install.values.effective)].filter(
    ({ value }) => value.kind === 'string' && /^false$/i.test(value.value),
  );
  const isOnlyTested = (knowledge: ChartKnowledge, path: KeyPath): boolean => {
    const keys = getKeyIndex(knowledge);
    const key = keys.at(path);
    return key?.type === 'bool' && !key.open && !keys.isPassedThrough(path) && !knowledge.opaque;
  };
  const switches = findInAllVersions(
    (knowledge) => texts.filter(({ path }) => isOnlyTested(knowledge, path)),
    ({ path }) => formatPath(path),
  );
  return switches.flatMap(({ path }) => {
    const given = findValueSource(install, path);
    if (!given || given.value.sensitive) return [];
    return {
      address: install.address,
      subject: `${formatPath(path)} type`,
      certain: false,
      span: given.span,
      title: `${formatPathAsCode(path)} is a string, and so counts as true`,
      detail: `${contract.label} only tests it, and to a template any text is true. Pass the boolean ${code('false')}.`,
      noFix: 'The setting is on today, and switching it off may remove objects that are in use.',
    };
  });
}

function findNonStringPaths(value: Value, path: KeyPath): KeyPath[] {
  if (value.kind !== 'map') return value.kind === 'bool' || value.kind === 'number' ? [path] : [];
  return [...value.entries].flatMap(([name, entry]) => findNonStringPaths(entry.value, [...path, name]));
}
