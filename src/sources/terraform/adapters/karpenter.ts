// The EKS module's karpenter submodule.
import { fromPlain } from '../../../value/access.ts';
import { NOT_GIVEN, unknownUntilApply } from '../../../value/collections.ts';
import type { AdapterContext } from '../context.ts';
import type { KarpenterSupport } from '../../../model/model.ts';
import { filterCallsToPackage } from '../modules/calls.ts';
import { readModuleInputs } from '../modules/inputs.ts';
import { EKS_MODULE } from '../modules/packages.ts';
import type { ModuleCall } from '../modules/types.ts';
import { presenceGivenFlags } from '../../../model/declaration.ts';
import { toDeclaration } from '../settings.ts';
import { readNodeRole } from './eks-module-compute.ts';
import { findClusterPassedTo, readModulePresence } from './eks-module.ts';

const OFF = fromPlain(false);

const NAMES_UNTIL_19 = { role: 'create_irsa', irsa: 'create_irsa', arn: 'irsa_arn', node: 'iam_role' };
const NAMES_FROM_20 = { role: 'create_iam_role', irsa: 'enable_irsa', arn: 'iam_role_arn', node: 'node_iam_role' };

function readKarpenterModule(module: ModuleCall, context: AdapterContext): KarpenterSupport[] {
  const presence = readModulePresence(module);
  if (!presence) return [];
  const { address } = module.call;
  const inputs = readModuleInputs(module);
  const names = module.likely.at(-1)?.hasInput(NAMES_UNTIL_19.role) ? NAMES_UNTIL_19 : NAMES_FROM_20;
  const role = presenceGivenFlags(presence, inputs.get(names.role));
  const associates = inputs.get('create_pod_identity_association') ?? OFF;
  const association = role && presenceGivenFlags(role, associates, inputs.get('enable_pod_identity'));
  const irsa = role && presenceGivenFlags(role, inputs.get(names.irsa) ?? OFF);
  return [
    {
      ...toDeclaration(module.call),
      ...presence,
      cluster: findClusterPassedTo(module, context),
      controllerRoleArn: role && unknownUntilApply(address, names.arn),
      association: association && {
        ...association,
        namespace: inputs.get('namespace') ?? NOT_GIVEN,
        serviceAccount: inputs.get('service_account') ?? NOT_GIVEN,
      },
      irsa: irsa && {
        ...irsa,
        accounts: inputs.get('irsa_namespace_service_accounts') ?? NOT_GIVEN,
        providerArn: inputs.get('irsa_oidc_provider_arn') ?? NOT_GIVEN,
      },
      nodeRole: readNodeRole(inputs, `create_${names.node}`, names.node, { address, path: [] }),
    },
  ];
}

export const readKarpenterSupport = (context: AdapterContext): KarpenterSupport[] =>
  filterCallsToPackage(context.moduleCalls, EKS_MODULE, 'modules/karpenter').flatMap((module) =>
    readKarpenterModule(module, context),
  );
