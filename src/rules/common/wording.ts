import type { Install } from '../../model/install.ts';
import type { Manifest } from '../../model/objects.ts';
import { code } from '../../text/prose.ts';
import { formatPath } from '../../value/access.ts';
import { describeValue } from '../../value/strings.ts';
import type { KeyPath, Value } from '../../value/value.ts';

/** A values path as a code span, spelt as in a `set` name. */
export const formatPathAsCode = (path: KeyPath): string => code(formatPath(path));

/** The chart's or the add-on's name as a code span, or else the address. */
export const formatInstallLabel = ({ name, address }: Install): string => code(name ?? address);

/** A name for a message. A part that cannot be evaluated is marked so that nobody takes it for text to copy. */
export const readableName = (name: Value): string => describeValue(name, '<unknown>');

/** Such as "Ingress `web`". It follows "the". */
export const formatObjectLabel = ({ kind, name }: Pick<Manifest, 'kind' | 'name'>): string => {
  const label = /^\w+$/.test(kind) ? kind : code(kind);
  return name.kind === 'unknown' || name.sensitive ? label : `${label} ${code(readableName(name))}`;
};
