import { joinPieces, piecesOf } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';
import { checkSize } from '../conversion/limits.ts';
import { innerValuesOf } from '../conversion/summary.ts';
import { convert } from '../conversion/to-type.ts';
import type { Type } from '../conversion/type.ts';
import type { Definition, Definitions } from './call.ts';
import type { FunctionHost } from './host.ts';

const ANY: Type = { kind: 'any' };

const converter = (type: Type): Definition => ({
  takes: [1, 1],
  inherits: 'none',
  run(call) {
    call.host.charge(innerValuesOf(call.value(0)).length);
    return convert(call.value(0), type);
  },
});

function noteSecrets(value: Value, host: FunctionHost): void {
  host.charge(1);
  if (value.origin) host.noteSecret(value.origin);
  if (value.kind === 'string' || value.kind === 'partial') {
    for (const piece of value.pieces ?? []) if ('text' in piece && piece.origin) host.noteSecret(piece.origin);
  }
  if (value.kind === 'map') {
    for (const { key } of value.entries.values()) {
      const origins = [key, ...(key.pieces ?? [])].flatMap(({ origin }) => origin ?? []);
      for (const origin of origins) host.noteSecret({ ...origin, isKey: true });
    }
  }
  for (const part of innerValuesOf(value)) noteSecrets(part, host);
}

function hidden(value: Value): Value {
  if (value.kind !== 'string' && value.kind !== 'partial') return { ...value, sensitive: true };
  // One sensitive piece or encoded part would otherwise leave the others in the clear.
  const pieces = piecesOf(value).map((piece) =>
    'hole' in piece ? { hole: hidden(piece.hole) } : { ...piece, sensitive: true },
  );
  const encodes = value.encodes && { ...value.encodes, value: hidden(value.encodes.value) };
  return { ...joinPieces(pieces, value), sensitive: true, encodes };
}

export const CONVERSIONS: Definitions = {
  // The mark stays: this is mostly written to get a secret past `for_each`, not to have it posted in a review.
  nonsensitive: { takes: [1, 1], inherits: 'none', run: (call) => call.value(0) },
  sensitive: {
    takes: [1, 1],
    inherits: 'none',
    run(call) {
      checkSize(call.value(0));
      noteSecrets(call.value(0), call.host);
      return hidden(call.value(0));
    },
  },
  tobool: converter({ kind: 'bool' }),
  tolist: converter({ kind: 'list', element: ANY }),
  tomap: converter({ kind: 'map', element: ANY }),
  tonumber: converter({ kind: 'number' }),
  toset: converter({ kind: 'set', element: ANY }),
  tostring: converter({ kind: 'string' }),
};
