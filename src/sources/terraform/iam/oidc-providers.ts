import type { Cluster } from '../../../model/cluster.ts';
import { isCertainlyOff } from '../../../model/declaration.ts';
import type { OidcProviders } from '../../../model/identity.ts';
import { textOf } from '../../../value/access.ts';
import { listItems } from '../../../value/collections.ts';
import type { Value } from '../../../value/value.ts';
import { findDefiningModule, type TerraformModel } from '../model.ts';
import { readModuleInputs } from '../modules/inputs.ts';

const RESOURCE_TYPES = ['aws_iam_openid_connect_provider'];
/** Each of these may make a provider too. */
const OTHER_TYPES = ['awscc_iam_oidc_provider', 'aws_cloudformation_stack'];

function isIssuerOf(url: Value | undefined, { definition }: Cluster): boolean {
  const { address, path = [] } = url?.reference ?? {};
  return address === definition?.block.address && /issuer(?:_url)?$/.test(String(path.at(-1)));
}

export function findOidcProviders(cluster: Cluster, model: TerraformModel): OidcProviders {
  const { configuration, moduleCalls } = model;
  // A URL that is written out and is not on AWS belongs to another issuer, such as GitHub.
  const candidates = configuration
    .resources(RESOURCE_TYPES)
    .filter((resource) => textOf(resource.attribute('url'))?.includes('.eks.') ?? true);
  const declared = candidates
    .filter((resource) => cluster.definition && isIssuerOf(resource.attribute('url'), cluster))
    .map((resource) => ({
      address: resource.address,
      at: resource.header,
      audiences: listItems(resource.attribute('client_id_list')),
    }));
  const module = findDefiningModule(cluster, moduleCalls);
  const moduleSwitch = module && readModuleInputs(module).get('enable_irsa');
  const mayHaveOthers =
    candidates.length > declared.length ||
    (module !== undefined && !isCertainlyOff(moduleSwitch)) ||
    configuration.resources(OTHER_TYPES).length > 0 ||
    configuration.resources(RESOURCE_TYPES, 'data').length > 0 ||
    configuration.disabledResources(RESOURCE_TYPES).length > 0 ||
    moduleCalls.some(({ subdirectory }) => subdirectory.includes('oidc-provider')) ||
    model.unseen.scripts().length > 0 ||
    !cluster.definition ||
    model.unseen.mayAddTo(cluster);
  return { declared, mayHaveOthers, switchedOffAt: moduleSwitch?.origin };
}
