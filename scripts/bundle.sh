#!/usr/bin/env bash
# `judge bundle`, from any folder. NAME is looked for in the package around the current folder,
# then in this checkout.
set -euo pipefail
root=$(cd "$(dirname "$(realpath "${BASH_SOURCE[0]}")")/.." && pwd)
exec "${CARGO:-cargo}" run --quiet --release --manifest-path "$root/scripts/Cargo.toml" --bin judge -- \
    bundle --fallback-package "$root" "$@"
