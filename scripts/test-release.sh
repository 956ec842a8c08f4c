#!/usr/bin/env bash
# What a release must pass besides `.ci/run`, which has a short form of most of these.
set -euo pipefail
cd "$(dirname "$0")/.."

FUZZ_SECONDS=300

TEST_TIER=release npm test
npm run test:memory
npm run test:search
npm run bench:tasks
npm run versions
npm run with-rust -- cargo package --locked --allow-dirty
for target in generate diff root_fields; do
  npm run fuzz -- "$target" "$FUZZ_SECONDS"
done
