import type { KeyPath, Value } from '../../value/value.ts';
import type { BlockView } from '../types.ts';

/** Arguments that the provider stores in another form than they were given in. */
const NORMALISED_BY_PROVIDER = new Set([
  // It loses its scheme.
  'aws_iam_openid_connect_provider.url',
  // A constraint becomes the version that was installed.
  'helm_release.version',
]);

/** Providers mark such arguments sensitive. Without their schemas we go by name, and do not pass them on. */
const SECRET =
  /^(kubernetes_secret(_v1)?\.(binary_)?data|aws_ssm_parameter\.value)|\.set_sensitive|password|token|private_key|secret_(string|binary|key)/;

export const hasSecretName = (name: string): boolean => SECRET.test(name);

const META_ARGUMENTS = new Set(['count', 'for_each', 'provider', 'depends_on']);

/** The value that a resource is configured with, when a path ends at one of its arguments. */
export function findConfiguredValue(resource: BlockView, type: string, path: KeyPath): Value | undefined {
  // A namespace's id is its name.
  if (/^kubernetes_namespace(?:_v1)?$/.test(type) && path.join() === 'id') {
    return findConfiguredValue(resource, type, ['metadata', 0, 'name']);
  }
  const name = [type, ...path.filter((step) => typeof step === 'string')].join('.');
  if (NORMALISED_BY_PROVIDER.has(name) || SECRET.test(name) || META_ARGUMENTS.has(String(path[0]))) return undefined;

  let block = resource;
  for (let at = 0; at < path.length - 1; at += 2) {
    const [nestedType, position] = [path[at], path[at + 1]];
    if (typeof nestedType !== 'string' || position !== 0) return undefined;
    // Several blocks may be a set, whose order only the provider knows.
    const [only, another] = block.blocks(nestedType);
    if (!only || another || only.conditional) return undefined;
    block = only;
  }
  const last = path.at(-1);
  if (typeof last !== 'string' || path.length % 2 === 0) return undefined;

  const value = block.attribute(last);
  const mayBeBlock = value?.kind === 'map' && block.members.some((one) => one.name === last && one.form === 'json');
  return value?.kind === 'null' || mayBeBlock ? undefined : value;
}
