package proto

import (
	"cmp"
	"maps"
	"slices"

	"github.com/doublecross/doublecross/internal/messages"
)

// Result is how a finished game is told, in texts of the catalogue.
type Result struct {
	Headline Remark   `json:"headline"`        // who won
	Tally    *Remark  `json:"tally,omitempty"` // the score, where it decided the game
	Causes   []Remark `json:"causes"`          // who dropped out, or what else ended the game
	Notes    []Remark `json:"notes"`           // the help that the players had, and why the game does not count
	// Outcomes has, for each seat, the key of what its player reads in a list of games. Its argument
	// "score" is the scores, with that seat's first. It is empty if nobody won.
	Outcomes []string `json:"outcomes"`

	// Where one person played against bots, these have the number of the weakest level among them.
	Beat   int `json:"beat,omitempty"`
	LostTo int `json:"lostTo,omitempty"`
}

// Remark is a phrase about some seats, which the client names as it does elsewhere. The argument
// "name" is the first of them, "names" is all of them, and "scores" is each with its score.
type Remark struct {
	Phrase
	Seats []int `json:"seats,omitempty"`
}

func remark(key string, seats ...int) Remark { return Remark{Phrase{Key: key}, seats} }

func (r Remark) with(args map[string]any) Remark {
	r.Args = args
	return r
}

// Tell returns the result of the room's game as it stands, or nil unless the game is over.
func (r *Room) Tell() *Result {
	if r.Status != Finished {
		return nil
	}
	result := &Result{Headline: r.headline(), Causes: r.causes(), Notes: r.Notes(), Outcomes: []string{}}
	if len(r.Winners) == 0 || len(r.Scores) != len(r.Seats) {
		return result
	}
	if r.Reason == Complete {
		result.Tally = new(r.tally(len(result.Causes) > 0))
	}
	for seat := range r.Seats {
		result.Outcomes = append(result.Outcomes, r.outcome(seat))
	}
	result.Beat, result.LostTo = r.againstBots()
	return result
}

func (r *Room) headline() Remark {
	switch {
	case r.Reason == Aborted:
		return remark("app.aborted")
	case len(r.Winners) == 0:
		return remark("app.nobodyWins")
	case r.standInWon(r.Winners[0]):
		return remark("app.standInWins", r.Winners...)
	case len(r.Winners) == 1:
		return remark("app.wins", r.Winners...)
	default:
		return remark("app.tie", r.Winners...)
	}
}

// standInWon reports whether a seat won alone, and largely by a bot's moves. A whole game has about two
// moves for each box, so that is when the bot made about half of a seat's share. Lists have no moves to count.
func (r *Room) standInWon(seat int) bool {
	if !slices.Equal(r.Winners, []int{seat}) || seat < 0 || seat >= len(r.Seats) || r.Reason == Decided {
		return false
	}
	s := r.Seats[seat]
	return s.Removed || s.StandInMoves*len(r.Seats) >= max(r.Cols*r.Rows, 1)
}

// tally gives bare numbers only for two, and only if the higher one must be the winner's.
func (r *Room) tally(someLeft bool) Remark {
	ranked := make([]int, len(r.Scores))
	for seat := range ranked {
		ranked[seat] = seat
	}
	slices.SortStableFunc(ranked, func(a, b int) int { return cmp.Compare(r.Scores[b], r.Scores[a]) })
	if len(ranked) == 2 && !someLeft {
		return remark("app.allTaken").with(map[string]any{"high": r.Scores[ranked[0]], "low": r.Scores[ranked[1]]})
	}
	return remark("app.allTakenBy", ranked...)
}

// endings has the texts for each reason that a player can give a game to end early.
var endings = map[Reason]struct{ exit, won, lost string }{
	Resigned:  {"app.resigned", "app.wonResigned", "app.lostResigned"},
	Timeout:   {"app.timedOut", "app.wonTimeout", "app.lostTimeout"},
	Abandoned: {"app.abandoned", "app.wonForfeit", "app.lostForfeit"},
	NoShow:    {"app.noShow", "app.wonForfeit", "app.lostForfeit"},
}

