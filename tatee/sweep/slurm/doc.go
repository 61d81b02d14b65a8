// Package slurm runs a sweep's missing trials as a Slurm job array.
//
// [Cluster.Run] is a [sweep.Executor]. It writes the trials to a job file in the
// store, and each task of the array runs one shard of that file with `tatee work`.
// The tasks put their results straight into the store, so one that is requeued or
// submitted again does only what is still missing.
//
// The store and the tatee command must have the same paths on every node.
package slurm
