import type { HelmInstall } from '../../eks/model.ts';
import type { Layer } from '../../helm/values/types.ts';
import { contains, type Span } from '../../text/span.ts';
import { boolOf, possibilitiesOf, textOf } from '../../value/access.ts';
import { piecesOf } from '../../value/strings.ts';
import type { Value } from '../../value/value.ts';

/** Whether a key that none of a release's layers has is certain not to reach the chart. */
export function allKeysInView(install: HelmInstall): boolean {
  const { values, declaredBy, unsentSets } = install;
  const reuses = declaredBy.attribute('reuse_values');
  const keepsOldValues = reuses !== undefined && reuses.kind !== 'null' && boolOf(reuses) !== false;
  if (values.gaps.length > 0 || unsentSets.length > 0 || keepsOldValues) return false;
  const documents = declaredBy.attribute('values');
  if (documents && isEmptyByDefault(documents)) return false;
  return values.layers.every((layer) => !layer.tree.assumed || defaultsFillOnlyValues(layer, install));
}

/** These make no layer, yet a caller may replace them with any keys. */
const isEmptyByDefault = (documents: Value): boolean =>
  possibilitiesOf(documents).some((value) =>
    value.kind === 'list'
      ? value.assumed || value.items.some(isEmptyByDefault)
      : value.assumed && !textOf(value)?.trim(),
  );

/** A heredoc or a template file in which what comes from elsewhere stands only after a key, as in `region: ${var.region}`. */
function defaultsFillOnlyValues(layer: Layer, { declaredBy: { span } }: HelmInstall): boolean {
  if (layer.kind !== 'document') return false;
  const isOwn = (origin: Span | undefined): boolean =>
    origin !== undefined && (origin.file === span.file ? contains(span, origin) : !/\.(?:tf|tofu)\b/.test(origin.file));
  let line = '';
  let fills = 0;
  for (const piece of piecesOf(layer.source)) {
    const text = 'text' in piece ? piece.text : '…';
    if (!('text' in piece && isOwn(piece.origin))) {
      if (!line.includes(': ') || text.includes('\n')) return false;
      fills++;
    }
    line = text.includes('\n') ? text.slice(text.lastIndexOf('\n')) : line + text;
  }
  return fills > 0;
}
