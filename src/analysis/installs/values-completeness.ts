// Whether an install may get more settings than those in view.
import type { ValuesLayer } from '../../helm/values/types.ts';
import { contains, type Span } from '../../text/span.ts';
import { toBoolean } from '../../value/access.ts';
import { toPieces } from '../../value/strings.ts';
import type { HelmInstall } from '../../model/install.ts';

/** Whether we see every key that the release sets, so that a key we do not see is certainly unset. */
export function areAllValueKeysKnown(install: HelmInstall): boolean {
  const { values, options, unsentSets } = install;
  const reuses = options.reuseValues;
  const keepsOldValues = reuses !== undefined && reuses.kind !== 'null' && toBoolean(reuses) !== false;
  if (values.gaps.length > 0 || unsentSets.length > 0 || keepsOldValues) return false;
  return values.layers.every((layer) => !layer.tree.assumed || defaultsFillOnlyValues(layer, install));
}

/** Whether the values in view decide what is applied: every key is known, and no patch or post-renderer can change it. */
export const areValuesFinal = (install: HelmInstall): boolean =>
  areAllValueKeysKnown(install) && !install.mayBePatched && !install.options.hasPostRenderer;

/** Whether a heredoc or template file interpolates only values, as in `region: ${var.region}`, and never keys. */
function defaultsFillOnlyValues(layer: ValuesLayer, { block: { span } }: HelmInstall): boolean {
  if (layer.kind !== 'document') return false;
  const isOwn = (origin: Span | undefined): boolean =>
    origin !== undefined && (origin.file === span.file ? contains(span, origin) : !/\.(?:tf|tofu)\b/.test(origin.file));
  let line = '';
  let fills = 0;
  for (const piece of toPieces(layer.source)) {
    const text = 'text' in piece ? piece.text : '…';
    if (!('text' in piece && isOwn(piece.origin))) {
      if (!line.includes(': ') || text.includes('\n')) return false;
      fills++;
    }
    line = text.includes('\n') ? text.slice(text.lastIndexOf('\n')) : line + text;
  }
  return fills > 0;
}
