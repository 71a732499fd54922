// A Flux tree and the Terraform beside it.
import { helmRelease, source, yaml } from './flux.ts';
import { scanFiles } from './scan.ts';

const REPOSITORIES = {
  'aws-load-balancer-controller': 'https://aws.github.io/eks-charts',
  'metrics-server': 'https://kubernetes-sigs.github.io/metrics-server/',
  'cluster-autoscaler': 'https://kubernetes.github.io/autoscaler',
};

export const fluxRelease = (chart, version, values = {}) =>
  yaml(
    source('HelmRepository', chart, { url: REPOSITORIES[chart] }),
    helmRelease(chart, version, { releaseName: chart, targetNamespace: 'kube-system', values }),
  );

export const fluxController = (values = {}, version = '1.11.0') =>
  fluxRelease('aws-load-balancer-controller', version, { clusterName: 'shop', ...values });

/** The findings of the rules that match, each as `severity rule file`. */
export async function listFindings(files, rules: RegExp, options?) {
  const { findings } = await scanFiles(files, options);
  return findings.filter(({ rule }) => rules.test(rule)).map((f) => `${f.severity} ${f.rule} ${f.span.file}`);
}
