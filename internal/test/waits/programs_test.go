package waits

import (
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

var routeRows = []row{
	{"lobby", "GET api/lobby"},
	{"new-room", `POST api/rooms {"cols":$side,"rows":$side}`},
	{"room", "GET api/rooms/$late"},
	{"game", "GET api/rooms/$finished/games/1"},
	{"record", "GET api/rooms/$finished/games/1/record"},
	{"picture", "GET r/$finished/1/board.png"},
	{"review", "GET api/rooms/$finished/games/1/review"},
	{"import", "POST api/records $record"},
	{"analysis", "POST api/analysis $variation"},
	{"explorer", "POST api/explorer $variation"},
	{"lessons", "GET api/lessons"},
	{"puzzle", "GET api/puzzles/next?rating=1500"},
	{"exercise", "POST api/exercise $attempt"},
	{"sign-in", `POST api/sessions {"handle":"Owen","password":"` + password + `"}`},
	{"my-games", "GET api/me/games"},
	{"needs", "GET api/me/needs"},
	{"mistakes", "GET api/me/mistakes"},
	{"profile", "GET api/players/Ada"},
	{"leaderboard", "GET api/leaderboard"},
	{"export", "GET api/me/export"},
	{"challenge", `POST api/challenges {"to":"Owen","key":"$side","game":{"cols":$side,"rows":$side}}`},
	{"report", `POST api/reports {"player":"Owen","room":"$finished","reason":"other","text":"A benchmark."}`},
	{"tournament", "GET api/tournaments/$tournament"},
	{"standings", "GET api/tournaments/$tournament/results.csv"},
	{"class", "GET api/groups/$class"},
	{"progress", "GET api/groups/$class/progress.csv"},
	{"class-mistakes", "GET api/groups/$class/mistakes"},
}

func (s *site) routes(b *testing.B) {
	s.each(b, routeRows, func(b *testing.B, text string) {
		reportOutput(b, func(begun func()) []byte { return s.ask(b, text, begun) })
	})
}

// commandRows get no input, so one that asks for some ends at its first prompt.
var commandRows = []row{
	{"help", "--help"},
	{"local", "local --size ${side}x$side"},
	{"list", "list"},
	{"games", "games"},
	{"replay", "replay $finished"},
	{"export", "export $finished"},
	{"review", "review $file"},
	{"analyse", "analyse $file --move 48"},
	{"lesson", "lesson $lesson"},
	{"puzzle", "puzzle $puzzle"},
	{"match", "match easy classic --games 2 --seed 1 --size ${side}x$side"},
	{"profile", "profile Ada"},
	{"leaderboard", "leaderboard"},
	{"standings", "tournament results $tournament"},
}

func (s *site) commands(b *testing.B) {
	s.each(b, commandRows, func(b *testing.B, text string) {
		binary, config := testkit.Binary(b, "client"), b.TempDir()
		reportOutput(b, func(begun func()) []byte {
			var complaints strings.Builder
			cmd := exec.CommandContext(b.Context(), binary, append(strings.Fields(text), "--server", s.URL, "--config", config)...)
			cmd.Dir, cmd.Stderr = b.TempDir(), &complaints
			stdout := must(cmd.StdoutPipe())(b)
			check(b, cmd.Start())
			output := readAll(b, stdout, begun)
			if err := cmd.Wait(); err != nil && !strings.Contains(complaints.String(), "the input ended before") {
				b.Fatalf("client %s: %v: %s", text, err, &complaints)
			}
			return output
		})
	})
}

// reportOutput times the first byte of an output, and its last.
func reportOutput(b *testing.B, run func(begun func()) []byte) {
	b.Helper()
	report(b, func() figures {
		start, f := time.Now(), figures{}
		output := run(func() { f["ms-to-begin"] = msSince(start) })
		f["ms"], f["kB"] = msSince(start), float64(len(output))/1000
		return f
	})
}
