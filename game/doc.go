// Package game holds the rules of Dots and Boxes. It has no I/O, clock or randomness.
//
// People name an edge by its two [Point]s; programs name edges and boxes by id. [Size] converts
// between the two, and [Game] plays.
package game
