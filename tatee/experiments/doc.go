// Package experiments reproduces the figures and tables of the TATEE and
// OR-learners papers, and tests their claims.
//
// A [Study] has a method for each figure or table. The method runs whichever of
// its trials are not yet in the study's folder, and returns plain data, which
// package plotting draws. A [Profile] sets how many trials there are.
// Every seed is a trial's number, so none is chosen.
//
// docs/reproduction.md has the design of each experiment, and the verdicts.
package experiments
