import { PRODUCT } from '../product.ts';

export const OVERVIEW = `Finds EKS add-on misconfigurations in Terraform, Terragrunt and GitOps files, and writes the fix.
It needs no terraform init, no credentials and no network.

Usage:
  ${PRODUCT} scan [PATH...]                     report mistakes, or fix them
  ${PRODUCT} upgrade [PATH...] --to VERSION     plan a Kubernetes upgrade in stages
  ${PRODUCT} explain [RULE]                     read about a rule, or list them
  ${PRODUCT} values CHART[@VERSION] [PREFIX]    list the values that a chart reads

Options:
  -h, --help       help for the program or for a command
  -v, --version    the program's version
`;

export const HELP = {
  scan: `Usage: ${PRODUCT} scan [PATH...] [OPTIONS]

Checks the add-ons under each PATH, a folder or a file, with their roles and objects.
The default is the current folder, recursively.

Options:
  --format FORMAT    pretty (the default), json, sarif, markdown, github or gitlab
  --base REF         report only what is new since the merge base with REF
  --rule ID          report and fix only this rule; repeatable
  --fix              write the fixes, then report what remains
  --diff             print the fixes as a patch, and write nothing
  --import coredns   with --fix or --diff: also import the managed add-on
  --var-file FILE    use this var file instead of those found; repeatable
  --plan [ROOT=]FILE fill unknown values from terraform show -json; repeatable
  --config FILE      the default is .${PRODUCT}.yml at the repository's root
  --fail-on LEVEL    error (the default), warning or never
  --online           download charts that the catalog lacks
  --download         also download charts and modules that the code names
  --cache-dir DIR    keep the analyses of downloaded charts there

Exit status:
  0  nothing at or above --fail-on
  1  findings
  2  bad usage, bad config or a crash
`,
  upgrade: `Usage: ${PRODUCT} upgrade [PATH...] --to VERSION [OPTIONS]

Plans the upgrade of each cluster under PATH, one Kubernetes minor at a time:
what to raise first, the control plane, the nodes, and what follows.
Each stage is an apply of its own.

Options:
  --to VERSION       the Kubernetes minor to reach, such as 1.33
  --format FORMAT    pretty (the default), json or markdown
  --fix              write the next stage of each cluster, then report what remains
  --diff             print that stage as a patch, and write nothing
  --var-file FILE    use this var file instead of those found; repeatable
  --config FILE      the default is .${PRODUCT}.yml at the repository's root
  --online           download charts that the catalog lacks
  --download         also download charts and modules that the code names
  --cache-dir DIR    keep the analyses of downloaded charts there

Exit status:
  0  nothing is left to do
  1  stages remain
  2  bad usage, bad config or a crash
`,
  explain: `Usage: ${PRODUCT} explain [RULE]

Prints a rule's page: an example, why it matters and how to fix it.
With no RULE, lists the rules.
`,
  values: `Usage: ${PRODUCT} values CHART[@VERSION] [PREFIX]

Lists the values that a version of a chart reads, or that a managed add-on accepts.
With no VERSION, takes the newest. With PREFIX, lists only the keys that start with it.

Examples:
  ${PRODUCT} values aws-load-balancer-controller@1.5.5
  ${PRODUCT} values aws-efs-csi-driver controller.node
`,
};
