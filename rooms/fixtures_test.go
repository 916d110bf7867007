package rooms

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// The fixtures are whole files of rooms, so they also hold this package's names for blobs, histories
// and values. They must never be written again. Fake time is before they were made, so nothing expires.
func withFixture(t *testing.T, name string, test func(t *testing.T, s *Service, archive *memoryArchive)) {
	t.Parallel()
	file := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile("testdata/" + name)))))))
	dir, archive := t.TempDir(), &memoryArchive{}
	must(0, os.WriteFile(filepath.Join(dir, "rooms.db"), file, 0o600))
	synctest.Test(t, func(t *testing.T) {
		test(t, start(t, Config{DataDir: dir, Archive: archive}), archive)
	})
}

// continueRematch checks the room that each fixture has: Owen resigned the first game, and began the second.
func continueRematch(t *testing.T, s *Service) *guest {
	games := must(s.MyGames(person("Susan"))).Games
	equal(t, "her games", []any{len(games), games[0].Status, games[1].Status}, []any{2, proto.Playing, proto.Finished})
	first := must(s.Game(games[0].Code, 1))
	equal(t, "the first game", []any{first.Moves, first.Winners, first.Reason}, []any{[]int{3}, []int{0}, proto.Resigned})
	susan := join(t, s, games[0].Code, "Susan")
	susan.want("ok", `{"type":"move","game":2,"ply":1,"edge":0}`)
	equal(t, "the second game", susan.view().Moves, []int{5, 0})
	return susan
}

func TestAFileOfTheFirstReleaseOpens(t *testing.T) {
	withFixture(t, "format1.db.gz", func(t *testing.T, s *Service, archive *memoryArchive) {
		susan := continueRematch(t, s)
		code := susan.view().Code
		equal(t, "the chat", heard[*proto.Welcome](susan)[0].Chat[0].Text, "good luck")
		equal(t, "the review", string(must(s.Note(code, 1))), "review")
		must(0, s.HandOverGamesOf(t.Context(), idOf("Susan"), archive.Keep))
		equal(t, "the game that the archive took in", archive.kept()[0].Moves, []int{3})
		equal(t, "who waited for a quick game", must(s.Quick(proto.Quick{}, person("Ada"))).Seats[0].Name, "Max")
	})
}

func TestAFileWithRoomsOfFormat2Opens(t *testing.T) {
	withFixture(t, "format2.db.gz", func(t *testing.T, s *Service, archive *memoryArchive) {
		equal(t, "the service's id", must(s.ServiceID("")), "SERVICE")
		seek := func(handle string) *proto.Room {
			return must(s.Quick(proto.Quick{Rated: true}, table.Person{Player: strings.ToLower(handle), Handle: handle, Rating: 1500}))
		}
		paired := seek("Ada")
		equal(t, "who waited for a rated game, and his request", []string{paired.Seats[0].Handle, seek("Max").Code}, []string{"Max", paired.Code})
		equal(t, "games that are on", len(must(s.Unfinished(table.Person{Player: idOf("Owen")}))), 1)
		room := continueRematch(t, s).view()
		equal(t, "days and takebacks", []int{room.Days, room.Epoch}, []int{3, 1})
		pass(2 * time.Second)
		equal(t, "the result in the outbox", archive.kept()[0].Moves, []int{3})
	})
}
