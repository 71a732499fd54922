import { NOT_GIVEN } from '../collections.ts';
import type { Context } from '../context.ts';
import { managedInstall } from '../installs/managed.ts';
import { consistentSettings } from '../installs/switched-on.ts';
import type { ManagedInstall, Target } from '../model.ts';
import { blockSettings, partOf } from '../settings.ts';

export const addonResources = (context: Context): ManagedInstall[] =>
  context.configuration.resources(['aws_eks_addon']).map((resource) => {
    const settings = consistentSettings(resource, blockSettings(resource), ['addon_name', 'addon_version']);
    const target = (): Target => ({
      cluster: context.clusterOf(settings.get('cluster_name') ?? NOT_GIVEN, resource.provider()),
      guessed: false,
    });
    return managedInstall({ ...partOf(resource), target }, settings.get('addon_name') ?? NOT_GIVEN, settings, context);
  });
