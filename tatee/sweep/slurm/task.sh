#!/bin/sh
# One task of the array. Arguments: the tatee command, the job file, the store, the number of tasks.
exec "$1" work "$2" --store "$3" --shard "$SLURM_ARRAY_TASK_ID/$4" --threads "$SLURM_CPUS_ON_NODE"
