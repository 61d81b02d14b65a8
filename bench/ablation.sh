#!/bin/sh
# Usage: bench/ablation.sh SUITE_FOLDER...
#
# The ablation of docs/accuracy.md: first on the default's network, then on the whole default.
set -eu

go run ./bench/accuracy -config '{"Method": "tarnet"}' -config '{"Method": "cfr"}' -config '{"Method": "tatee", "Balance": 0}' \
	-config '{"Method": "or-r"}' -config '{"Method": "tarnet", "KeepTails": true}' "$@"
go run ./bench/accuracy -cases 15 -config '{}' -config '{"Target": {"Loss": "r"}}' -config '{"Method": "tarnet"}' "$@"
