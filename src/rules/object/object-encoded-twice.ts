import type { Expression } from '../../hcl/ast.ts';
import { parseExpression } from '../../hcl/parse.ts';
import { literalText, traversalNames } from '../../hcl/walk.ts';
import { code } from '../../text/prose.ts';
import type { TerraformRule } from '../terraform-rule.ts';

/** Keys whose readers take plain text. Signing keys, cookie secrets and the like are often wanted in base64. */
const PLAIN_KEY =
  /^(?:tls\.(?:crt|key)|ca\.crt|\.dockerconfigjson)$|(?:user(?:name)?|password|token|api[-_]?key|url|host|access[-_]?key(?:[-_]?id)?|client[-_]?(?:id|secret))$/i;
const SAYS_ENCODED = /b(?:ase)?64|encoded|basic|auth[-_]?token/i;

export const objectEncodedTwice: TerraformRule = {
  id: 'object-encoded-twice',
  summary: "A value in a secret's `data` is base64-encoded, and the provider encodes it again",
  *check({ model }) {
    for (const secret of model.configuration.resources(['kubernetes_secret', 'kubernetes_secret_v1'])) {
      const parsed = parseExpression(secret.attributeSourceText('data') ?? '');
      if (!('result' in parsed) || parsed.result.kind !== 'object') continue;
      for (const item of parsed.result.items) {
        const name = item.key.kind === 'variable' ? item.key.name : literalText(item.key);
        if (!name || !PLAIN_KEY.test(name) || SAYS_ENCODED.test(name) || !encodesGivenText(item.value)) continue;
        const data = secret.attribute('data');
        yield {
          address: secret.address,
          subject: name,
          // Whatever reads the secret may decode it once more.
          certain: false,
          span: (data?.kind === 'map' ? data.entries.get(name)?.key.origin : undefined) ?? secret.header,
          title: `${code(name)} is encoded twice`,
          detail: `The provider encodes ${code('data')} itself, so pods get base64 text in place of the value. Give it as plain text, or move the entry to ${code('binary_data')}.`,
        };
      }
    }
  },
};

/** Random text is as good a secret in base64, and `user:password` is encoded for an HTTP header. */
function encodesGivenText(value: Expression): boolean {
  if (value.kind !== 'call' || (value.name !== 'base64encode' && value.name !== 'filebase64')) return false;
  const [argument] = value.args;
  if (!argument || (argument.kind === 'template' && literalText(argument) === undefined && value.name !== 'filebase64'))
    return false;
  return !traversalNames(argument)?.[0]?.startsWith('random_');
}
