package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// These call the app's pure functions in a page, for cases that would each take a whole game to reach.
func TestResultsAreToldTrulyAndTheSuitedLevelFollowsThem(t *testing.T) {
	t.Parallel()
	p := visit(t, desktop, startService(t).URL)
	p.sees("Play now")
	read[bool](p, `(async () => {
		for (const name of ['core/words', 'home/suited-level']) Object.assign(window, await appModule(name + '.js'));
		window.game = (reason, scores, winners, changes = {}) => ({reason, scores, winners,
			seats: scores.map((_, i) => ({player: 'p' + i, name: ['Kid', 'Ada', 'Owen'][i], ...changes[i]}))});
		window.result = game => resultText(game).headline + '. ' + resultText(game).why;
		// Each game is a level and a letter for won, lost or tied, oldest first.
		window.suited = (...played) => String(suitedLevel({player: 'p0', games: played.reverse().map(text =>
			game('complete', [0, 0], {w: [0], l: [1], t: [0, 1]}[text.at(-1)], {1: {player: undefined, bot: text.slice(0, -1)}}))}).rank);
		return true;
	})()`)
	for script, want := range map[string]string{
		`result(game('complete', [3, 5, 1], [0], {1: {resigned: true}}))`:                                     "Kid wins. All boxes taken: Ada (5), Kid (3) and Owen (1). Ada resigned",
		`result(game('timeout', [0, 0, 0], [2], {0: {resigned: true}, 1: {resigned: true, timedOut: true}}))`: "Owen wins. Kid resigned. Ada ran out of time",
		`result(game('aborted', [0, 0], []))`:                                                                 "Game aborted. It ended before it counted, and nobody won",
		`outcomeText(game('complete', [2, 0], [0]), 'p1')`:                                                    "Lost 0–2",
		`outcomeText(game('complete', [2, 2], [0, 1]), 'p1')`:                                                 "Tied 2–2",
		`outcomeText(game('resigned', [0, 0], [0], {1: {resigned: true}}), 'p0')`:                             "Won by resignation",
		`outcomeText(game('resigned', [2, 0], [1], {0: {resigned: true}}), 'p0')`:                             "Lost by resignation",
		`outcomeText(game('abandoned', [2, 0], [1], {0: {resigned: true}}), 'p0')`:                            "Lost by forfeit",
		`outcomeText(game('complete', [3, 5, 1], [0], {1: {resigned: true}}), 'p0')`:                          "Won 3–5–1, as the leader dropped out",
		`suited('8w')`:                    "9",
		`suited('8w', '1w')`:              "9",
		`suited('8w', '9t', '9l')`:        "9",
		`suited('8w', '9l', '9l')`:        "8",
		`suited('8w', 'masterl', '12l')`:  "9",
		`suited('masterw')`:               "12",
		`suited(...Array(30).fill('1l'))`: "1",
	} {
		if got := read[string](p, script); got != want {
			t.Errorf("%s = %q, want %q", script, got, want)
		}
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
		p.locate("Unmute")
		p.until(`document.documentElement.dataset.theme === 'dark' && document.querySelector('[name="name"]').value === 'Susan'`)
		p.click("Easy")
		p.has(1, ".paper")
		guest := client.New(s.URL, client.Options{Token: stored["doublecross.token"]}).Player()
		if room := s.room(p.code()); room.Seats[0].Player != guest || room.Seats[2].Bot != proto.Easy {
			t.Errorf("%s led to the seats %+v", fixture, room.Seats)
		}
	}
}
