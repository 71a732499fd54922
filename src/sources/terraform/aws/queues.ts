import { fillInClusterNames } from '../../../analysis/joins/names.ts';
import type { Cluster } from '../../../model/cluster.ts';
import { isCertainlyOff } from '../../../model/declaration.ts';
import { NOT_GIVEN, unlessNull } from '../../../value/collections.ts';
import { joinPieces, toPieces } from '../../../value/strings.ts';
import type { Value } from '../../../value/value.ts';
import { type TerraformModel } from '../model.ts';
import { readModuleInputs } from '../modules/inputs.ts';
import { BLUEPRINTS_ADDONS } from '../modules/packages.ts';
import { parseKnownModuleSource } from '../modules/source.ts';
import { hasResourceOffByDefault } from '../unseen.ts';

/** The names of the SQS queues that the root creates or looks up. Undefined when there may be others. */
export function listQueueNames(cluster: Cluster, model: TerraformModel): Value[] | undefined {
  const { configuration, unseen } = model;
  const ofModules = model.moduleCalls.flatMap((module) => {
    if (module.package === BLUEPRINTS_ADDONS) return module.call.attribute('enable_karpenter') ? NOT_GIVEN : [];
    const inputs = readModuleInputs(module);
    if (module.subdirectory !== 'modules/karpenter' || isCertainlyOff(inputs.get('enable_spot_termination'))) return [];
    return (
      inputs.get('queue_name') ??
      joinPieces([{ text: 'Karpenter-' }, ...toPieces(inputs.get('cluster_name') ?? NOT_GIVEN)])
    );
  });
  const queues = [...configuration.resources(['aws_sqs_queue']), ...configuration.resources(['aws_sqs_queue'], 'data')];
  const mayHaveOthers =
    unseen.mayAddTo(cluster) ||
    hasResourceOffByDefault(['aws_sqs_queue'], configuration) ||
    configuration.resources(['aws_cloudformation_stack']).length > 0 ||
    configuration.remoteModules((source) => !parseKnownModuleSource(source) && /sqs|karpenter/i.test(source)).length >
      0 ||
    ['sqs', 'modules/karpenter'].some((word) => unseen.mayBeDeclaredElsewhere(word));
  if (mayHaveOthers) return undefined;
  const names = [...ofModules, ...queues.map((queue) => unlessNull(queue.attribute('name')) ?? NOT_GIVEN)];
  return names.map((name) => fillInClusterNames(name, model));
}
