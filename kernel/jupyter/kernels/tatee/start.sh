#!/bin/sh
# Starts GoNB so that cells import the packages of a checkout: the one that this file is in,
# or was installed from. Jupyter passes its connection file as the only argument.
#
# kernel.json asks for Stop as a signal. That reaches the compiler too, which GoNB's message does not.
set -eu

here=$(dirname -- "$0")
if [ -f "$here/locations" ]; then # written by scripts/user-kernel
	{ read -r checkout && read -r go_folder; } <"$here/locations"
	PATH="$PATH:$go_folder"
else
	checkout=$(CDPATH='' cd -- "$here/../../../.." && pwd)
fi
if [ ! -f "$checkout/scripts/go.env" ]; then
	echo "TATEE's kernel finds no checkout at $checkout. Run \`make install-kernel\` in yours." >&2
	exit 1
fi
. "$checkout/scripts/go.env"

# GoNB looks for goimports and gopls on PATH.
export PATH="$checkout/.tools/bin:$checkout/kernel/jupyter/bin:$PATH"
# Every cell is linked afresh, which is quicker without a symbol table.
GOFLAGS="$(go env GOFLAGS) -ldflags=-s"
export GOFLAGS
# make lab-xla sets this.
[ -z "${TATEE_XLA-}" ] || export CGO_ENABLED=1 GOFLAGS="$GOFLAGS -tags=xla"

exec "$checkout/.tools/bin/gonb" -kernel "$1" -go_work "$checkout" -raw_error
