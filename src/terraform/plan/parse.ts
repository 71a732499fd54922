// Reads the JSON form of a plan.
//
// A plan holds secrets in clear text, and marks them in a parallel tree: `{ "password": "x" }` comes with
// `{ "password": true }`. A marked value is never turned into a `Value`, so no rule or report can show it. Terraform loses
// the mark on some copies, such as a release's `metadata`, so a string that repeats a marked one is left out too.
import * as z from 'zod/mini';
import { memoize } from '../../util/memoize.ts';
import { fromPlain, mapFromEntries, string, unknown } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { hasSecretName } from '../modules/configured.ts';
import { isRecord, type Plan, type PlannedModule } from './types.ts';

const MAX_DEPTH = 64;
/** A shorter text, such as `true`, is repeated by chance. */
const MIN_SECRET_LENGTH = 8;

const SENSITIVE = unknown('the plan marks it as sensitive', { sensitive: true });
const AFTER_APPLY = unknown('it is known only after apply');

// To destructure `z` would keep all of zod in the bundle, with its messages in every language.
const optional = z.optional;
const anything = optional(z.unknown());
const listOf = <Item extends z.ZodMiniType>(item: Item) => optional(z.array(item));
const mapOf = <Item extends z.ZodMiniType>(item: Item) => optional(z.record(z.string(), item));
const sensitive = optional(z.boolean());

const moduleSchema: z.ZodMiniType<PlannedModule> = z.object({
  resources: listOf(z.object({ address: z.string(), expressions: mapOf(z.unknown()) })),
  module_calls: mapOf(
    z.object({
      source: optional(z.string()),
      version_constraint: optional(z.string()),
      expressions: mapOf(z.unknown()),
      module: optional(z.lazy(() => moduleSchema)),
    }),
  ),
  variables: mapOf(z.object({ default: anything, sensitive })),
  outputs: mapOf(z.object({ expression: anything, sensitive })),
});

interface StateModule {
  readonly resources?: readonly { address: string; mode: string; values?: unknown; sensitive_values?: unknown }[];
  readonly child_modules?: readonly StateModule[];
}

const stateModuleSchema: z.ZodMiniType<StateModule> = z.object({
  resources: listOf(z.object({ address: z.string(), mode: z.string(), values: anything, sensitive_values: anything })),
  child_modules: listOf(z.lazy(() => stateModuleSchema)),
});

const change = z.object({
  before: anything,
  before_sensitive: anything,
  after: anything,
  after_sensitive: anything,
  after_unknown: anything,
});

const planSchema = z.object({
  format_version: z.string(),
  errored: optional(z.boolean()),
  variables: mapOf(z.object({ value: anything })),
  resource_changes: listOf(z.object({ address: z.string(), deposed: optional(z.string()), change })),
  output_changes: mapOf(change),
  prior_state: optional(z.object({ values: optional(z.object({ root_module: optional(stateModuleSchema) })) })),
  configuration: z.object({ root_module: moduleSchema }),
});

/** Data with its two trees of marks. `true` in either stands for all that is below. */
interface Marked {
  readonly data: unknown;
  readonly secret?: unknown;
  readonly pending?: unknown;
}

const member = (parent: unknown, key: string): unknown =>
  typeof parent === 'object' && parent !== null && Object.hasOwn(parent, key) ? Reflect.get(parent, key) : undefined;

const keysOf = (data: unknown): string[] => (typeof data === 'object' && data !== null ? Object.keys(data) : []);

const childOf = ({ data, secret, pending }: Marked, key: string): Marked => ({
  data: member(data, key),
  secret: secret === true || member(secret, key),
  pending: member(pending, key),
});

