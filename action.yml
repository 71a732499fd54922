name: EKS add-on doctor
description: Finds EKS add-on misconfigurations in Terraform, Terragrunt and GitOps pull requests, and suggests the fix.
branding:
  icon: anchor
  color: orange

inputs:
  github-token:
    description: Reads the repository and posts the review.
    default: ${{ github.token }}
  paths:
    description: Folders or globs to scan, one a line, from the repository's root. Default is the whole repository.
  config:
    description: The config file, from the repository's root. Default is `.eks-addon-doctor.yml`, if there is one.
  report:
    description: '`new` (default) reports what the pull request introduces; `all`, everything in the modules it affects.'
  fail-on:
    description: The least severity that fails the step, `error` (default), `warning` or `never`.
  follow-up:
    description: '`none` (default); `imports` opens a pull request with the CoreDNS imports; `all`, one with every fix.'
  upgrade-to:
    description: A Kubernetes minor in quotes, such as `'1.33'`. A run on a branch opens a draft pull request with the next stage of the upgrade.
  online:
    description: '`true` downloads charts that the catalog lacks, from allowed repositories only. Default is `false`.'
  download:
    description: '`true` also downloads charts and modules from the addresses that the base branch names. Default is `false`.'
  cache-dir:
    description: A folder for the analyses of downloaded charts, which `actions/cache` can keep. Default is to keep none.
  plan:
    description: Files from `terraform show -json`, one `[ROOT=]FILE` a line, that fill what the source leaves unknown.
  sarif-file:
    description: Where to write a SARIF report. Default is to write none.
  name:
    description: Keeps the comments and branches of several jobs apart. Default is `default`.

outputs:
  errors:
    description: How many errors were reported.
  warnings:
    description: How many warnings were reported.
  report-file:
    description: The path of the JSON report.
  follow-up-url:
    description: The open follow-up pull request, if there is one.

runs:
  using: node24
  main: dist/index.js
