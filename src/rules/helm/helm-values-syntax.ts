import type { Problem } from '../../findings/finding.ts';
import type { ValuesLayer } from '../../helm/values/types.ts';
import type { HelmInstall } from '../../model/install.ts';
import type { Model } from '../../model/model.ts';
import { code, joinSentences } from '../../text/prose.ts';
import { formatPath, textOf } from '../../value/access.ts';
import { FlatText, toPieces } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import { walkValue } from '../../value/walk.ts';
import { findYamlSyntaxError } from '../../value/yaml-errors.ts';
import { formatPathAsCode } from '../common/wording.ts';
import type { Rule } from '../rule.ts';
import { listAllFields } from './fields.ts';
import { isNamedLikeStringMap } from './sets/entry.ts';
import { checkDocumentsAreMaps, checkTemplates } from './unusable-documents.ts';

export const helmValuesSyntax: Rule = {
  id: 'helm-values-syntax',
  summary: 'A values document is not YAML, or holds syntax that nothing interprets',
  readsSubcharts: true,
  *check({ model }) {
    for (const install of model.installs) {
      if (install.kind !== 'helm') continue;
      yield* checkTemplates(install);
      yield* checkDocumentsAreMaps(install);
      const invalid = checkYaml(install, 'as it is');
      yield* invalid.length > 0 ? invalid : checkOtherBranches(install, model);
      for (const layer of install.values.layers) {
        if (layer.injected) continue;
        if (layer.kind === 'document') yield* checkEscapedKeys(install, layer);
        for (const { path, value } of walkValue(layer.tree)) {
          if (value.sensitive || (value.kind !== 'string' && value.kind !== 'partial')) continue;
          yield* checkQuotedReference(install, path, value) ?? [];
          if (layer.kind !== 'document') continue;
          yield* (
            checkUnexpandedVariable(install, path, value) ??
            checkEscapedInterpolation(install, path, value) ??
            checkEscapedValue(install, path, value)
          );
        }
      }
    }
  },
};

function checkYaml({ address, at, values }: HelmInstall, rendered: 'as it is' | 'with other inputs'): Problem[] {
  const sources = values.documents ?? [];
  const problems = sources.flatMap((source): Problem[] => {
    const error = findYamlSyntaxError(source);
    if (!error) return [];
    const isOneBranch = rendered === 'with other inputs' || source.conditional;
    return [
      {
        address,
        subject: 'yaml',
        certain: !isOneBranch && !source.assumed && source.kind === 'string',
        span: error.span ?? source.origin ?? at,
        title: 'The values are not valid YAML',
        detail: joinSentences(
          `${isOneBranch ? 'When a condition takes one of its branches' : 'At or just after this line'}, ${error.problem}, so Helm refuses the values and the release fails.`,
          source.assumed && !isOneBranch && "That is with the variables' defaults.",
          toPieces(source).length > 1
            ? `Check the rendered text: the spaces before a ${code('%{')} directive stay in it, and an interpolated text of several lines needs ${code('indent')}.`
            : 'Correct the text.',
        ),
        related: [{ message: 'This release takes the values', span: at }],
      },
    ];
  });
  // The variants of one template usually share their mistake.
  return problems.slice(0, 1);
}

/** A default may switch off the very part of a template that is broken. */
function checkOtherBranches(install: HelmInstall, model: Model): Problem[] {
  const isTemplate = (source: Value): boolean => source.assumed === true && !('encodes' in source && source.encodes);
  if (!install.values.documents?.some((source) => isTemplate(source) && toPieces(source).length > 1)) return [];
  const forced = model.withAllBranchesForced?.().installs.find(({ address }) => address === install.address);
  return forced?.kind === 'helm' ? checkYaml(forced, 'with other inputs') : [];
}

/** A name such as `eks\.amazonaws\.com/role-arn`. A regular expression would have other special characters too. */
const ESCAPED_NAME = /^[\w-]+(?:\\*\.[\w-]+)*(?:\/[\w-]+(?:\\*\.[\w-]+)*)?$/;

function checkEscapedKeys({ address, at }: HelmInstall, layer: ValuesLayer): Problem[] {
  return listAllFields(layer.tree).flatMap(({ path, entry: { key } }): Problem[] => {
    const isKubernetesName = isNamedLikeStringMap(path.at(-2));
    if (!key.value.includes('\\') || !ESCAPED_NAME.test(key.value)) return [];
    if (!isKubernetesName && !key.value.includes('/')) return [];
    const meant = key.value.replaceAll('\\', '');
    return [
      {
        address,
        subject: `${formatPath(path)} escape`,
        certain: isKubernetesName && !key.assumed,
        span: key.origin ?? at,
        covers: key.origin && [key.origin],
        title: `The key ${code(key.value)} has backslashes in it`,
        detail: `Only the name of a ${code('set')} entry needs its dots escaped. In values the backslashes become part of the key, which is then not a name that Kubernetes accepts. Write ${code(meant)}.`,
        intent: {
          title: 'Remove the backslashes',
          effect: `${code(meant)} takes effect.`,
          steps: [{ kind: 'move-value', layer, from: path, to: [...path.slice(0, -1), meant] }],
        },
      },
    ];
  });
}

