// Package sweep runs many independent fits, and keeps their results.
//
// A [Trial] is a value: data, noise, a method with its settings, a seed, and the
// fold on which it is scored. A [Store] keeps each trial's [Result] under a key
// made of all that, the data's contents and the version of the method. So running
// trials does only what is missing, whatever stopped an earlier run, and a result
// does not depend on order or on the number of threads.
//
// A [Search] is the trials of a grid or a random sample of settings, ranked by
// cross-validated scores that need no ground truth.
//
// Package slurm runs the same trials on a cluster.
package sweep
