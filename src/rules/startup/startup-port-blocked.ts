import lt from 'semver/functions/lt.js';
import { findProfile } from '../../catalog/find-profile.ts';
import { listEntries, listItems } from '../../value/collections.ts';
import type { ModuleCall } from '../../sources/terraform/modules/types.ts';
import { textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { hasResourceOffByDefault } from '../../sources/terraform/unseen.ts';
import { isClusterFullyDeclared } from '../../model/model.ts';
import { listScheduledWorkloads } from '../scheduling/scheduled-workloads.ts';
import type { TerraformRule } from '../terraform-rule.ts';
import { findDefiningModule } from '../../sources/terraform/model.ts';

const RULE_TYPES = ['aws_security_group_rule', 'aws_vpc_security_group_ingress_rule'];
/** The module's inputs, and a group's settings, that can give the nodes other security groups or rules. */
const OWN_RULES = /^(?:create_node_security_group|node_security_group_(?:id|additional_rules))$/;
const OWN_GROUPS = /security_group|launch_template|network_interfaces/;

export const startupPortBlocked: TerraformRule = {
  id: 'startup-port-blocked',
  summary: "The nodes' security group keeps the control plane from the managed metrics-server",
  *check({ model }) {
    for (const { install, address, at, compute, pods } of listScheduledWorkloads(model)) {
      const service = install && findProfile(install)?.apiService;
      if (install?.kind !== 'managed' || !service || !compute.isFullyKnown) continue;
      const { managedPort, openSinceEksModule: openSince } = service;
      const { cluster } = install.target();
      const module = findDefiningModule(cluster, model.moduleCalls);
      const hasDefaultPort =
        !valueAt(install.values.effective, [service.portKey]) &&
        !service.managedPortUnknownIn?.test(textOf(install.version) ?? '');
      if (!module || !hasDefaultPort || !blocksPort(module, openSince) || !isClusterFullyDeclared(cluster, model))
        continue;
      const hosts = pods.flatMap(({ placement }) => [...placement.groups, ...placement.profiles]);
      const isBehindIt =
        hosts.length > 0 && hosts.every((host) => 'kind' in host && host.block.address === module.call.address);
      const mayBeOpened =
        model.configuration.resources(RULE_TYPES).length > 0 ||
        hasResourceOffByDefault(RULE_TYPES, model.configuration);
      if (!isBehindIt || mayBeOpened) continue;
      yield {
        address,
        subject: 'port',
        certain: false,
        span: at,
        title: `The control plane cannot reach \`${install.name}\``,
        detail: `The add-on listens on port ${managedPort}, which the EKS module's node security group opens only from version ${openSince}, so ${service.consequence}. Admit the cluster's security group to that port in \`node_security_group_additional_rules\`.`,
        related: [{ message: 'This module makes the security group', span: module.call.header }],
      };
    }
  },
};

function blocksPort({ call, versions, mayBeNewer }: ModuleCall, openSince: string): boolean {
  const isOld = !mayBeNewer && versions.length > 0 && versions.every((version) => lt(version, openSince));
  const inputs = call.members.map(({ name }) => name);
  const groups = inputs.flatMap((name) => {
    if (name.endsWith('_node_groups')) return listItems(call.attribute(name)).items;
    return name.endsWith('_node_group_defaults') ? (call.attribute(name) ?? []) : [];
  });
  return isOld && !inputs.some((name) => OWN_RULES.test(name)) && !groups.some(mayHaveOwnGroups);
}

function mayHaveOwnGroups(settings: Value): boolean {
  const { items, hidden, assumed } = listEntries(settings);
  return hidden !== undefined || assumed || items.some(({ key }) => OWN_GROUPS.test(key.value));
}
