// How a new block refers to a release's name, namespace and service account.
import type { ValueToWrite } from '../../findings/intent.ts';
import { toQuotedStringContent } from '../../text/in-quotes.ts';
import { possibleValues, textOf, valueAt } from '../../value/access.ts';
import { valueSignature } from '../../value/signature.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { Grantee } from './grantee.ts';
import type { TerraformHelmInstall } from '../../sources/terraform/model.ts';

const LITERAL = /^"[^"$%\\]*"$/;
/** Matches an expression that cannot be copied, because it spans lines or gives a new result each time. */
const UNREPEATABLE = /\n|\b(?:uuid|timestamp|bcrypt)\(/;

/** One instance of the release, as a block with the same `count` or `for_each` names it. */
function releaseInstanceReference({ declaredBy }: TerraformHelmInstall): string {
  const has = (name: string): boolean => declaredBy.members.some((member) => member.name === name);
  const key = has('count') ? '[count.index]' : has('for_each') ? '[each.key]' : '';
  return `helm_release.${declaredBy.name}${key}`;
}

/** Only what Kubernetes takes for a name, which needs no escapes in a string. */
function toLiteralName(value: Value): ValueToWrite | undefined {
  const data = textOf(value) ?? '';
  return !/^[\w.-]+$/.test(data) || value.assumed || value.sensitive || value.conditional ? undefined : { data };
}

/**
 * The author's own expression where it can be copied, since that does not wait for a release whose pods may
 * need the rules to become ready.
 */
export function referToReleaseSetting(
  install: TerraformHelmInstall,
  name: 'name' | 'namespace',
): ValueToWrite | undefined {
  const value = name === 'name' ? install.releaseName : install.namespace;
  if (!('type' in install.declaredBy)) return toLiteralName(value);
  const given = install.declaredBy.attribute(name);
  const expression = install.declaredBy.attributeSourceText(name);
  if (!given || LITERAL.test(expression ?? '')) return toLiteralName(value);
  const mayBeNull = possibleValues(given).some(({ kind }) => kind === 'null');
  const isCopied = expression !== undefined && !mayBeNull && !UNREPEATABLE.test(expression);
  return { expression: isCopied ? expression : `${releaseInstanceReference(install)}.${name}` };
}

/** One string of these parts. */
export function concatenateValues(...parts: readonly ValueToWrite[]): ValueToWrite {
  const texts = parts.map((part) =>
    'expression' in part ? toQuotedStringContent(part.expression) : literalString(part),
  );
  const [first] = parts;
  const isOnePart = first && texts.slice(1).join('') === '';
  if (isOnePart) return first;
  return parts.every((part) => 'data' in part)
    ? { data: parts.map(literalString).join('') }
    : { expression: `"${texts.join('')}"` };
}

export const literalString = (part: ValueToWrite): string =>
  'data' in part && typeof part.data === 'string' ? part.data : '';

export function referToAccountName(
  install: TerraformHelmInstall,
  { account, followsRelease }: Grantee,
): ValueToWrite | undefined {
  const path = account.sources.find((source) => /account.*name$/i.test(source.join()));
  const given = path && valueAt(install.values.effective, path);
  const isPassedOn =
    given &&
    textOf(given) !== '' &&
    (textOf(given) === undefined || valueSignature(given) === valueSignature(account.value));
  const expression = isPassedOn && !given.sensitive ? findWrittenExpression(install, path) : undefined;
  if (expression !== undefined && !LITERAL.test(expression)) return { expression };

  const literal = toLiteralName(account.value);
  if (!literal || !followsRelease) return literal;
  const [release, name] = [toLiteralName(install.releaseName), referToReleaseSetting(install, 'name')];
  if (!release || !name || !literalString(literal).startsWith(literalString(release))) return release && literal;
  return concatenateValues(name, { data: literalString(literal).slice(literalString(release).length) });
}

function findWrittenExpression({ values, declaredBy }: TerraformHelmInstall, path: KeyPath): string | undefined {
  const [layer, ...others] = values.layers.filter(({ tree }) => valueAt(tree, path));
  if (!layer || others.length > 0 || layer.conditional || layer.injected) return undefined;
  const parent = valueAt(layer.tree, path.slice(0, -1));
  const key = parent?.kind === 'map' ? parent.entries.get(String(path.at(-1)))?.key : undefined;
  const span = layer.kind === 'set' ? layer.entry.span : key?.origin;
  return span && declaredBy.module.sourceTextForKey(span, declaredBy.span);
}
