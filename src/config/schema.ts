import { posix } from 'node:path';
import * as z from 'zod/mini';
import { PRODUCT } from '../product.ts';

const withDescription = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));

const staysInsideRepository = (path: string): boolean => !/^(\/|\.\.(\/|$))/.test(posix.normalize(path));

const PATH = "must be a path from the repository's root";
const path = z.string(PATH).check(z.minLength(1, PATH), z.refine(staysInsideRepository, PATH));

const ADDRESS = 'must be an address that starts with https://, http:// or oci://';
const address = z.string(ADDRESS).check(z.regex(/^(https?|oci):\/\/[^\s/]\S*$/, ADDRESS));

const upstreams = z.union([address, z.array(address)], `${ADDRESS}, or a list of them`);

const environment = z.union([path, z.array(path)], 'must be a var file, or a list of var files used together');

/** The config file's one definition: it checks a user's file, and the published JSON schema is made from it. */
export function buildConfigSchema(ruleIds: readonly string[]) {
  const severity = z.optional(z.enum(['error', 'warning', 'notice', 'off']));
  // A key with nothing under it is null, as when its entries are commented out.
  return z.strictObject({
    rules: withDescription(
      z.nullish(z.strictObject(Object.fromEntries(ruleIds.map((id) => [id, severity])))),
      'The severity that a rule reports with, or off.',
    ),
    ignore: withDescription(
      z.nullish(z.array(path)),
      "Files, folders or globs, from the repository's root, in which nothing is reported.",
    ),
    'var-files': withDescription(
      z.nullish(z.record(path, z.array(environment))),
      "For a root module's folder, its environments: each a var file, or a list of var files used together. Paths run from the repository's root.",
    ),
    mirrors: withDescription(
      z.nullish(z.record(address, upstreams)),
      "A mirror's address, and the chart repository or repositories that it mirrors. The address may be a prefix, and may have `*` within a segment.",
    ),
    'allowed-repositories': withDescription(
      z.nullish(z.array(address)),
      "Chart repositories that an online scan may contact, besides the catalog's own.",
    ),
    'fail-on': withDescription(
      z.optional(z.enum(['error', 'warning', 'never'])),
      'The least severity that fails the scan.',
    ),
  });
}

/** The text of schema/config.schema.json. */
export function formatPublishedSchema(ruleIds: readonly string[]): string {
  const schema = z.toJSONSchema(buildConfigSchema(ruleIds), { target: 'draft-7' });
  return `${JSON.stringify({ ...schema, title: `${PRODUCT} configuration` }, undefined, 2)}\n`;
}
