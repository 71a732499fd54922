// The roles and bindings that Terraform declares, as resources of their own types or as manifests.
import type { Configuration } from '../../../terraform/types.ts';
import { string, textOf, valueAt } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import { decodeYaml } from '../../../value/yaml.ts';
import { NOT_GIVEN } from '../../../value/collections.ts';
import { objectSettings, type Settings } from '../settings.ts';
import { findKubernetesObjects, MANIFEST_TYPES, readObjectSettings, type TerraformObject } from './objects.ts';
import { RULE_FIELDS, buildPolicyRule, type PolicyRule } from './rbac-rules.ts';

export interface BindingSubject {
  readonly settings: Settings;
  /** Undefined when it is unknown. */
  readonly kind?: string;
  readonly name: Value;
  readonly namespace: Value;
}

export interface RoleBinding {
  readonly object: TerraformObject;
  readonly role: { readonly settings?: Settings; readonly kind?: string; readonly name: Value };
  readonly subjects: readonly BindingSubject[];
  /** It may have more subjects than these. */
  readonly open: boolean;
}

export const ROLE_KINDS = ['ClusterRole', 'Role'];
export const BINDING_KINDS = ['ClusterRoleBinding', 'RoleBinding'];

function readBinding(object: TerraformObject): RoleBinding {
  const isTyped = object.form === 'typed';
  const role = isTyped
    ? readObjectSettings(object).nested('role_ref').items[0]
    : objectSettings(valueAt(object.manifest, ['roleRef']), object.at);
  const { items, hidden, assumed } = readObjectSettings(object).nested(isTyped ? 'subject' : 'subjects');
  // The provider fills in `default`; Kubernetes itself takes the binding's namespace.
  const implied = isTyped ? string('default') : (object.namespace ?? NOT_GIVEN);
  return {
    object,
    role: { settings: role, kind: textOf(role?.get('kind')), name: role?.get('name') ?? NOT_GIVEN },
    subjects: items.map((settings) => ({
      settings,
      kind: textOf(settings.get('kind')),
      name: settings.get('name') ?? NOT_GIVEN,
      namespace: settings.get('namespace') ?? implied,
    })),
    open: hidden !== undefined || assumed,
  };
}

export const listRoleBindings = (configuration: Configuration): RoleBinding[] =>
  findKubernetesObjects(configuration, BINDING_KINDS).map(readBinding);

/** Undefined unless all that the role allows is known. */
export function readRoleRules(role: TerraformObject): PolicyRule[] | undefined {
  const settings = readObjectSettings(role);
  const isTyped = role.form === 'typed';
  const aggregates = isTyped ? settings.nested('aggregation_rule').items[0] : settings.get('aggregationRule');
  const { items, hidden, assumed } = settings.nested(isTyped ? 'rule' : 'rules');
  if (aggregates || hidden || assumed || items.some(({ conditional }) => conditional)) return undefined;

  const listRuleFields = (rule: Settings): [string, Value][] =>
    RULE_FIELDS.flatMap(([field, argument]) => {
      const value = rule.get(isTyped ? argument : field);
      return value ? [[field, value]] : [];
    });
  const rules = items.flatMap((rule) => buildPolicyRule(listRuleFields(rule)) ?? []);
  return rules.length === items.length ? rules : undefined;
}

/** Whether a manifest may hold a role or a binding that we cannot read. */
export function hasUnreadManifests(configuration: Configuration): boolean {
  return configuration.resources(MANIFEST_TYPES).some((resource) => {
    const body = resource.attribute('yaml_body');
    if (!body) return textOf(valueAt(resource.attribute('manifest'), ['kind'])) === undefined;
    const decoded = decodeYaml(body, 'helm');
    return 'error' in decoded || textOf(valueAt(decoded.value, ['kind'])) === undefined;
  });
}
