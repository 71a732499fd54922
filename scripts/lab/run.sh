#!/usr/bin/env bash
# Runs the tests that need real tools: all of __tests__/lab/, or the files that the arguments match.
# LAB_TOOLS names the folder that the tools are installed into.
set -euo pipefail
cd "$(dirname "$0")/../.."

LAB_TOOLS=$(realpath -m "${LAB_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/eks-addon-doctor/lab}")
bash scripts/lab/install.sh "$LAB_TOOLS"
export LAB_TOOLS CHECKPOINT_DISABLE=1 AWS_EC2_METADATA_DISABLED=true
export PATH=$LAB_TOOLS/v3/bin:$PATH:$LAB_TOOLS/registry/usr/bin

ignored=/node_modules/
if [[ -z ${CATALOG_CLONES:-} ]]; then
  echo 'CATALOG_CLONES is not set, so __tests__/lab/schemas.test.ts is left out.'
  ignored=/lab/schemas.test.ts
fi
exec npm run --silent jest -- --roots=__tests__/lab --testPathIgnorePatterns="$ignored" --runInBand "$@"
