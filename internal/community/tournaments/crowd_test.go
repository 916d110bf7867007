package tournaments_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// crowded returns an arena with no rest between games, and players in it who have no client.
func crowded(s *site, players int) *event {
	settings := quick(proto.Arena, 0)
	settings.Minutes = 60
	e := s.create(settings, 0)
	noError(s, s.nodes[0].tournaments.Fill(s.Context(), e.code, players))
	return e
}

// readsAsWhole checks the view that a node has kept up against one that is read afresh.
func (e *event) readsAsWhole(when string) {
	e.Helper()
	service := e.nodes[0].tournaments
	testkit.Eventually(e, when, func() bool {
		kept, err := service.View(e.Context(), e.code)
		noError(e, err)
		fresh, err := service.FreshView(e.Context(), e.code)
		noError(e, err)
		if kept.Version == fresh.Version {
			equal(e, when, kept.Tournament, fresh.Tournament)
		}
		return kept.Version == fresh.Version
	})
}

func TestAViewThatReadsOnlyChangesIsWhole(t *testing.T) {
	eachSite(t, func(s *site) {
		e, service := crowded(s, 9), s.nodes[0].tournaments
		e.start()
		for i := range 12 {
			going := e.await("a game", func(now proto.Tournament) bool { return slices.ContainsFunc(now.Games, playing) }).Games
			noError(s, service.Win(s.Context(), e.room(going[slices.IndexFunc(going, playing)].Room)))
			if i%4 == 0 {
				joined := e.join(s.guest("Late"))
				equal(s, "a newcomer's rank", joined.Standing.Rank, e.now().Entrants)
			}
			e.readsAsWhole(fmt.Sprint("after result ", i))
		}
	})
}

func playing(g proto.Pairing) bool { return g.Status == proto.Playing }

func TestAViewForgetsWhatTheDatabaseLost(t *testing.T) {
	eachSite(t, func(s *site) {
		e, service := crowded(s, 3), s.nodes[0].tournaments
		restore, err := service.BackUp(s.Context())
		noError(s, err)
		noError(s, service.Fill(s.Context(), e.code, 1))
		e.readsAsWhole("before the restore")
		noError(s, restore())
		for range 2 { // The version passes the one that the node has.
			noError(s, service.Fill(s.Context(), e.code, 1))
		}
		e.readsAsWhole("after the restore")
	})
}

func TestANewcomerIsAnsweredWithTheirPlace(t *testing.T) {
	t.Parallel()
	e := crowded(laptop(t), 3)
	for _, player := range []*client.Client{e.guest("Ada"), e.organiser} {
		equal(t, "the answer", e.join(player), e.place(player))
	}
}

// BenchmarkJoin has newcomers join a small field and a large one, with and without a look at the
// standings after each. Run it with -benchtime 50x.
func BenchmarkJoin(b *testing.B) {
	for _, kind := range sites {
		for _, players := range []int{10, proto.MaxEntrants - 100} {
			for _, looks := range []bool{false, true} {
				b.Run(fmt.Sprintf("%s/players=%d/looks=%v", kind.name, players, looks), func(b *testing.B) {
					e := crowded(kind.start(b), players)
					service := e.nodes[0].tournaments
					e.now()
					b.ReportAllocs()
					for n := 1; b.Loop(); n++ {
						place, err := service.Join(b.Context(), e.code, proto.Entry{Name: fmt.Sprint("New ", n)}, table.Person{Player: fmt.Sprint("new", n)})
						noError(b, err)
						equal(b, "the rank", place.Standing.Rank, players+n)
						if looks {
							_, err = service.View(b.Context(), e.code)
							noError(b, err)
						}
					}
				})
			}
		}
	}
}

// BenchmarkArena ends two games in a full arena whose players all watch their places, and times how
// long it is until one of the four hears of their next. Run it with -benchtime 20x.
func BenchmarkArena(b *testing.B) {
	for _, kind := range sites {
		b.Run(kind.name, func(b *testing.B) {
			e := crowded(kind.start(b), proto.MaxEntrants)
			service, games := e.nodes[0].tournaments, e.start().Games
			paired := map[string]chan struct{}{}
			for _, g := range games {
				paired[g.Room] = make(chan struct{}, 1)
				for _, player := range g.Players {
					stop, err := service.Watch(b.Context(), e.code, player, func(view *tournaments.View) {
						if next := view.Place(player).Game; next != nil && next.Room != g.Room && len(paired[g.Room]) == 0 {
							paired[g.Room] <- struct{}{}
						}
					})
					noError(b, err)
					b.Cleanup(stop)
				}
			}
			var longest time.Duration
			b.ReportAllocs()
			for ; b.Loop(); games = games[2:] {
				began := time.Now()
				for _, g := range games[:2] {
					noError(b, service.Win(b.Context(), e.room(g.Room)))
				}
				<-paired[games[0].Room]
				longest = max(longest, time.Since(began))
			}
			b.ReportMetric(longest.Seconds(), "longest-s")
		})
	}
}
