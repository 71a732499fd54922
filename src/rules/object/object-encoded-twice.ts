import type { Expression } from '../../hcl/ast.ts';
import { parseExpression } from '../../hcl/parse.ts';
import { literalText, traversalNames } from '../../hcl/walk.ts';
import { code } from '../../text/prose.ts';
import type { TerraformRule } from '../terraform-rule.ts';

/** Keys whose format Kubernetes fixes. */
const FILE_KEY = /^(?:tls\.(?:crt|key)|ca\.crt|\.dockerconfigjson)$/;
/** Keys whose readers take plain text. Signing keys, cookie secrets and the like are often wanted in base64. */
const PLAIN_KEY =
  /(?:user(?:name)?|password|token|api[-_]?key|url|host|access[-_]?key(?:[-_]?id)?|client[-_]?(?:id|secret))$/i;
const SAYS_ENCODED = /b(?:ase)?64|encoded|basic|auth[-_]?token/i;

const takesPlainText = (key: string): boolean => FILE_KEY.test(key) || (PLAIN_KEY.test(key) && !SAYS_ENCODED.test(key));

export const objectEncodedTwice: TerraformRule = {
  id: 'object-encoded-twice',
  summary: "A value in a secret's `data` is base64-encoded, and the provider encodes it again",
  *check({ model }) {
    for (const secret of model.configuration.resources(['kubernetes_secret', 'kubernetes_secret_v1'])) {
      const parsed = parseExpression(secret.attributeSourceText('data') ?? '');
      if (!('result' in parsed) || parsed.result.kind !== 'object') continue;
      for (const item of parsed.result.items) {
        const name = item.key.kind === 'variable' ? item.key.name : literalText(item.key);
        if (!name || !takesPlainText(name) || !encodesGivenText(name, item.value)) continue;
        const data = secret.attribute('data');
        yield {
          address: secret.address,
          subject: name,
          // The application may expect base64 and decode the value itself.
          certain: false,
          span: (data?.kind === 'map' ? data.entries.get(name)?.key.origin : undefined) ?? secret.header,
          title: `${code(name)} is encoded twice`,
          detail: `The provider encodes ${code('data')} itself, so pods get base64 text in place of the value. Give it as plain text, or move the entry to ${code('binary_data')}.`,
        };
      }
    }
  },
};

/**
 * Whether the call encodes text that is taken as it is. Text that is made up may be wanted in base64: a random password,
 * `user:password` for an HTTP header, or the JSON of a tunnel's token. A local value may be any of those.
 */
function encodesGivenText(key: string, value: Expression): boolean {
  if (value.kind !== 'call') return false;
  if (value.name === 'filebase64') return true;
  const [argument] = value.args;
  if (value.name !== 'base64encode' || !argument) return false;
  if (FILE_KEY.test(key) || literalText(argument) !== undefined) return true;
  if (argument.kind === 'call') return argument.name === 'file';
  const [root] = traversalNames(argument) ?? [];
  return root !== undefined && root !== 'local' && !root.startsWith('random_');
}
