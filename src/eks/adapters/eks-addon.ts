import { installValues } from '../../helm/values/install-values.ts';
import type { ResourceInstance } from '../../terraform/types.ts';
import { unknown } from '../../value/access.ts';
import type { Context } from '../context.ts';
import { publicText, whyNotPublic } from '../installs/chart.ts';
import type { ManagedInstall } from '../model.ts';
import { blockSettings } from '../settings.ts';

function addon(resource: ResourceInstance, context: Context): ManagedInstall {
  const settings = blockSettings(resource);
  const addonName = settings.get('addon_name') ?? unknown('none is given');
  const name = publicText(addonName);
  const configurationValues = settings.get('configuration_values');
  return {
    kind: 'managed',
    address: resource.address,
    declaredBy: resource,
    at: settings.at,
    site: settings.site,
    conditional: resource.conditional,
    assumed: resource.assumed,
    name,
    addonName,
    addon: name === undefined ? undefined : context.catalog.addon(name),
    unchecked: name === undefined ? `the add-on is unknown, because ${whyNotPublic(addonName)}` : undefined,
    version: settings.get('addon_version'),
    configurationValues,
    values: installValues({
      documents: configurationValues && { kind: 'list', items: [configurationValues] },
      sets: [],
    }),
    roleArn: settings.get('service_account_role_arn'),
    resolveConflicts: {
      legacy: settings.get('resolve_conflicts'),
      onCreate: settings.get('resolve_conflicts_on_create'),
      onUpdate: settings.get('resolve_conflicts_on_update'),
    },
    preserve: settings.get('preserve'),
  };
}

export const addonResources = (context: Context): ManagedInstall[] =>
  context.configuration.resources(['aws_eks_addon']).map((resource) => addon(resource, context));
