package rooms

import (
	"testing"
	"time"

	"github.com/doublecross/doublecross/proto"
)

func TestNoClockRunsWhileOnlyMovesAreRefused(t *testing.T) {
	inFakeTime(t, Config{}, func(t *testing.T, s *Service, link *unreliable) {
		code := create(s, `{"clock":{"initial":20}}`, "")
		susan, owen := sit(t, s, code, "Susan"), sit(t, s, code, "Owen")
		pass(5 * time.Second)
		link.refuseAppends.Store(true)
		for range 15 {
			susan.want("unavailable", move(0, 0))
			pass(2 * time.Second)
		}
		link.refuseAppends.Store(false)
		susan.want("ok", move(0, 0))
		equal(t, "the clocks", owen.view().Clocks, []int{15_000, 20_000})
		pass(21 * time.Second)
		equal(t, "the result", []any{owen.view().Reason, owen.view().Winners}, []any{proto.Timeout, []int{0}})
	})
}

func TestAnAccountThatCannotSignInLosesNoGame(t *testing.T) {
	inFakeTime(t, Config{Archive: &memoryArchive{}}, func(t *testing.T, s *Service, _ *unreliable) {
		settings := proto.DefaultSettings()
		settings.Rated, settings.Clock = true, &proto.Clock{Initial: 20}
		code := must(s.Create(settings, account("Susan"))).Code
		seats := map[string]*guest{}
		for _, name := range []string{"Susan", "Owen"} {
			seats[name] = joinAs(t, s, code, name, account(name))
			seats[name].want("ok", `{"type":"sit"}`)
		}
		room := must(s.Room(code))
		onTurn := room.Seats[room.Turn].Handle
		seats[onTurn].leave()
		for range 120 {
			s.NoteDatabaseDown(time.Second)
			pass(time.Second)
		}
		joinAs(t, s, code, onTurn, account(onTurn)).want("ok", move(0, 0))
		if left := must(s.Room(code)).Clocks[room.Turn]; left < 19_000 {
			t.Errorf("the clock has %d ms left", left)
		}
	})
}
