#!/bin/sh
# Usage: bench/ablation.sh SUITE_FOLDER...
#
# The ablation of docs/accuracy.md, on the default's network.
set -eu

go run ./bench/accuracy -config '{"Method": "tarnet"}' -config '{"Method": "cfr"}' -config '{"Method": "tatee", "Balance": 0}' \
	-config '{"Method": "or-r"}' -config '{"Method": "tarnet", "KeepTails": true}' "$@"
