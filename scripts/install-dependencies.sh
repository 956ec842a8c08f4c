#!/usr/bin/env bash
# Installs the locked npm packages unless they are there already. This is bash because it runs before tsx exists.
set -euo pipefail
cd "$(dirname "$0")/.."

installed=node_modules/.installed-lock.json
if ! cmp -s package-lock.json "$installed"; then
  echo "Installing npm packages" >&2
  # Without --ignore-scripts, `prepare` would run the first build with its progress hidden.
  npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error >&2
  cp package-lock.json "$installed"
fi