function checkEscapedValue({ address, at }: HelmInstall, path: KeyPath, value: Value): Problem[] {
  const { text } = new FlatText(value);
  const hasEscapedAction = /\\\{\\+\{ ?\.\w/.test(text);
  // In an annotation that holds code or a pattern, a backslash may be meant.
  const hasEscapedComma = /annotations$/i.test(String(path.at(-2))) && /^[\w ./:=-]+(?:\\+,[\w ./:=-]+)+$/.test(text);
  if (!hasEscapedAction && !hasEscapedComma) return [];
  return [
    {
      address,
      subject: `${formatPath(path)} escape`,
      certain: false,
      span: value.origin ?? at,
      title: `${formatPathAsCode(path)} is escaped as if for ${code('set')}`,
      detail: `Helm removes backslashes before ${hasEscapedComma ? 'commas' : 'braces'} only in a ${code('set')} entry. Here they reach the chart as part of the value. Remove them.`,
    },
  ];
}

const TERRAFORM_REFERENCE = /\$\{ *(?:var|local|module|data\.aws_\w+|aws_\w+)\.[\w.[\]-]+ *\}/;

/** Whether the text is for something that has `$name` variables of its own: a shell, nginx, a query or a Go template. */
function hasOwnVariables(value: Value, unused: readonly string[]): boolean {
  const { text } = new FlatText(value);
  const names = Array.from(text.matchAll(/\$(\w+|[({])/g), ([, name = '']) => name);
  const isAssigned = (name: string): boolean => new RegExp(`(?:^|[\\s;])${name}=(?!["']?\\$${name}\\b)`).test(text);
  return /\{\{|\w\{/.test(text) || names.some((name) => !unused.includes(name) || isAssigned(name));
}

/** Finds `$name` in a template that is given `name`, and `${var.name}` in a file that is not rendered at all. */
function checkUnexpandedVariable({ address, at }: HelmInstall, path: KeyPath, value: Value): Problem[] | undefined {
  for (const piece of toPieces(value)) {
    if ('hole' in piece) continue;
    const { unusedVariables: unused = [] } = piece;
    const mention = [...piece.text.matchAll(/\$(\w+)/g)].find(([, name = '']) => unused.includes(name));
    const bare = mention && !hasOwnVariables(value, unused) ? mention : undefined;
    const isInYamlFile = /\.ya?ml$/.test(piece.origin?.file ?? '') && piece.verbatim;
    const written = bare?.[0] ?? (isInYamlFile ? TERRAFORM_REFERENCE.exec(piece.text)?.[0] : undefined);
    if (written === undefined) continue;
    return [
      {
        address,
        subject: `${formatPath(path)} variable`,
        certain: bare !== undefined && new FlatText(value).text === written && !value.conditional,
        span: piece.origin ?? at,
        title: `${code(written)} is never replaced by a value`,
        detail: bare
          ? `The template is given ${code(written.slice(1))} and never uses it, because a variable needs braces. ${formatPathAsCode(path)} gets the literal text. Write ${code(`\${${written.slice(1)}}`)}.`
          : `The file is read as it is, so ${formatPathAsCode(path)} gets the literal text. Render the file with ${code('templatefile')}, and pass the value as one of its variables.`,
      },
    ];
  }
  return undefined;
}

/** Finds `$${name}` in a template that is given `name` and has no other use for it. */
function checkEscapedInterpolation({ address, at }: HelmInstall, path: KeyPath, value: Value): Problem[] | undefined {
  const { text } = new FlatText(value);
  const unused = toPieces(value).flatMap((piece) => ('hole' in piece ? [] : (piece.unusedVariables ?? [])));
  // A name in capitals is likely to be an environment variable too, and a script or a dashboard has its own.
  const name = unused.find((each) => each !== each.toUpperCase() && text.includes(`\${${each}}`));
  if (name === undefined || /[\s"]/.test(text.trim())) return undefined;
  return [
    {
      address,
      subject: `${formatPath(path)} variable`,
      certain: false,
      span: value.origin ?? at,
      title: `${code(`$\${${name}}`)} is never replaced by a value`,
      detail: `The template is given ${code(name)} and never uses it, because two dollar signs escape the interpolation. ${formatPathAsCode(path)} gets the literal text. Remove one, or write ${code(`\${"$"}\${${name}}`)} for a dollar sign before the value.`,
    },
  ];
}

/** Each form has an underscore or a fixed ending, which host names and dotted settings such as `local.host` lack. */
const QUOTED_REFERENCE =
  /^(?:(?:var|local)\.[a-z\d]+_\w+|module\.[\w-]+\.[a-z\d]+_\w+|(?:data\.)?aws_\w+\.[\w-]+\.(?:arn|id|name|endpoint))$/;

function checkQuotedReference({ address }: HelmInstall, path: KeyPath, value: Value): Problem[] | undefined {
  const written = textOf(value);
  if (written === undefined || !QUOTED_REFERENCE.test(written) || !value.origin?.file.endsWith('.tf')) return undefined;
  return [
    {
      address,
      subject: `${formatPath(path)} variable`,
      certain: false,
      span: value.origin,
      title: `${code(written)} is text here, not a reference`,
      detail: `${formatPathAsCode(path)} gets the name and not its value. Remove the quotes, or write ${code(`\${${written}}`)} inside a text.`,
    },
  ];
}
