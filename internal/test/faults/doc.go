// Package faults tests that no confirmed move is lost or doubled, and that play goes on, while real
// servers and their stores are killed, frozen and cut off. It has only tests; docs/guarantees.md
// describes the method and how to run the long form.
package faults
