import lt from 'semver/functions/lt.js';
import type { ModuleCall } from '../eks/modules/types.ts';
import { textOf, valueAt } from '../value/access.ts';
import { partsOf } from '../value/parts.ts';
import { hasResourceOffByDefault, isClosed } from './identity/sight.ts';
import type { Rule } from './rule.ts';
import { tenantsOf } from './scheduling/tenants.ts';

/** Source: node_groups.tf of the EKS module. */
const OPEN_SINCE = '21.7.0';
const RULE_TYPES = ['aws_security_group_rule', 'aws_vpc_security_group_ingress_rule'];
/** Any of these can give the nodes other security groups or rules. */
const CUSTOMISING =
  /node_security_group(?:_id|_additional_rules)?$|security_group_(?:ids|\w*rules)$|primary_security_group$|launch_template|network_interfaces/;

export const startupPortBlocked: Rule = {
  id: 'startup-port-blocked',
  summary: "The nodes' security group keeps the control plane from the managed metrics-server",
  *check({ model }) {
    for (const { install, address, at, compute, pods } of tenantsOf(model)) {
      if (install?.kind !== 'managed' || install.name !== 'metrics-server' || !compute.closed) continue;
      const { cluster } = install.target();
      const module = cluster.definition?.module;
      // The schemas of the builds before 0.8 do not state the port.
      const hasDefaultPort =
        !valueAt(install.values.effective, ['containerPort']) && !textOf(install.version)?.startsWith('v0.7.');
      if (!module || !hasDefaultPort || !keepsPortShut(module) || !isClosed(cluster, model)) continue;
      const hosts = pods.flatMap(({ placement }) => [...placement.groups, ...placement.profiles]);
      const isBehindIt = hosts.length > 0 && hosts.every((host) => 'kind' in host && host.declaredBy === module.call);
      const mayBeOpened =
        model.configuration.resources(RULE_TYPES).length > 0 || hasResourceOffByDefault(RULE_TYPES, model);
      if (!isBehindIt || mayBeOpened) continue;
      yield {
        address,
        subject: 'port',
        severity: 'warning',
        span: at,
        title: 'The control plane cannot reach `metrics-server`',
        detail: `The add-on listens on port 10251, which the EKS module's node security group opens only from version ${OPEN_SINCE}, so \`kubectl top\` and pod autoscaling will get no metrics. Admit the cluster's security group to that port in \`node_security_group_additional_rules\`.`,
        related: [{ message: 'This module makes the security group', span: module.call.header }],
      };
    }
  },
};

function keepsPortShut({ call, versions, mayBeNewer }: ModuleCall): boolean {
  const isOld = !mayBeNewer && versions.length > 0 && versions.every((version) => lt(version, OPEN_SINCE));
  const mayCustomise = (input: string): boolean => {
    const given = call.attribute(input);
    // A group's settings are at most two steps down.
    const settings = given ? [...partsOf(given)].filter(({ path }) => path.length <= 2) : [];
    const depth = input.endsWith('_defaults') ? 0 : 1;
    return settings.some(
      ({ path, value }) =>
        CUSTOMISING.test(String(path.at(-1))) ||
        (path.length === depth && (value.kind !== 'map' || value.open === true || value.assumed === true)),
    );
  };
  const inputs = call.members.map(({ name }) => name);
  return (
    isOld &&
    !inputs.some((name) =>
      name.includes('node_group') ? mayCustomise(name) : name.includes('node_security_group') && CUSTOMISING.test(name),
    )
  );
}