// whyOut returns why a seat dropped out, or "" if it did not. With more than two seats, that need not be why the game ended.
func (r *Room) whyOut(seat int) Reason {
	switch s := r.Seats[seat]; {
	case s.TimedOut:
		return Timeout
	case s.Resigned && (r.Reason == Abandoned || r.Reason == NoShow || r.Reason == Timeout && len(r.Seats) == 2):
		return r.Reason
	case s.Resigned:
		return Resigned
	case len(r.Seats) == 2 && len(r.Winners) == 1 && r.Winners[0] != seat && !s.Removed && endings[r.Reason].exit != "":
		return r.Reason // A record may give the reason alone.
	default:
		return ""
	}
}

func (r *Room) causes() []Remark {
	if r.Reason == Aborted {
		return []Remark{remark("app.abortedWhy")}
	}
	if r.Reason == Decided {
		return []Remark{remark("app.decided")}
	}
	causes := []Remark{}
	for i, seat := range r.Seats {
		if seat.Removed {
			causes = append(causes, remark("app.wasRemoved", i))
		} else if why := r.whyOut(i); why != "" {
			causes = append(causes, remark(endings[why].exit, i))
		}
	}
	return causes
}

// Notes lists the help that the players have had: moves that were not their own, hints and takebacks.
func (r *Room) Notes() []Remark {
	notes := []Remark{}
	count := func(n int, key string, seats ...int) {
		if n > 0 {
			notes = append(notes, remark(key, seats...).with(map[string]any{"count": n}))
		}
	}
	count(r.Inherited, "app.inherited")
	for i, seat := range r.Seats {
		count(seat.StandInMoves, "app.standInMoves", i)
	}
	if r.Helped {
		notes = append(notes, remark("app.helped"))
	}
	count(r.Epoch, "app.takebacks")
	if r.Voided {
		notes = append(notes, remark("app.voided"))
	} else if r.Unrated == UnratedUnmoved && len(r.Winners) > 0 {
		notes = append(notes, remark("app.unratedUnmoved"))
	}
	return notes
}

func (r *Room) outcome(seat int) string {
	won := slices.Contains(r.Winners, seat)
	ending, early := endings[cmp.Or(r.whyOut(seat), r.Reason)]
	switch {
	case r.Reason == Decided && !won:
		return "app.lostDecided"
	case r.Reason == Decided && len(r.Winners) > 1:
		return "app.tiedDecided"
	case r.Reason == Decided:
		return "app.wonDecided"
	case r.Seats[seat].Removed:
		return "app.removedByHost"
	case r.standInWon(seat):
		return "app.wonStandIn"
	case early && won:
		return ending.won
	case early:
		return ending.lost
	case !won:
		return "app.lost"
	case len(r.Winners) > 1:
		return "app.tied"
	case r.Scores[seat] < slices.Max(r.Scores):
		return "app.wonOutscored"
	default:
		return "app.won"
	}
}

func (r *Room) againstBots() (beat, lostTo int) {
	person := slices.IndexFunc(r.Seats, func(s Seat) bool { return s.Bot == "" })
	if person < 0 || r.Seats[person].StandInMoves > 0 || r.Reason == Decided {
		return 0, 0
	}
	weakest := len(rungRatings)
	for i, seat := range r.Seats {
		if i != person {
			weakest = min(weakest, Rank(seat.Bot)) // Another person has rank 0.
		}
	}
	switch {
	case !slices.Contains(r.Winners, person):
		return 0, weakest
	case len(r.Winners) == 1:
		return weakest, 0
	default:
		return 0, 0
	}
}

// English returns the remark in English, given each seat's name and score.
func (r Remark) English(names []string, scores []int) string {
	args := map[string]any{}
	maps.Copy(args, r.Args)
	var named, scored []string
	for _, seat := range r.Seats {
		if seat >= 0 && seat < min(len(names), len(scores)) {
			named = append(named, names[seat])
			scored = append(scored, messages.English("app.score", messages.Args("name", names[seat], "score", scores[seat])))
			args["name"] = named[0]
		}
	}
	args["names"], args["scores"] = messages.List(named, "and"), messages.List(scored, "and")
	return messages.English(r.Key, args)
}
