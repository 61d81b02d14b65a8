#!/bin/sh
# One task of the array. Arguments: the tatee command, the store, the number of tasks, then the command's own.
tatee=$1 store=$2 tasks=$3
shift 3
exec "$tatee" "$@" --store "$store" --shard "$SLURM_ARRAY_TASK_ID/$tasks" --threads "$SLURM_CPUS_ON_NODE"
