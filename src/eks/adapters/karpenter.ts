// The EKS module's karpenter submodule.
import { fromPlain } from '../../value/access.ts';
import { NOT_GIVEN, symbolOf } from '../collections.ts';
import type { Context } from '../context.ts';
import type { KarpenterSupport } from '../model.ts';
import { callsOf } from '../modules/calls.ts';
import { inputsOf } from '../modules/inputs.ts';
import { EKS } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceBehind } from '../part.ts';
import { partOf } from '../settings.ts';
import { nodeRoleOf } from './eks-module-compute.ts';
import { clusterGivenTo, presenceOf } from './eks-module.ts';

const OFF = fromPlain(false);

const UNTIL_19 = { role: 'create_irsa', irsa: 'create_irsa', arn: 'irsa_arn', node: 'iam_role' };
const FROM_20 = { role: 'create_iam_role', irsa: 'enable_irsa', arn: 'iam_role_arn', node: 'node_iam_role' };

function supportOf(module: ModuleCall, context: Context): KarpenterSupport[] {
  const presence = presenceOf(module);
  if (!presence) return [];
  const { address } = module.call;
  const inputs = inputsOf(module);
  const names = module.likely.at(-1)?.hasInput(UNTIL_19.role) ? UNTIL_19 : FROM_20;
  const role = presenceBehind(presence, inputs.get(names.role));
  const associates = inputs.get('create_pod_identity_association') ?? OFF;
  const association = role && presenceBehind(role, associates, inputs.get('enable_pod_identity'));
  const irsa = role && presenceBehind(role, inputs.get(names.irsa) ?? OFF);
  return [
    {
      ...partOf(module.call),
      ...presence,
      cluster: clusterGivenTo(module, context),
      controllerRoleArn: role && symbolOf(address, names.arn),
      association: association && {
        ...association,
        namespace: inputs.get('namespace') ?? NOT_GIVEN,
        serviceAccount: inputs.get('service_account') ?? NOT_GIVEN,
      },
      irsa: irsa && { ...irsa, accounts: inputs.get('irsa_namespace_service_accounts') ?? NOT_GIVEN },
      nodeRole: nodeRoleOf(inputs, `create_${names.node}`, names.node, { address, path: [] }),
    },
  ];
}

export const karpenterSupport = (context: Context): KarpenterSupport[] =>
  callsOf(context.moduleCalls, EKS, 'modules/karpenter').flatMap((module) => supportOf(module, context));
