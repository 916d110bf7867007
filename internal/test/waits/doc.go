// Package waits is a benchmark of how long people wait for each feature: on the page, in the terminal and
// through the API. It runs the real programs on inputs drawn from a seed. docs/performance.md has the method.
package waits
