package load

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"
)

// A report is what a run measured. A latency is nil if nothing of its kind happened.
type report struct {
	Servers        int     `json:"servers"`
	Rooms          int     `json:"rooms"`
	Connections    int     `json:"connections"` // players and their spectators
	ConnectSeconds float64 `json:"connectSeconds"`
	PlaySeconds    float64 `json:"playSeconds"`

	Games               int64   `json:"games"` // played to the end
	Moves               int64   `json:"moves"`
	MovesPerSecond      float64 `json:"movesPerSecond"`
	Deliveries          int64   `json:"deliveries"` // moves received, by anyone at a table
	DeliveriesPerSecond float64 `json:"deliveriesPerSecond"`
	BotMoves            int64   `json:"botMoves"`

	Confirmed *latency `json:"confirmed,omitempty"` // from sending a move until its ok
	Opponent  *latency `json:"opponent,omitempty"`  // from sending a move until the other player has it
	Spectator *latency `json:"spectator,omitempty"` // from sending a move until a spectator has it
	Reconnect *latency `json:"reconnect,omitempty"` // from the cut until a connection's next welcome

	Errors map[string]int64 `json:"errors"` // by kind
}

func (r *run) report(connecting, playing time.Duration) *report {
	moves, deliveries := r.moves.Load(), r.deliveries.Load()
	perSecond := func(count int64) float64 { return math.Round(10*float64(count)/playing.Seconds()) / 10 }
	result := &report{
		Servers:             len(r.plan.servers),
		Rooms:               r.plan.rooms,
		Connections:         r.plan.connections(),
		ConnectSeconds:      float64(connecting.Milliseconds()) / 1000,
		PlaySeconds:         float64(playing.Milliseconds()) / 1000,
		Games:               r.games.Load(),
		Moves:               moves,
		MovesPerSecond:      perSecond(moves),
		Deliveries:          deliveries,
		DeliveriesPerSecond: perSecond(deliveries),
		BotMoves:            r.botMoves.Load(),
		Confirmed:           r.confirmed.summary(),
		Opponent:            r.opponent.summary(),
		Spectator:           r.spectator.summary(),
		Errors:              r.errors.snapshot(),
	}
	if o := r.outage.Load(); o != nil {
		result.Reconnect = o.returns.summary()
	}
	return result
}

// String lays the report out for people.
func (r *report) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "connections  %d, made in %.1f s\n", r.Connections, r.ConnectSeconds)
	fmt.Fprintf(&b, "moves        %d in %.1f s, %.1f a second\n", r.Moves, r.PlaySeconds, r.MovesPerSecond)
	fmt.Fprintf(&b, "deliveries   %d, %.1f a second\n", r.Deliveries, r.DeliveriesPerSecond)
	fmt.Fprintf(&b, "whole games  %d\n", r.Games)
	if r.BotMoves > 0 {
		fmt.Fprintf(&b, "bots' moves  %d\n", r.BotMoves)
	}

	fmt.Fprintf(&b, "\n%-20s %9s %9s %9s %9s %9s\n", "milliseconds until", "p50", "p90", "p99", "max", "count")
	row := func(what string, l *latency) {
		if l != nil {
			fmt.Fprintf(&b, "%-20s %9.2f %9.2f %9.2f %9.2f %9d\n", what, l.P50, l.P90, l.P99, l.Max, l.Count)
		}
	}
	row("confirmed", r.Confirmed)
	row("seen by the opponent", r.Opponent)
	row("seen by a spectator", r.Spectator)
	row("reconnected", r.Reconnect)

	b.WriteString("\n")
	if len(r.Errors) == 0 {
		b.WriteString("no errors\n")
	}
	for _, kind := range slices.Sorted(maps.Keys(r.Errors)) {
		fmt.Fprintf(&b, "error: %s, %d times\n", kind, r.Errors[kind])
	}
	return b.String()
}
