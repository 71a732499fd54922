import lt from 'semver/functions/lt.js';
import { listEntries, listItems } from '../../value/collections.ts';
import type { ModuleCall } from '../../sources/terraform/modules/types.ts';
import { textOf, valueAt } from '../../value/access.ts';
import type { Value } from '../../value/value.ts';
import { hasResourceOffByDefault } from '../../sources/terraform/unseen.ts';
import { isClusterFullyDeclared } from '../../model/model.ts';
import { listScheduledWorkloads } from '../scheduling/scheduled-workloads.ts';
import type { TerraformRule } from '../terraform-rule.ts';
import { findDefiningModule } from '../../sources/terraform/model.ts';

/** Source: node_groups.tf of the EKS module. */
const OPEN_SINCE = '21.7.0';
const RULE_TYPES = ['aws_security_group_rule', 'aws_vpc_security_group_ingress_rule'];
/** The module's inputs, and a group's settings, that can give the nodes other security groups or rules. */
const OWN_RULES = /^(?:create_node_security_group|node_security_group_(?:id|additional_rules))$/;
const OWN_GROUPS = /security_group|launch_template|network_interfaces/;

export const startupPortBlocked: TerraformRule = {
  id: 'startup-port-blocked',
  summary: "The nodes' security group keeps the control plane from the managed metrics-server",
  *check({ model }) {
    for (const { install, address, at, compute, pods } of listScheduledWorkloads(model)) {
      if (install?.kind !== 'managed' || install.name !== 'metrics-server' || !compute.isFullyKnown) continue;
      const { cluster } = install.target();
      const module = findDefiningModule(cluster, model.moduleCalls);
      // The schemas of the builds before 0.8 do not state the port.
      const hasDefaultPort =
        !valueAt(install.values.effective, ['containerPort']) && !textOf(install.version)?.startsWith('v0.7.');
      if (!module || !hasDefaultPort || !blocksMetricsPort(module) || !isClusterFullyDeclared(cluster, model)) continue;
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
        title: 'The control plane cannot reach `metrics-server`',
        detail: `The add-on listens on port 10251, which the EKS module's node security group opens only from version ${OPEN_SINCE}, so \`kubectl top\` and pod autoscaling will get no metrics. Admit the cluster's security group to that port in \`node_security_group_additional_rules\`.`,
        related: [{ message: 'This module makes the security group', span: module.call.header }],
      };
    }
  },
};

function blocksMetricsPort({ call, versions, mayBeNewer }: ModuleCall): boolean {
  const isOld = !mayBeNewer && versions.length > 0 && versions.every((version) => lt(version, OPEN_SINCE));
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
