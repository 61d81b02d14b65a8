// Package datasets provides benchmark and simulated data for estimating
// treatment effects, with the true effects where they are known. Each comes as
// [Data], which can be split and given heavy-tailed [Noise].
//
// [Simulate] and [Synthetic] need no files. A benchmark such as [IHDP] is looked
// for in the folder named by TATEE_DATA, then in the user's cache, and is
// otherwise downloaded to the cache from a pinned address. Every file is checked
// against its SHA-256 sum. TATEE_OFFLINE=1 forbids the download. docs/data.md
// gives the credit and terms for each benchmark.
package datasets
