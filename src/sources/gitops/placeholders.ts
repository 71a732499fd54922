// Values that something replaces before they take effect: `envsubst`, `sed`, a plugin, or Kubernetes itself.
import { textOf, unknown } from '../../value/access.ts';
import { mapLeaves } from '../../value/transform.ts';
import type { Value } from '../../value/value.ts';
import { replaceMatches } from './template.ts';

/** `${name}`, `$NAME`, `$(NAME)`, `__NAME__`, `<name>` and the Vault plugin's `<path:a/b#c>`. */
const PLACEHOLDER = String.raw`\$\{\w{1,64}\}|\$[A-Z][A-Z\d_]{2,64}|\$\([A-Z\d_]{1,64}\)|__[A-Z\d_]{1,64}__|<(?:path:[^<>\n]{1,256}|[\w-]{1,64})>`;
const WHOLE_VALUE = new RegExp(`^(?:${PLACEHOLDER})$`);
const VALUE_IN_TEXT = new RegExp(String.raw`(?<=: ["']?)(?:${PLACEHOLDER})(?=["']?[ \t]*(?: #.*)?$)`, 'gm');

const REASON = 'it is a placeholder';

/** Makes unknown each value that is nothing but a placeholder. The layer is a map or YAML text. */
export function hidePlaceholderValues(layer: Value): Value {
  if (layer.kind !== 'map') return replaceMatches(layer, VALUE_IN_TEXT, () => unknown(REASON));
  return mapLeaves(layer, (leaf) =>
    WHOLE_VALUE.test(textOf(leaf) ?? '') ? unknown(REASON, { origin: leaf.origin, sensitive: leaf.sensitive }) : leaf,
  );
}
