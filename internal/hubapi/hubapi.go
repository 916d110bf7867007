// Package hubapi is what this module's server gives a hub beyond its exported options. It is apart from
// package hub because whatever that exports is kept for good, and this may change.
package hubapi

import (
	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/learn/review"
)

// Options are the services and settings of a hub that only this module's server gives.
type Options struct {
	// Reviews is closed by the hub's Shutdown, which ends the reviews that are being read. With nil
	// the hub makes its own.
	Reviews *review.Service
	// Community is nil on a server without a database.
	Community *community.Service
	// Tournaments is nil whenever Community is.
	Tournaments *tournaments.Service

	// These repeat the settings of the room service, for GET /api/info.
	ChatOff        bool
	GeneratedNames bool
}
