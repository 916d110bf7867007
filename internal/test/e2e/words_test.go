package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// The page says a result as the terminal does, in cases that would each take a whole game to reach.
func TestResultsAreToldAsTheServerWordsThem(t *testing.T) {
	t.Parallel()
	p := visit(t, desktop, startService(t).URL)
	p.sees("Play now")
	room := proto.Room{
		Status: proto.Finished, Reason: proto.Complete, Scores: []int{3, 5, 1}, Winners: []int{0}, Helped: true,
		Seats: []proto.Seat{{Player: "kid", Label: "Kid"}, {Label: "Ada", Resigned: true}, {Label: "Owen", StandInMoves: 2}},
	}
	room.Result = room.Tell()
	got := read[string](p, `appModule('core/words.js').then(({resultText, outcomeText}) => {
		const game = %s;
		return [...Object.values(resultText(game)).flat(), outcomeText(game, 'kid')].join('|');
	})`, room)
	want := "Kid wins|All boxes taken: Ada (5), Kid (3) and Owen (1). Ada resigned|A bot played 2 moves for Owen|A hint was used|" +
		"Won 3–5–1, as the leader dropped out"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// Each fixture is a browser's localStorage as one version of the app wrote it. None is ever written again.
func TestWhatEachVersionStoredInABrowserStillOpens(t *testing.T) {
	t.Parallel()
	fixtures, err := filepath.Glob("testdata/storage-*.json")
	if err != nil || len(fixtures) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	s := startService(t)
	for _, fixture := range fixtures {
		var stored map[string]string
		data, err := os.ReadFile(fixture)
		if err == nil {
			err = json.Unmarshal(data, &stored)
		}
		if err != nil {
			t.Fatal(err)
		}
		p := newPerson(t, desktop)
		p.tolerate("401", "WebSocket connection to") // this server never made the session of a fixture that has one
		p.beforeEachPage(withArgs(`localStorage.length || Object.assign(localStorage, %s)`, []any{stored}))
		p.open(s.URL)
		p.sees("3×3 boxes (4×4 dots) · 3 players · 3 min + 2 s")
		if stored["doublecross.account"] != "" {
			p.sees("was ended elsewhere")
			p.click("Close")
		}
		p.locate("Unmute")
		p.until(`document.documentElement.dataset.theme === 'dark' && document.querySelector('[name="name"]').value === 'Susan'`)
		p.playBot("Easy")
		p.has(1, ".paper")
		guest := client.New(s.URL, client.Options{Token: stored["doublecross.token"]}).Player()
		if room := s.room(p.code()); room.Seats[0].Player != guest || room.Seats[2].Bot != proto.Easy {
			t.Errorf("%s led to the seats %+v", fixture, room.Seats)
		}
	}
}
