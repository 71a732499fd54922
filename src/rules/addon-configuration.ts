import type { Catalog } from '../catalog/types.ts';
import type { ManagedInstall } from '../eks/model.ts';
import type { Problem, Severity } from '../findings/finding.ts';
import type { SchemaViolation } from '../helm/chart/types.ts';
import { code, sentences } from '../text/prose.ts';
import type { Span } from '../text/span.ts';
import { formatPath, possibilitiesOf, valueAt } from '../value/access.ts';
import type { Value } from '../value/value.ts';
import { decodeYaml } from '../value/yaml.ts';
import { schemaReaderOf, type SchemaReader } from './addons/schema-reader.ts';
import { givenAt } from './common/given.ts';
import { blamingUpgrade } from './common/upgrade.ts';
import { pathCode } from './common/wording.ts';
import type { Rule } from './rule.ts';
import { splitByIgnoreComments } from './values/ignore-comments.ts';
import { adviceOn, keysOf, placed } from './values/stray-wording.ts';
import { strayGroups, type StrayGroup } from './values/strays.ts';
import { nounFor, wrongValue } from './values/violations.ts';

const WHERE_TO_LOOK = `${code('aws eks describe-addon-configuration')} lists its keys, which are not those of the Helm chart.`;

export const addonConfiguration: Rule = {
  id: 'addon-configuration',
  summary: "EKS refuses a managed add-on's `configuration_values`",
  *check(context) {
    for (const install of context.model.installs) {
      if (install.kind !== 'managed' || !install.configurationValues) continue;
      yield* possibilitiesOf(install.configurationValues).flatMap((text) => unreadable(install, text));
      const isIgnored = (span: Span): boolean => context.isIgnored('addon-configuration', span);
      yield* blamingUpgrade(install, context, (each) => againstSchema(each, context.catalog, isIgnored), isIgnored);
    }
  },
};

function unreadable({ address, at }: ManagedInstall, text: Value): Problem[] {
  const problem = (title: string, detail: string, span = text.origin): Problem[] => [
    { address, subject: 'text', severity: text.assumed ? 'warning' : 'error', span: span ?? at, title, detail },
  ];
  if (text.kind === 'map') {
    const detail = `Terraform wants text here. Wrap the object in ${code('jsonencode')}.`;
    return problem(`${code('configuration_values')} is not a string`, detail);
  }
  if (text.kind !== 'string' || text.sensitive) return [];
  const decoded = decodeYaml(text, 'helm');
  if ('error' in decoded) {
    const detail = `EKS will refuse it: ${code(decoded.error)}. Correct the text, or write it with ${code('jsonencode')}.`;
    const title = `${code('configuration_values')} is neither JSON nor YAML`;
    return decoded.overLimit ? [] : problem(title, detail, decoded.span ?? text.origin);
  }
  const { kind } = decoded.value;
  if (kind === 'map' || kind === 'null' || kind === 'unknown') return [];
  const advice = text.encodes && kind === 'string' && 'Text that is JSON or YAML already must not be encoded again.';
  const detail = sentences(`It decodes to ${nounFor(kind)}, so EKS will refuse it.`, advice);
  return problem(`${code('configuration_values')} is not a map`, detail);
}

function againstSchema(install: ManagedInstall, catalog: Catalog, isIgnored: (span: Span) => boolean): Problem[] {
  const reader = install.values.layers.length > 0 ? schemaReaderOf(install, catalog) : undefined;
  if (!reader) return [];
  const groups = strayGroups(install, reader).flatMap((group) => splitByIgnoreComments(group, isIgnored));
  const strays = new Set(groups.map(({ top }) => formatPath(top)));
  return [
    ...groups.flatMap((group) => unknownKeys(install, group, reader)),
    ...reader.violations
      .filter(({ path }) => !strays.has(formatPath(path)))
      .flatMap((violation) => violated(install, violation, reader)),
  ];
}

/** A version that we have not seen may take a new key, but hardly another type for an old one. */
function severityOf({ version }: ManagedInstall, reader: SchemaReader, about: 'key' | 'value'): Severity {
  const isCertain = reader.version === 'pinned' ? !version?.assumed : reader.version === 'open' && about === 'value';
  return isCertain ? 'error' : 'warning';
}

function unknownKeys(install: ManagedInstall, group: StrayGroup, reader: SchemaReader): Problem[] {
  const hasTwin = group.strays.some(({ to, taken }) => to ?? taken);
  if (reader.version === 'unlisted' && !hasTwin) return [];
  const { keys, it, plural } = keysOf(group);
  return [
    {
      ...placed(install, group),
      severity: severityOf(install, reader, 'key'),
      title: `${keys} ${plural ? 'are' : 'is'} rejected by the add-on`,
      detail: sentences(
        `The schema of ${reader.label} refuses ${it}, so the apply will fail.`,
        adviceOn(group, 'This add-on', reader) ?? WHERE_TO_LOOK,
      ),
    },
  ];
}

function violated(install: ManagedInstall, violation: SchemaViolation, reader: SchemaReader): Problem[] {
  const { path, problem } = violation;
  if (problem === 'type' || problem === 'enum') {
    const wrong =
      reader.version === 'unlisted' && problem === 'enum' ? undefined : wrongValue(install, violation, reader.label);
    const isAssumed = valueAt(install.values.effective, path)?.assumed && problem === 'enum';
    const severity = isAssumed ? 'warning' : severityOf(install, reader, problem === 'type' ? 'value' : 'key');
    return wrong ? [{ ...wrong, severity }] : [];
  }
  const isMissing = problem === 'missing';
  const given = givenAt(install, isMissing ? path.slice(0, -1) : path);
  const mayBeSupplied = isMissing && (install.configurationValues?.assumed || install.values.gaps.length > 0);
  if (!given || mayBeSupplied || reader.version === 'unlisted') return [];
  return [
    {
      address: install.address,
      subject: `${formatPath(path)} ${problem}`,
      severity: severityOf(install, reader, 'key'),
      span: given.span,
      title: `${pathCode(path)} is ${isMissing ? 'required' : 'rejected'} by the add-on`,
      detail: isMissing
        ? `The schema of ${reader.label} requires it, so the apply will fail. Set it.`
        : `The schema of ${reader.label} refuses the key even when it is empty, so the apply will fail. ${WHERE_TO_LOOK}`,
    },
  ];
}