/** A failure follows "because". It never quotes the file, which may hold secrets. */
export function parsePlan(text: string): { plan: Plan } | { failure: string } {
  let parsed;
  try {
    parsed = planSchema.safeParse(JSON.parse(text));
  } catch {
    return { failure: 'it is not the JSON that `terraform show -json PLAN` prints' };
  }
  if (!parsed.success) {
    return { failure: 'it is JSON, but not a plan: `terraform show -json` needs the file from `terraform plan -out`' };
  }
  if (!/^[01]\./.test(parsed.data.format_version)) return { failure: 'its format is newer than version 1' };
  if (parsed.data.errored) return { failure: 'Terraform failed while it made the plan' };
  return { plan: indexPlan(parsed.data) };
}

function indexPlan(json: z.infer<typeof planSchema>): Plan {
  const root = json.configuration.root_module;
  const variables = new Map(
    Object.entries(json.variables ?? {}).map(([name, { value }]) => [
      name,
      { data: value, secret: root.variables?.[name]?.sensitive },
    ]),
  );
  const toMarked = ({ after, after_sensitive, after_unknown }: z.infer<typeof change>): Marked => ({
    data: after,
    secret: after_sensitive,
    pending: after_unknown,
  });
  const outputs = new Map(Object.entries(json.output_changes ?? {}).map(([name, each]) => [name, toMarked(each)]));

  // A data source that was read during the plan is in the prior state only.
  const instances = new Map<string, Marked>();
  const modules = [json.prior_state?.values?.root_module ?? {}];
  for (const { resources = [], child_modules: children = [] } of modules) {
    for (const child of children) modules.push(child);
    for (const { address, mode, values, sensitive_values: secret } of resources) {
      if (mode === 'data') instances.set(address, { data: values, secret });
    }
  }
  const changes = json.resource_changes ?? [];
  for (const each of changes) if (each.deposed === undefined) instances.set(each.address, toMarked(each.change));

  const former = changes.map(({ change: each }) => ({ data: each.before, secret: each.before_sensitive }));
  const secrets = listSecretTexts([...variables.values(), ...outputs.values(), ...instances.values(), ...former]);
  const lookUpIn = (all: ReadonlyMap<string, Marked>): ((name: string) => Value | undefined) =>
    memoize((name: string) => {
      const marked = all.get(name);
      return marked && toValue(marked, name.includes('.') ? '' : name, secrets);
    });
  return {
    root,
    variable: lookUpIn(variables),
    instance: lookUpIn(instances),
    output: lookUpIn(outputs),
    toValue: (data) => toValue({ data }, '', secrets),
  };
}

function listSecretTexts(all: readonly Marked[]): string[] {
  const texts = new Set<string>();
  const queue = [...all];
  for (const marked of queue) {
    const { data, secret } = marked;
    if (secret === true && typeof data === 'string' && data.length >= MIN_SECRET_LENGTH) texts.add(data);
    for (const key of keysOf(secret === true ? data : secret)) queue.push(childOf(marked, key));
  }
  return [...texts];
}

function toValue(marked: Marked, name: string, secrets: readonly string[], depth = 0): Value {
  const { data, secret, pending } = marked;
  if (secret === true) return SENSITIVE;
  if (pending === true || data === undefined) return AFTER_APPLY;
  if (depth > MAX_DEPTH) return unknown(`it is nested more than ${MAX_DEPTH} levels deep in the plan`);
  if (typeof data === 'string') {
    return hasSecretName(name) || secrets.some((text) => data.includes(text)) ? SENSITIVE : string(data);
  }
  if (typeof data === 'number' || typeof data === 'boolean') return fromPlain(data);
  const child = (key: string): Value => toValue(childOf(marked, key), key, secrets, depth + 1);
  if (Array.isArray(data)) return { kind: 'list', items: keysOf(data).map(child) };
  if (!isRecord(data)) return fromPlain(null);
  // An attribute that is unknown until apply is left out of the data.
  const keys = new Set([...keysOf(data), ...keysOf(pending)]);
  return mapFromEntries(Array.from(keys, (key) => ({ key: string(key), value: child(key) })));
}
