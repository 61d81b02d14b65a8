// Package rules searches for trees of conditions on [traits.Trait]: the groups in which an
// effect differs, and the policy that gains most. Both work on doubly robust scores.
package rules
