import { testRule } from '../../support/rule-tester.ts';

const secret = (entry, field = 'data') =>
  `variable "text" {}\nresource "kubernetes_secret_v1" "dns" {\n  metadata {\n    name = "dns"\n  }\n  ${field} = {\n    ${entry}\n  }\n}\n`;

testRule('object-encoded-twice', {
  valid: [
    secret('token = var.text'),
    secret('token = base64encode(var.text)', 'binary_data'),
    secret('cookie-secret = base64encode(var.text)'),
    secret('token = base64encode(format("%s:%s", "admin", var.text))'),
    secret('token = base64encode(jsonencode({ a = "account", t = "tunnel", s = var.text }))'),
    secret('password = base64encode(sha256(var.text))'),
    secret('password = base64encode(local.generated)'),
    secret('b64_token = base64encode(var.text)'),
    secret('password = base64encode(random_password.admin.result)'),
    secret('token = base64encode("admin:${var.text}")'),
    secret('".dockerconfigjson" = jsonencode({ auths = { a = { auth = base64encode(var.text) } } })'),
  ].map((files) => ({ name: files.split('\n').slice(5, 7).join(''), installs: 'none', files })),
  invalid: [
    ['apiKey', 'base64encode(var.text)'],
    ['"tls.crt"', 'filebase64("${path.module}/tls.crt")'],
    ['".dockerconfigjson"', 'base64encode(jsonencode({ auths = {} }))'],
  ].map(([key, value]) => ({
    name: `${key} = ${value}`,
    files: secret(`${key} = ${value}`),
    findings: [{ at: key, severity: 'warning' }],
    fixed: null,
  })),
});
