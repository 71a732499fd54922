import { unwrapInterpolation } from '../../model/identity.ts';
import type { Model } from '../../model/model.ts';
import { inheritMarks } from '../../value/access.ts';
import { joinPieces, toPieces } from '../../value/strings.ts';
import type { Piece, Value } from '../../value/value.ts';

const NAME_ATTRIBUTES = new Set(['cluster_name', 'cluster_id', 'name', 'id']);

/** Fills in the name of a cluster that the unit defines, as in `"${module.eks.cluster_name}-dns"`. */
export function fillInClusterNames(value: Value, model: Model): Value {
  const used: Value[] = [];
  const pieces = toPieces(value).flatMap((piece): Piece[] => {
    const reference = 'hole' in piece ? piece.hole.reference : undefined;
    if (!reference || !NAME_ATTRIBUTES.has(reference.path.join())) return [piece];
    const name = model.clusters().find(({ definition }) => definition?.address === reference.address)?.name;
    if (name) used.push(name);
    return name ? toPieces(name) : [piece];
  });
  if (used.length === 0) return value;
  return inheritMarks(unwrapInterpolation(joinPieces(pieces, { origin: value.origin })), value, ...used);
}
