import type { AddonRelease } from '../../catalog/types.ts';
import type { ManagedInstall } from '../../model/install.ts';
import type { Problem } from '../../findings/finding.ts';
import type { SchemaViolation } from '../../helm/chart/types.ts';
import { code, joinSentences } from '../../text/prose.ts';
import type { Span } from '../../text/span.ts';
import { formatPath, possibleValues, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { buildAddonSchemaContract, type AddonSchemaContract } from './schema-contract.ts';
import { listPlausibleReleases } from './versions.ts';
import { findValueSource } from '../../analysis/installs/value-sources.ts';
import { attributeToUpgrade } from '../common/upgrade.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { splitByIgnoreComments } from '../values/ignore-comments.ts';
import { adviseOnUnusedKeys, formatGroupKeys, unusedKeyProblemFields } from '../values/unused-key-wording.ts';
import { groupUnusedKeys, type UnusedKeyGroup } from '../../analysis/keys/unused-keys.ts';
import { describeType, describeWrongValue } from '../values/violations.ts';

const WHERE_TO_LOOK = `${code('aws eks describe-addon-configuration')} lists its keys, which are not those of the Helm chart.`;

export const addonConfiguration: Rule = {
  id: 'addon-configuration',
  summary: "EKS refuses a managed add-on's `configuration_values`",
  *check(context) {
    for (const install of context.model.installs) {
      if (install.kind !== 'managed' || !install.configurationValues) continue;
      yield* possibleValues(install.configurationValues).flatMap((text) => checkDecodable(install, text));
      const isIgnored = (span: Span): boolean => context.isIgnored('addon-configuration', span);
      const isNew =
        context.base !== undefined && !context.base.model?.installs.some(({ name }) => name === install.name);
      yield* attributeToUpgrade(
        install,
        context,
        (each) => checkAgainstSchema(each, listPlausibleReleases(each, context.catalog, { isNew }), isIgnored),
        isIgnored,
      );
    }
  },
};

function checkDecodable({ address, at }: ManagedInstall, text: Value): Problem[] {
  const problem = (title: string, detail: string, span = text.origin): Problem[] => [
    { address, subject: 'text', certain: !text.assumed, span: span ?? at, title, detail },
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
  const detail = joinSentences(`It decodes to ${describeType(kind)}, so EKS will refuse it.`, advice);
  return problem(`${code('configuration_values')} is not a map`, detail);
}

function checkAgainstSchema(
  install: ManagedInstall,
  plausible: readonly AddonRelease[],
  isIgnored: (span: Span) => boolean,
): Problem[] {
  const contract = install.values.layers.length > 0 ? buildAddonSchemaContract(install, plausible) : undefined;
  if (!contract) return [];
  const groups = groupUnusedKeys(install, contract).flatMap((group) => splitByIgnoreComments(group, isIgnored));
  const unusedPaths = new Set(groups.map(({ top }) => formatPath(top)));
  return [
    ...groups.flatMap((group) => describeUnknownKeys(install, group, contract)),
    ...contract.violations
      .filter(({ path }) => !unusedPaths.has(formatPath(path)))
      .flatMap((violation) => describeViolation(install, violation, contract)),
  ];
}

/** A version newer than our data may accept a new key, but is unlikely to change the type of an old one. */
function isViolationCertain(
  { version }: ManagedInstall,
  contract: AddonSchemaContract,
  about: 'key' | 'value',
): boolean {
  return contract.version === 'pinned' ? !version?.assumed : contract.version === 'open' && about === 'value';
}

function describeUnknownKeys(install: ManagedInstall, group: UnusedKeyGroup, contract: AddonSchemaContract): Problem[] {
  const hasSuggestion = group.unusedKeys.some(({ to, occupiedDestination: taken }) => to ?? taken);
  if (contract.version === 'unlisted' && !hasSuggestion) return [];
  const { keys, it, plural } = formatGroupKeys(group);
  return [
    {
      ...unusedKeyProblemFields(install, group),
      certain: isViolationCertain(install, contract, 'key'),
      title: `${keys} ${plural ? 'are' : 'is'} rejected by the add-on`,
      detail: joinSentences(
        `The schema of ${contract.label} refuses ${it}, so the apply will fail.`,
        adviseOnUnusedKeys(group, 'This add-on', contract) ?? WHERE_TO_LOOK,
      ),
    },
  ];
}

function describeViolation(
  install: ManagedInstall,
  violation: SchemaViolation,
  contract: AddonSchemaContract,
): Problem[] {
  const { path, problem } = violation;
  if (problem === 'type' || problem === 'enum' || problem === 'limit') {
    const wrong =
      contract.version === 'unlisted' && problem !== 'type'
        ? undefined
        : describeWrongValue(install, violation, contract.label);
    const isAssumed = valueAt(install.values.effective, path)?.assumed && problem !== 'type';
    const certain = !isAssumed && isViolationCertain(install, contract, problem === 'type' ? 'value' : 'key');
    return wrong ? [{ ...wrong, certain }] : [];
  }
  const isMissing = problem === 'missing';
  const given = findValueSource(install, isMissing ? path.slice(0, -1) : path);
  const mayBeSupplied = isMissing && (install.configurationValues?.assumed || install.values.gaps.length > 0);
  if (!given || mayBeSupplied || contract.version === 'unlisted') return [];
  return [
    {
      address: install.address,
      subject: `${formatPath(path)} ${problem}`,
      certain: isViolationCertain(install, contract, 'key'),
      span: given.span,
      title: `${formatPathAsCode(path)} is ${isMissing ? 'required' : 'rejected'} by the add-on`,
      detail: isMissing
        ? `The schema of ${contract.label} requires it, so the apply will fail. Set it.`
        : `The schema of ${contract.label} refuses the key even when it is empty, so the apply will fail. ${WHERE_TO_LOOK}`,
    },
  ];
}
