#!/bin/sh
# Starts GoNB so that cells import the packages of the checkout this file is in.
# Jupyter passes its connection file as the only argument.
set -eu

checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/../../../.." && pwd)
. "$checkout/scripts/go.env"

# GoNB looks for goimports on PATH.
export PATH="$checkout/.tools/bin:$PATH"
# Every cell is linked afresh, which is quicker without a symbol table.
GOFLAGS="$(go env GOFLAGS) -ldflags=-s"
export GOFLAGS
# make lab-xla sets this.
[ -z "${TATEE_XLA-}" ] || export CGO_ENABLED=1 GOFLAGS="$GOFLAGS -tags=xla"

exec "$checkout/.tools/bin/gonb" -kernel "$1" -go_work "$checkout" -raw_error
