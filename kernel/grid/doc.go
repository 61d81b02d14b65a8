// Package grid is the state of an interactive grid search, with no notebook in it.
//
// A [Session] takes a [Request] for each thing that its user does, and answers
// with a [View] of all that there is to show. Trials, replays and refits run in
// the background, so it always answers. An error is part of a view, and ends nothing.
//
// A range steps along a fixed ladder of values, so a wider grid holds every trial
// of a narrower one, and finds its results in the store.
//
// GridSearch in package kernel shows a session in any number of pages.
package grid
