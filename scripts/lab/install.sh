#!/usr/bin/env bash
# Installs the lab's tools into a folder. What is there already is left alone.
#   v3/bin        terraform, tofu, helm 4, kubectl, kube-apiserver, etcd, actionlint
#   v3/plugins    the providers helm 3, kubernetes 3 and aws 6
#   v2/bin        helm 3
#   v2/plugins    the providers helm 2 and kubernetes 2
#   terragrunt/   Terragrunt, with the Terraform that its package brings
#   gitops/bin    kustomize and flux
#   helmfile/bin  helmfile, with the Helm that its package brings
#   node/bin      Node 24, which runs the Action
#   registry/     docker-registry, unless it is on PATH
set -euo pipefail
tools=${1:?usage: install.sh FOLDER}

need() {
  command -v "$1" >/dev/null && return
  echo "The lab needs $1 on PATH to install its tools into $tools. $2" >&2
  exit 2
}

# An interrupted install leaves a folder too, so look for a record of each package.
is_installed() {
  local prefix=$1 package
  for package in "${@:2}"; do
    compgen -G "$prefix/conda-meta/${package/=/-}.*.json" >/dev/null || return 1
  done
}

environment() {
  local prefix=$tools/$1 packages=("${@:2}") action=create
  is_installed "$prefix" "${packages[@]}" && return
  need micromamba 'See https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html'
  [[ -d $prefix/conda-meta ]] && action=install
  echo "Installing ${packages[*]}"
  micromamba "$action" --yes --quiet --prefix "$prefix" --channel conda-forge "${packages[@]}"
}

# conda-forge has no OCI registry. Debian's package is unpacked, not installed: that needs no root and starts no service.
registry() {
  command -v docker-registry >/dev/null && return
  [[ -x $tools/registry/usr/bin/docker-registry ]] && return
  need apt-get 'Or put docker-registry on PATH yourself.'
  echo 'Installing docker-registry'
  downloads=$(mktemp -d)
  trap 'rm -rf "$downloads"' EXIT
  mkdir -p "$downloads/lists/partial"
  local apt=(apt-get -qq -o "Dir::State::Lists=$downloads/lists" -o "Dir::Cache=$downloads")
  "${apt[@]}" update
  (cd "$downloads" && "${apt[@]}" download docker-registry)
  dpkg-deb --extract "$downloads"/docker-registry_*.deb "$tools/registry"
}

mkdir -p "$tools"
environment v3 terraform=1 opentofu=1 kubernetes-helm=4 kubernetes-client=1 kubernetes-server=1 etcd=3 actionlint=1 \
  terraform-provider-helm=3 terraform-provider-kubernetes=3 terraform-provider-aws=6
environment v2 kubernetes-helm=3 terraform-provider-helm=2 terraform-provider-kubernetes=2
environment terragrunt terragrunt=1
environment gitops kustomize=5 flux=2
environment helmfile helmfile=1
environment node nodejs=24
registry
