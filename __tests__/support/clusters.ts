// A cluster named "shop", its compute and its add-ons, as plain resources.
import { release, setBlocks } from './releases.ts';

export const CLUSTER = `resource "aws_eks_cluster" "shop" {
  name = "shop"
}
`;

/** Ties releases to that cluster, so that their target is no guess. */
export const helmProvider = (host = 'aws_eks_cluster.shop.endpoint') => `provider "helm" {
  kubernetes {
    host = ${host}
  }
}
`;

const onCluster = (type, label, body) => `resource "${type}" "${label}" {
  cluster_name = aws_eks_cluster.shop.name
${body}
}
`;

export const nodeGroup = (name, body = '') =>
  onCluster('aws_eks_node_group', name, `node_group_name = "${name}"\n${body}`);

export const fargateProfile = (namespace, labels = '{}', body = '') =>
  onCluster('aws_eks_fargate_profile', 'pods', `selector {\nnamespace = ${namespace}\nlabels = ${labels}\n}\n${body}`);

export function addon(name, configuration = '', body = '') {
  const values = configuration && `configuration_values = jsonencode(${configuration})`;
  return onCluster('aws_eks_addon', name, `addon_name = "${name}"\n${values}\n${body}`);
}

export const taint = (key, effect = 'NO_SCHEDULE') =>
  `taint {\nkey = "${key}"\nvalue = "yes"\neffect = "${effect}"\n}\n`;

export const inKubeSystem = (chart, version, body = '', label = 'this') =>
  release(chart, version, `  namespace = "kube-system"\n\n${body}`.trimEnd(), label);

export const valuesOf = (object) => `  values = [yamlencode(${object})]`;

export const controller = (entries = {}) =>
  inKubeSystem('aws-load-balancer-controller', '1.13.4', setBlocks({ clusterName: 'shop', ...entries }));
