import { computeInstallValues } from '../../../helm/values/install-values.ts';
import { unknown, nonSensitiveText } from '../../../value/access.ts';
import type { Value } from '../../../value/value.ts';
import type { AdapterContext } from '../context.ts';
import { readIgnoreChanges } from '../lifecycle.ts';
import type { Settings } from '../settings.ts';
import { explainUnknownOrSensitive } from '../../chart.ts';
import type { TerraformDeclaration, TerraformManagedInstall } from '../model.ts';
import { callerMaySupplyValues } from './switched-on.ts';
import { readVersionDataSource } from './version-lookup.ts';

/** The resource and the modules' entries call their settings by the same names. */
export function createManagedInstall(
  declaration: TerraformDeclaration & Pick<TerraformManagedInstall, 'target'>,
  addonName: Value,
  settings: Settings,
  { catalog, configuration }: AdapterContext,
): TerraformManagedInstall {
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
    region: declaration.block.isIndirect ? undefined : declaration.declaredBy.attribute('region'),
    callerMaySupplyValues: () => callerMaySupplyValues(declaration),
    addon: name === undefined ? undefined : catalog.addon(name),
    unchecked: name === undefined ? `the add-on is unknown because ${explainUnknownOrSensitive(addonName)}` : undefined,
    version: settings.get('addon_version'),
    ignoresVersionChanges: readIgnoreChanges(declaration.declaredBy).covers('addon_version'),
    versionLookup: readVersionDataSource(settings.get('addon_version'), configuration),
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
