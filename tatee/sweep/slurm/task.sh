#!/bin/sh
# One task of the array. Arguments: any variables as NAME=VALUE, then --, the tatee
# command, the store, the number of tasks, and the command's own.
while [ "$1" != -- ]; do
	export "${1?}"
	shift
done
tatee=$2 store=$3 tasks=$4
shift 4
exec "$tatee" "$@" --store "$store" --shard "$SLURM_ARRAY_TASK_ID/$tasks" --threads "$SLURM_CPUS_ON_NODE"
