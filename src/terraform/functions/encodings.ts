import { isUtf8 } from 'node:buffer';
import type { Value } from '../../value/value.ts';
import type { YamlDialect } from '../../value/yaml-scalars.ts';
import { mayHideDocuments, splitYamlDocuments } from '../../value/yaml-stream.ts';
import { decodeYaml } from '../../value/yaml.ts';
import { summariseValue } from '../conversion/summary.ts';
import { EvaluationError, LimitError } from '../failure.ts';
import { type FunctionCall, type FunctionTable, defineTextFunction } from './call.ts';
import { encodeJson } from './json.ts';
import { encodeYaml } from './yaml.ts';

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/;

function decode(call: FunctionCall, dialect: YamlDialect, source: Value = call.template(0)): Value {
  // Helm takes text with only comments for no values; Terraform refuses it.
  if (source.kind === 'string' && source.value.replace(/#.*/g, '').trim() === '') {
    throw new EvaluationError('the text holds no document');
  }
  const decoded = decodeYaml(source, dialect);
  if ('value' in decoded) {
    call.host.spendSteps(summariseValue(decoded.value).size);
    return decoded.value;
  }
  if (decoded.overLimit) throw new LimitError(decoded.error);
  throw new EvaluationError(`the text is not valid ${dialect === 'json' ? 'JSON' : 'YAML'}`);
}

function decodeManifests(call: FunctionCall): Value {
  const source = call.template(0);
  const items = splitYamlDocuments(source).map((document) => decode(call, 'helm', document));
  return { kind: 'list', items, open: mayHideDocuments(source) || undefined };
}

function chargeForArgument(call: FunctionCall): Value {
  call.host.spendSteps(summariseValue(call.value(0)).size);
  return call.value(0);
}

function base64decode(text: string): string {
  const digits = text.replace(/[\r\n]/g, '');
  const bytes = Buffer.from(digits, 'base64');
  if (digits.length % 4 !== 0 || !BASE64.test(digits) || !isUtf8(bytes)) {
    throw new EvaluationError('it is not text in Base64');
  }
  return bytes.toString();
}

function urlencode(text: string): string {
  const escapeByte = (byte: number): string => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;
  return text.replace(/[^\w.~ -]+/g, (run) => Array.from(Buffer.from(run), escapeByte).join('')).replaceAll(' ', '+');
}

export const ENCODINGS: FunctionTable = {
  base64decode: defineTextFunction(base64decode),
  base64encode: defineTextFunction((text) => Buffer.from(text).toString('base64')),
  jsondecode: { arity: [1, 1], inherits: 'none', run: (call) => decode(call, 'json') },
  jsonencode: { arity: [1, 1], inherits: 'outer', run: (call) => encodeJson(chargeForArgument(call)) },
  'provider::kubernetes::manifest_decode': { arity: [1, 1], inherits: 'none', run: (call) => decode(call, 'helm') },
  'provider::kubernetes::manifest_decode_multi': { arity: [1, 1], inherits: 'none', run: decodeManifests },
  urlencode: defineTextFunction(urlencode),
  yamldecode: { arity: [1, 1], inherits: 'none', run: (call) => decode(call, 'terraform') },
  yamlencode: { arity: [1, 1], inherits: 'outer', run: (call) => encodeYaml(chargeForArgument(call)) },
};
