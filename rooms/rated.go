package rooms

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// In rated quick play each player waits in a room of their own. Two are paired once their ratings are
// within a gap that widens as either waits. That is looked at whenever one of them asks.
const (
	ratedFillAfter = 30 // seconds until a bot of the player's strength sits down
	firstGap       = 200
	gapPerSecond   = 40
	maxSeeks       = 200 // for one kind of game; the oldest give way
)

// ratedClock is the clock of a rated quick game that names none.
var ratedClock = proto.Clock{Initial: 300, Increment: 3}

// seek is a player who waits for a rated game. The store keeps a list of them, as JSON, for each kind of game.
type seek struct {
	Player string `json:"player"`
	Rating int    `json:"rating"`
	Code   string `json:"code"`
	Since  int64  `json:"since"` // Unix seconds
}

// findRatedRoom returns the room of the player's opponent, or else their own.
func (q *quickRequest) findRatedRoom(waiting *proto.Room) (string, error) {
	before, err := q.store.Value(uncancelled, q.terms)
	if err != nil {
		return "", err
	}
	var seeks []seek
	if err := json.Unmarshal([]byte(cmp.Or(before, "[]")), &seeks); err != nil {
		return "", err
	}
	now := time.Now().Unix()
	mine := seek{q.by.Player, q.by.Rating, q.newCode(), now}
	if waiting != nil {
		mine.Code, mine.Since = waiting.Code, now-int64(ratedFillAfter-waiting.FillIn/1000)
	}
	ids := make([]string, len(seeks))
	for i, s := range seeks {
		ids[i] = s.Player
	}
	people := q.lookUp(ids)
	code, seeks := pairRated(mine, seeks, now, func(s seek) bool { return table.Allow(table.Meet, q.by, people[s.Player]) == nil })
	next, _ := json.Marshal(seeks) // strings and numbers always encode
	if stored, err := q.store.Swap(uncancelled, q.terms, before, string(next), keepQuickCode); stored != string(next) || err != nil {
		return "", err
	}
	return code, nil
}

// pairRated returns the room of the nearest player within reach, or else that of the one who asks. It
// also returns who is left waiting.
func pairRated(asker seek, seeks []seek, now int64, mayMeet func(seek) bool) (code string, waiting []seek) {
	seeks = slices.DeleteFunc(seeks, func(s seek) bool { return s.Player == asker.Player || now-s.Since > ratedFillAfter })
	gap := func(s seek) int { return max(s.Rating-asker.Rating, asker.Rating-s.Rating) }
	nearest := -1
	for i, s := range seeks {
		reach := firstGap + gapPerSecond*int(now-min(s.Since, asker.Since))
		if gap(s) <= reach && mayMeet(s) && (nearest < 0 || gap(s) < gap(seeks[nearest])) {
			nearest = i
		}
	}
	if nearest < 0 {
		return asker.Code, append(seeks[max(0, len(seeks)-maxSeeks+1):], asker)
	}
	code = seeks[nearest].Code
	return code, slices.Delete(seeks, nearest, nearest+1)
}
