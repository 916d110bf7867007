package table_test

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/table"
)

const anHour table.Time = 3_600_000

// rest tells the room that a player's holiday ends after some hours, and returns that date.
func (r *room) rest(player string, hours int) time.Time {
	now := actor(player)
	now.Holiday = r.world.Wall.Add(time.Duration(hours) * time.Hour)
	r.apply(r.table.Follow(table.News{Player: player, Now: now}, r.world))
	return now.Holiday
}

func TestAHolidayStopsOneSlowClock(t *testing.T) {
	begin := func(t *testing.T) *room {
		r := seated(t, `{"cols":2,"rows":2,"days":2}`, "@Susan", "@Owen")
		r.play(0, 1)
		r.wait(40 * anHour)
		return r
	}
	lasts := func(r *room, hours table.Time, outcome string) {
		r.Helper()
		r.equal("the deadline", r.view().Deadline, r.world.Wall.Add(time.Duration(hours)*time.Hour))
		r.wait(hours*anHour - 1)
		r.equal("just before the deadline", r.outcome(), "playing")
		r.wait(1)
		r.equal("at the deadline", r.outcome(), outcome)
	}
	t.Run("on turn", func(t *testing.T) {
		r := begin(t)
		until := r.rest("@Susan", 240)
		r.equal("what each seat shows", []time.Time{r.view().Seats[0].HolidayUntil, r.view().Seats[1].HolidayUntil}, []time.Time{until, {}})
		r.wait(100 * anHour)
		r.rest("@Susan", 140) // the same news again
		r.wait(141 * anHour)
		r.equal("once it is over", r.view().Seats[0].HolidayUntil, time.Time{})
		lasts(r, 7, "timeout [1]")
	})
	t.Run("ended early", func(t *testing.T) {
		r := begin(t)
		r.rest("@Susan", 240)
		r.wait(100 * anHour)
		r.rest("@Susan", 0)
		lasts(r, 8, "timeout [1]")
	})
	t.Run("the opponent's", func(t *testing.T) {
		r := begin(t)
		r.rest("@Owen", 240)
		lasts(r, 8, "timeout [1]")
	})
	t.Run("the turn comes during it", func(t *testing.T) {
		r := begin(t)
		r.rest("@Owen", 240)
		r.play(2)
		lasts(r, 288, "timeout [0]")
	})
	t.Run("a game that begins during it", func(t *testing.T) {
		away := actor("@Susan")
		away.Holiday = noon.Add(1000*time.Second + 240*time.Hour)
		lasts(newRoomFrom(t, table.Origin{
			Settings: settingsOf(t, `{"days":2}`), Reserved: &table.Reservation{Tournament: "LEAGUE"}, Occupants: []table.Person{away, actor("@Owen")},
		}), 288, "no_show [1]")
	})
	t.Run("not a live clock", func(t *testing.T) {
		r := seated(t, `{"clock":{"initial":60}}`, "@Susan", "@Owen")
		r.play(0, 1)
		r.rest("@Susan", 240)
		r.wait(60_000)
		r.equal("outcome", r.outcome(), "timeout [1]")
	})
}
