import type { History, PresenceRule, SchemaNode, ValidationRule } from '../../src/catalog/apis/format.ts';
import { getOrCreate } from '../../src/util/memoize.ts';
import type { Plain } from '../../src/value/value.ts';

/** The part of an OpenAPI schema that we read. */
export interface OpenApiSchema {
  readonly $ref?: string;
  readonly type?: SchemaNode<never>['type'];
  readonly properties?: Readonly<Record<string, OpenApiSchema>>;
  readonly additionalProperties?: OpenApiSchema | boolean;
  readonly items?: OpenApiSchema;
  readonly required?: readonly string[];
  readonly allOf?: readonly OpenApiSchema[];
  readonly anyOf?: readonly OpenApiSchema[];
  readonly oneOf?: readonly OpenApiSchema[];
  readonly not?: OpenApiSchema;
  readonly nullable?: boolean;
  readonly default?: Plain;
  readonly enum?: readonly Plain[];
  readonly pattern?: string;
  readonly minimum?: number;
  readonly maximum?: number;
  readonly minLength?: number;
  readonly maxLength?: number;
  readonly minItems?: number;
  readonly maxItems?: number;
  readonly minProperties?: number;
  readonly maxProperties?: number;
  readonly 'x-kubernetes-int-or-string'?: boolean;
  readonly 'x-kubernetes-preserve-unknown-fields'?: boolean;
  readonly 'x-kubernetes-embedded-resource'?: boolean;
  readonly 'x-kubernetes-list-type'?: string;
  readonly 'x-kubernetes-list-map-keys'?: readonly string[];
  readonly 'x-kubernetes-validations'?: readonly ValidationRule[];
  readonly 'x-kubernetes-group-version-kind'?: readonly { group: string; version: string; kind: string }[];
}

/** Holds each distinct subtree once. A child always comes before its parent, so the table has no cycles. */
export class SchemaTable {
  readonly nodes: SchemaNode<number>[] = [];
  readonly #positions = new Map<string, number>();

  add(node: SchemaNode<number>): number {
    return getOrCreate(this.#positions, JSON.stringify(node), () => this.nodes.push(node) - 1);
  }

  /** Adds the schema of one version of a CRD. The server checks `metadata` by its own rules, and ignores `status`. */
  addCustomResource(root: OpenApiSchema | undefined): number {
    if (!root) return this.add({});
    const properties = { ...root.properties, apiVersion: {}, kind: {}, metadata: {}, status: {} };
    const required = root.required?.filter((name) => name !== 'status');
    return this.#addCustomSchema({ ...root, properties, required });
  }

  #addCustomSchema(schema: OpenApiSchema): number {
    const { properties, additionalProperties, items } = schema;
    const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, this.#addCustomSchema(field)]);
    // A rule that reads `oldSelf` applies only to updates.
    const rules = schema['x-kubernetes-validations']?.filter(({ rule }) => !rule.includes('oldSelf'));
    const isOpen =
      schema['x-kubernetes-preserve-unknown-fields'] ||
      schema['x-kubernetes-embedded-resource'] ||
      additionalProperties === true;
    return this.add({
      type: schema['x-kubernetes-int-or-string'] ? 'int-or-string' : schema.type,
      fields: properties && Object.fromEntries(fields),
      values: typeof additionalProperties === 'object' ? this.#addCustomSchema(additionalProperties) : undefined,
      items: items && this.#addCustomSchema(items),
      open: isOpen || undefined,
      required: schema.required?.length ? schema.required.toSorted() : undefined,
      presence: readPresenceRule(schema),
      nullable: schema.nullable || undefined,
      default: schema.default,
      enum: schema.enum,
      pattern: schema.pattern,
      min: schema.minimum ?? schema.minLength ?? schema.minItems ?? schema.minProperties,
      max: schema.maximum ?? schema.maxLength ?? schema.maxItems ?? schema.maxProperties,
      uniqueBy: schema['x-kubernetes-list-type'] === 'set' ? [] : schema['x-kubernetes-list-map-keys'],
      rules: rules?.length ? rules.map(({ rule }) => ({ rule: rule.trim() })) : undefined,
    });
  }
}

function readPresenceRule({ allOf, anyOf, oneOf, not }: OpenApiSchema): PresenceRule | undefined {
  const rule = { allOf, anyOf, oneOf, not };
  return (allOf ?? anyOf ?? oneOf ?? not) && isAboutPresenceOnly(rule) ? rule : undefined;
}

function isAboutPresenceOnly({ required: _required, allOf, anyOf, oneOf, not, ...others }: OpenApiSchema): boolean {
  const parts = [allOf, anyOf, oneOf, not].flatMap((part) => part ?? []);
  return Object.keys(others).length === 0 && parts.every(isAboutPresenceOnly);
}

/** Turns what each version has, oldest first, into the changes of each key. */
export function listChanges(versions: ReadonlyMap<string, ReadonlyMap<string, number>>): Record<string, History> {
  const keys = new Set([...versions.values()].flatMap((values) => [...values.keys()]));
  const historyOf = (key: string): History => {
    const history: [string, number | null][] = [];
    for (const [version, values] of versions) {
      const value = values.get(key) ?? null;
      if (value !== (history.at(-1)?.[1] ?? null)) history.push([version, value]);
    }
    return history;
  };
  return Object.fromEntries([...keys].toSorted().map((key) => [key, historyOf(key)]));
}
