// Package pairing decides who plays whom. Every function is pure: the same players and seed give the
// same round.
package pairing

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Player is someone to be paired, with what the rounds so far have left them.
type Player struct {
	ID        int
	Score     int   // in half points
	Opponents []int // the ID that they met in each game, oldest first
	Byes      int   // how often they were the odd one out, whether or not a bot played them
	Forfeit   bool  // a game of theirs was forfeited before it began, by them or by their opponent
	Sides
}

// Sides is how a player's games have fallen between moving first and moving second.
type Sides struct {
	Balance int `json:"balance,omitempty"` // games in which they moved first, less the others
	Run     int `json:"run,omitempty"`     // their latest games in a row on one side; negative for the second
}

// How far a player's first and second moves may differ, and how many of either may come in a row.
const maxBalance, maxRun = 2, 2

// After returns the sides after one more game.
func (s Sides) After(first bool) Sides {
	if first {
		return Sides{s.Balance + 1, max(s.Run, 0) + 1}
	}
	return Sides{s.Balance - 1, min(s.Run, 0) - 1}
}

// DueFirst reports whether the player should move first against a bot, which takes either side.
func (s Sides) DueFirst() bool {
	return cmp.Or(s.After(true).strain()-s.After(false).strain(), s.Balance) <= 0
}

// strain is 0 within both limits. Going past that on the balance is the greater fault.
func (s Sides) strain() int {
	return 2*max(0, abs(s.Balance)-maxBalance) + max(0, abs(s.Run)-maxRun)
}

// strainOf returns the strain of a game in which a moves first.
func strainOf(a, b Sides) int { return a.After(true).strain() + b.After(false).strain() }

// clash is positive if a game between two players must put one of them past a limit.
func clash(a, b Sides) int { return min(strainOf(a, b), strainOf(b, a)) }

// Pair is two IDs, the first mover's first.
type Pair [2]int

// Round is the outcome of pairing.
type Round struct {
	Pairs []Pair // the best placed players first
	Out   []int  // the IDs of those who have no opponent
}

// field is the players of one round, known by their places in it. If they are odd in number it has one
// place more, and whoever is paired with that sits out.
type field struct {
	players []Player
	size    int
	met     []uint8 // for each two places, how often they have been paired
	random  *rand.Rand
}

// newField shuffles the players, which is how the seed chooses among equally good pairings.
func newField(players []Player, seed uint64) *field {
	f := &field{players: slices.Clone(players), size: len(players) + len(players)%2, random: rand.New(rand.NewPCG(seed, 0))}
	f.random.Shuffle(len(players), func(a, b int) { f.players[a], f.players[b] = f.players[b], f.players[a] })
	places := make(map[int]int, len(players))
	for place, p := range f.players {
		places[p.ID] = place
	}
	f.met = make([]uint8, f.size*f.size)
	for a, p := range f.players {
		for _, id := range p.Opponents {
			if b, present := places[id]; present {
				f.met[a*f.size+b]++
			}
		}
		if bye := f.size - 1; f.isBye(bye) {
			f.met[a*f.size+bye], f.met[bye*f.size+a] = uint8(p.Byes), uint8(p.Byes)
		}
	}
	return f
}

func (f *field) isBye(place int) bool { return place == len(f.players) }

func (f *field) meetings(a, b int) int64 { return int64(f.met[a*f.size+b]) }

// movesFirst keeps both players within the limits if it can. It then gives the first move to whoever
// has had it less, and otherwise draws lots.
func (f *field) movesFirst(a, b int) bool {
	p, q := f.players[a].Sides, f.players[b].Sides
	if lead := cmp.Or(strainOf(p, q)-strainOf(q, p), p.Balance-q.Balance); lead != 0 {
		return lead < 0
	}
	return f.random.IntN(2) == 0
}

// round turns a matching of places into pairs of IDs. Places a < b play if plays says so.
func (f *field) round(mates []int, plays, movesFirst func(a, b int) bool) Round {
	var r Round
	var games [][2]Player
	for a, p := range f.players {
		switch b := mates[a]; {
		case f.isBye(b) || !plays(min(a, b), max(a, b)):
			r.Out = append(r.Out, p.ID)
		case a > b:
		case movesFirst(a, b):
			games = append(games, [2]Player{p, f.players[b]})
		default:
			games = append(games, [2]Player{f.players[b], p})
		}
	}
	slices.SortStableFunc(games, func(x, y [2]Player) int { return y[0].Score + y[1].Score - x[0].Score - x[1].Score })
	for _, g := range games {
		r.Pairs = append(r.Pairs, Pair{g[0].ID, g[1].ID})
	}
	return r
}

func always(_, _ int) bool { return true }

func abs(n int) int { return max(n, -n) }
