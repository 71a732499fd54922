import { computeInstallValues } from '../../../helm/values/install-values.ts';
import { unknown } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import type { AdapterContext } from '../context.ts';
import type { ManagedInstall } from '../../../model/model.ts';
import type { Declaration } from '../../../model/declaration.ts';
import type { Settings } from '../settings.ts';
import { nonSensitiveText, explainUnknownOrSensitive } from './chart.ts';

/** The resource and the modules' entries call their settings by the same names. */
export function createManagedInstall(
  declaration: Declaration & Pick<ManagedInstall, 'target'>,
  addonName: Value,
  settings: Settings,
  { catalog }: AdapterContext,
): ManagedInstall {
  const name = nonSensitiveText(addonName);
  const configurationValues = settings.get('configuration_values');
  const associations = settings.nested('pod_identity_association');
  const isMoved = settings.nested('namespace_config').items.length > 0;
  const documents: Value = { kind: 'list', items: configurationValues ? [configurationValues] : [] };
  return {
    ...declaration,
    kind: 'managed',
    name,
    addonName,
    addon: name === undefined ? undefined : catalog.addon(name),
    unchecked: name === undefined ? `the add-on is unknown because ${explainUnknownOrSensitive(addonName)}` : undefined,
    version: settings.get('addon_version'),
    configurationValues,
    values: computeInstallValues({ documents, sets: [] }),
    movedNamespace: isMoved ? unknown('`namespace_config` sets it') : undefined,
    roleArn: settings.get('service_account_role_arn'),
    podIdentities: {
      ...associations,
      items: associations.items.map((association) => ({
        at: association.at,
        conditional: association.conditional,
        serviceAccount: association.get('service_account'),
        roleArn: association.get('role_arn'),
      })),
    },
    resolveConflicts: {
      legacy: settings.get('resolve_conflicts'),
      onCreate: settings.get('resolve_conflicts_on_create'),
      onUpdate: settings.get('resolve_conflicts_on_update'),
    },
    preserve: settings.get('preserve'),
  };
}
