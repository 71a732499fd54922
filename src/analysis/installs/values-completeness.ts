// Whether an install may get more settings than those in view.
import type { ValuesLayer } from '../../helm/values/types.ts';
import { contains, type Span } from '../../text/span.ts';
import { toBoolean, textOf } from '../../value/access.ts';
import { walkValue } from '../../value/walk.ts';
import { toPieces } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';
import type { HelmInstall, Install } from '../../model/model.ts';

/** Whether a key that none of a release's layers has is certain not to reach the chart. */
export function areAllValueKeysKnown(install: HelmInstall): boolean {
  const { values, declaredBy, unsentSets } = install;
  const reuses = declaredBy.attribute('reuse_values');
  const keepsOldValues = reuses !== undefined && reuses.kind !== 'null' && toBoolean(reuses) !== false;
  if (values.gaps.length > 0 || unsentSets.length > 0 || keepsOldValues) return false;
  return values.layers.every((layer) => !layer.tree.assumed || defaultsFillOnlyValues(layer, install));
}

/** A heredoc or a template file in which what comes from elsewhere stands only after a key, as in `region: ${var.region}`. */
function defaultsFillOnlyValues(layer: ValuesLayer, { declaredBy: { span } }: HelmInstall): boolean {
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

function isBlank(value: Value): boolean {
  if (value.kind === 'map') return value.entries.size === 0;
  if (value.kind === 'list') return value.items.length === 0;
  return value.kind === 'null' || textOf(value)?.trim() === '';
}

const isListOfLayers = (path: KeyPath, value: Value): boolean =>
  value.kind === 'list' && /^(?:values$|set)/.test(String(path.at(-1)));

const SETTINGS = /addons|values|^set|role_arn|pod_identity/;

/** Its settings take in a default that is empty, or a whole list of them: a caller may supply through it what is missing. */
export function callerMaySupplyValues({ declaredBy, at }: Install): boolean {
  const members = declaredBy.members.filter(({ name, span }) => SETTINGS.test(name) || contains(span, at));
  return members.some(({ name, form }) => {
    if (form === 'dynamic') return declaredBy.areBlocksAssumed(name);
    const given = form === 'block' ? undefined : declaredBy.attribute(name);
    const parts = given ? [...walkValue(given, [name])] : [];
    return parts.some(({ path, value }) => value.assumed && (isBlank(value) || isListOfLayers(path, value)));
  });
}
