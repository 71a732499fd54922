import { joinPieces, toPieces } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { checkSize, childValues } from '../conversion/summary.ts';
import { convertToType } from '../conversion/to-type.ts';
import type { TypeConstraint } from '../conversion/type.ts';
import type { FunctionDefinition, FunctionTable } from './call.ts';
import type { FunctionHost } from './host.ts';

const ANY_TYPE: TypeConstraint = { kind: 'any' };

const defineConversion = (type: TypeConstraint): FunctionDefinition => ({
  arity: [1, 1],
  inherits: 'none',
  run(call) {
    call.host.spendSteps(childValues(call.value(0)).length);
    return convertToType(call.value(0), type);
  },
});

function recordSecrets(value: Value, host: FunctionHost): void {
  host.spendSteps(1);
  if (value.origin) host.recordSecret(value.origin);
  if (value.kind === 'string' || value.kind === 'partial') {
    for (const piece of value.pieces ?? []) if ('text' in piece && piece.origin) host.recordSecret(piece.origin);
  }
  if (value.kind === 'map') {
    for (const { key } of value.entries.values()) {
      const origins = [key, ...(key.pieces ?? [])].flatMap(({ origin }) => origin ?? []);
      for (const origin of origins) host.recordSecret({ ...origin, isKey: true });
    }
  }
  for (const part of childValues(value)) recordSecrets(part, host);
}

function markSensitive(value: Value): Value {
  if (value.kind !== 'string' && value.kind !== 'partial') return { ...value, sensitive: true };
  // One sensitive piece or encoded part would otherwise leave the others in the clear.
  const pieces = toPieces(value).map((piece) =>
    'hole' in piece ? { hole: markSensitive(piece.hole) } : { ...piece, sensitive: true },
  );
  const encodes = value.encodes && { ...value.encodes, value: markSensitive(value.encodes.value) };
  return { ...joinPieces(pieces, value), sensitive: true, encodes };
}

export const CONVERSIONS: FunctionTable = {
  // The mark stays: this is mostly written to get a secret past `for_each`, not to have it posted in a review.
  nonsensitive: { arity: [1, 1], inherits: 'none', run: (call) => call.value(0) },
  sensitive: {
    arity: [1, 1],
    inherits: 'none',
    run(call) {
      checkSize(call.value(0));
      recordSecrets(call.value(0), call.host);
      return markSensitive(call.value(0));
    },
  },
  tobool: defineConversion({ kind: 'bool' }),
  tolist: defineConversion({ kind: 'list', element: ANY_TYPE }),
  tomap: defineConversion({ kind: 'map', element: ANY_TYPE }),
  tonumber: defineConversion({ kind: 'number' }),
  toset: defineConversion({ kind: 'set', element: ANY_TYPE }),
  tostring: defineConversion({ kind: 'string' }),
};
