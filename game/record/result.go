package record

import (
	"regexp"
	"slices"
	"strings"
)

var resultText = regexp.MustCompile(`^(?:nobody |players? ?((?:\d{1,6}\b[ ,]*){1,9}))(?:won|tied) ?(?:(\d[\d -]*)|(\pL[\pL -]*))?$`)

// manners are the words that follow "won" for each ending that has no score.
var manners = map[Ending]string{Resigned: "by resignation", Timeout: "on time", Abandoned: "by abandonment", NoShow: "by no-show", Decided: "by decision"}

// result returns the value of the field "result".
func (r Record) result() string {
	who := "nobody won"
	if len(r.Winners) == 1 {
		who = "player " + joinNumbers(r.Winners, 1, "") + " won"
	} else if len(r.Winners) > 1 {
		who = "players " + joinNumbers(r.Winners, 1, ", ") + " tied"
	}
	switch r.Ending {
	case Unfinished:
		return "unfinished"
	case Aborted:
		return "aborted"
	case Complete:
		return who + " " + joinNumbers(r.Game.Scores(), 0, "-")
	default:
		return who + " " + manners[r.Ending]
	}
}

// readResult sets r's ending and winners, if the moves bear them out.
func (r *Record) readResult(f field) error {
	switch f.text {
	case "", "unfinished":
		return nil
	case "aborted":
		r.Ending = Aborted
		return nil
	}
	match := resultText.FindStringSubmatch(f.text)
	if match != nil && match[3] == "" {
		r.Ending = Complete
	}
	for ending, manner := range manners {
		if match != nil && match[3] == manner {
			r.Ending = ending
		}
	}
	if r.Ending == Unfinished {
		return refuse("records.notAResult", "line", f.number, "text", quote(f.text))
	}
	for _, player := range digits.FindAllString(match[1], -1) {
		r.Winners = append(r.Winners, number(player)-1)
	}
	if err := r.checkWinners(f); err != nil || r.Ending != Complete {
		return err
	}
	return r.checkScore(f, strings.ReplaceAll(match[2], " ", ""))
}

func (r Record) checkWinners(f field) error {
	if len(r.Winners) == 0 && r.Ending != Abandoned && r.Ending != NoShow && r.Ending != Decided {
		return refuse("records.noWinner", "line", f.number)
	}
	for i, seat := range r.Winners {
		if seat < 0 || seat >= r.Game.Seats() {
			return refuse("records.noSuchWinner", "line", f.number, "player", seat+1, "seats", r.Game.Seats())
		}
		if slices.Contains(r.Winners[:i], seat) {
			return refuse("records.winnerTwice", "line", f.number, "player", seat+1)
		}
	}
	return nil
}

// checkScore reports whether a full board gives r's winners, and the claimed score if there is one.
func (r Record) checkScore(f field, claimed string) error {
	if !r.Game.Over() {
		return refuse("records.cutShort", "line", f.number, "missing", r.Game.Remaining())
	}
	scores := r.Game.Scores()
	actual := joinNumbers(scores, 0, "-")
	// A game can go on after a player has left, and then the top score may not win.
	topWins := r.Game.Seats() == 2 && len(r.Departures) == 0
	unequal := slices.ContainsFunc(r.Winners, func(seat int) bool { return scores[seat] != scores[r.Winners[0]] })
	switch {
	case unequal || topWins && !slices.Equal(slices.Sorted(slices.Values(r.Winners)), r.Game.Winners()):
		return refuse("records.wrongWinner", "line", f.number, "score", actual)
	case claimed != "" && claimed != actual:
		return refuse("records.wrongScore", "line", f.number, "claimed", claimed[:min(len(claimed), 40)], "actual", actual)
	}
	return nil
}
