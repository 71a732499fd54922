import { NOT_GIVEN } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import { createManagedInstall } from '../installs/managed.ts';
import { withPlannedArguments } from '../installs/planned.ts';
import { dropImpossibleCombinations } from '../installs/switched-on.ts';
import type { ClusterTarget } from '../../../model/cluster.ts';
import { blockSettings, toDeclaration } from '../settings.ts';
import type { TerraformManagedInstall } from '../model.ts';

export const readAddonResources = (context: AdapterContext): TerraformManagedInstall[] =>
  context.configuration.resources(['aws_eks_addon']).map((resource) => {
    const written = dropImpossibleCombinations(resource, blockSettings(resource), ['addon_name', 'addon_version']);
    const settings = withPlannedArguments(resource, written);
    const target = (): ClusterTarget => ({
      cluster: context.resolveCluster(settings.get('cluster_name') ?? NOT_GIVEN, resource.provider()),
      guessed: false,
    });
    return createManagedInstall(
      { ...toDeclaration(resource), target },
      settings.get('addon_name') ?? NOT_GIVEN,
      settings,
      context,
    );
  });
