/** `helm` and `terraform` both read YAML 1.1; `json` also stands for the YAML 1.2 of other readers. */
export type YamlDialect = 'helm' | 'terraform' | 'json';

const NULL = /^(?:~|null|Null|NULL|)$/;
const TRUE = /^(?:y|Y|yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(?:n|N|no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const PREFIXED = /^([-+]?)(0x[\da-fA-F]+|0o[0-7]+|0b[01]+)$/;
const OCTAL = /^([-+]?)0([0-7]+)$/;
const TIMESTAMP =
  /^(\d{4}-\d\d?-\d\d?)(?:[Tt](\d\d?:\d\d?:\d\d?)(?:\.\d+)?(Z|[-+]\d\d:\d\d)| (\d\d?:\d\d?:\d\d?)(?:\.\d+)?)?$/;

/** What an unquoted scalar stands for; its own text when it is a string, but for a date in Terraform. */
export function parsePlainScalar(text: string, dialect: YamlDialect): null | boolean | number | string {
  if (NULL.test(text)) return null;
  if (TRUE.test(text) || FALSE.test(text)) {
    return dialect === 'json' && text !== 'true' && text !== 'false' ? text : TRUE.test(text);
  }
  const digits = dialect === 'helm' && !text.startsWith('_') ? text.replaceAll('_', '') : text;
  const prefixed = PREFIXED.exec(dialect === 'helm' ? digits.replace(OCTAL, '$10o$2') : digits);
  if (prefixed) return Number(prefixed[2]) * (prefixed[1] === '-' ? -1 : 1);
  if (DECIMAL.test(digits)) return Number(digits);
  return (dialect === 'terraform' && parseTimestamp(text)) || text;
}

/** As RFC 3339 writes it. Undefined if there is no such moment. */
function parseTimestamp(text: string): string | undefined {
  const [, date, zonedTime, zone = 'Z', bareTime] = TIMESTAMP.exec(text) ?? [];
  if (!date) return undefined;
  const moment = `${date}T${zonedTime ?? bareTime ?? '0:0:0'}`.replace(/(?<!\d)\d(?!\d)/g, '0$&');
  const exists = new Date(`${moment}Z`).toJSON()?.startsWith(moment);
  return exists ? moment + zone.replace(/.00:00/, 'Z') : undefined;
}
