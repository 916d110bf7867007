//go:build unix

package main

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// waitUntilListed returns a program once it is online with its offer.
func waitUntilListed(t *testing.T, visitor *client.Client) (program proto.WaitingProgram) {
	t.Helper()
	testkit.Eventually(t, "the program to be listed", func() bool {
		if list, _ := visitor.Programs(t.Context()); len(list.Programs) > 0 {
			program = list.Programs[0]
		}
		return program.Offer != nil
	})
	return program
}

// challenge returns the answer of a waiting program.
func challenge(t *testing.T, visitor *client.Client, to string, game proto.Settings) (answer proto.Challenge) {
	t.Helper()
	sent, err := visitor.Challenge(patience(t), proto.ChallengeRequest{To: to, Game: game, First: proto.MakerFirst})
	if err != nil {
		t.Fatal(err)
	}
	testkit.Eventually(t, "an answer", func() bool {
		list, _ := visitor.Challenges(t.Context())
		if len(list.Ended) > 0 {
			answer = list.Ended[0]
		}
		return answer.ID == sent.ID
	})
	return answer
}

func TestAWaitingProgramKeepsToItsTermsAndOutlivesItsEngine(t *testing.T) {
	t.Parallel()
	server := startServer(t)
	u, records := newUser(t, server.URL), t.TempDir()
	u.register("deep", "--program")
	_, stderr := u.run(1, "", "bot", "--wait", "--", "sh", "-c", "exit 3")
	wantInOrder(t, stderr, "the engine does not work", "exit status 3")

	args := []string{"bot", "--wait", "--sizes", "2-3", "--clocks", "1m-1h", "--games", "1", "--records", records, "--", "sh", script(t, "echo engine $$ started >&2\n"+attentive)}
	bot := u.start("", args...)
	visitor := client.New(server.URL, client.Options{})
	offer := *waitUntilListed(t, visitor).Offer
	out, _ := u.run(0, "", "challenge", "programs")
	wantInOrder(t, out, "1500?", "3x3, 5m+3s", "deep")

	large, untimed := offer, offer
	large.Cols, untimed.Clock = 4, nil
	code := ""
	for _, c := range []struct {
		game proto.Settings
		want proto.DeclineReason
	}{{large, proto.DeclineSize}, {untimed, proto.DeclineClock}, {offer, ""}, {offer, proto.DeclineLater}} {
		answer := challenge(t, visitor, "deep", c.game)
		if code = cmp.Or(code, answer.Room); answer.Reason != c.want || (answer.Room != "") != (c.want == "") {
			t.Fatalf("the answer is %+v, want the reason %q", answer, c.want)
		}
	}
	ada := enter(t, visitor, code)
	ada.play(23)
	ada.until("its move", ada.onTurn)
	pid, _ := strconv.Atoi(after(t, bot.Output(), "engine "))
	if err := syscall.Kill(pid, syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	ada.play(22)
	ada.until("a move by a new engine", ada.onTurn)

	bot.Signal(syscall.SIGTERM)
	wantExit(t, bot, 0, "declined a challenge from a guest", "not on that board", "accepted", "leaving 1 game unfinished")
	bot = u.start("", args...)
	if room := ada.playOut(); room.Reason != proto.Complete {
		t.Fatalf("the game ended as %+v", room)
	}
	ada.do(proto.Command{Type: proto.CmdRematch, Game: new(1)})
	ada.until("the rematch", func(r *proto.Room) bool { return r.Game == 2 })
	waitForOutput(t, bot, `{"result":"`) // the engine prints this, so it may come before or after the next
	waitForOutput(t, bot, "game 1: ")
	wantInOrder(t, readFile(t, filepath.Join(records, code+"-1.dots")), `player 2: "deep"`)

	ada.do(proto.Command{Type: proto.CmdResign, Game: new(2)})
	ada.Close()
	waitForOutput(t, bot, "game 2: ")
	testkit.Eventually(t, "the program to be free for a guest at a terminal", func() bool {
		guest := u.start("/resign\n", "challenge", "deep", "--name", "Owen", "--size", "2", "--clock", "1m")
		return guest.Wait() == 0 && strings.Contains(guest.Output(), "Owen resigned")
	})
}

// TestTheManualPutsARatedBotOnline runs the commands of that section of docs/bots.md as they are written.
func TestTheManualPutsARatedBotOnline(t *testing.T) {
	t.Parallel()
	docs := filepath.Join(testkit.Root(t), "docs")
	testkit.Need(t, "python3")
	_, section, _ := strings.Cut(readFile(t, filepath.Join(docs, "bots.md")), "## A rated bot online")
	section, _, _ = strings.Cut(section, "\n## ")
	server := startServer(t)
	u, folder := newUser(t, server.URL), t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "bot.py"), []byte(readFile(t, filepath.Join(docs, "examples", "bot.py"))), 0o600); err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	commands := regexp.MustCompile(`(?m)^\./client ([^#\n]+)`).FindAllStringSubmatch(section, -1)
	for _, line := range commands {
		command := u.command(strings.Fields(line[1])...)
		command.Dir, command.Stdin = folder, strings.NewReader(password)
		switch p := line[1]; {
		case strings.HasPrefix(p, "bot "):
			waitForOutput(t, testkit.Start(t, command), "is online")
			continue
		case strings.HasPrefix(p, "profile "):
			testkit.Eventually(t, "a rated game", func() bool { return u.ratedGames(after(t, p, "profile ")) > 0 })
		}
		done := testkit.Start(t, command)
		wantExit(t, done, 0)
		output.WriteString(done.Output())
	}
	wantInOrder(t, output.String(), "recovery code", "recovery code", "rated game", "5x5", "rated")
	testkit.Eventually(t, "a record", func() bool {
		saved, _ := filepath.Glob(filepath.Join(folder, "games", "*.dots"))
		return len(saved) > 0
	})
}

func (u user) ratedGames(handle string) int {
	profile, _ := client.New(u.server, client.Options{}).Profile(u.t.Context(), handle)
	return profile.Rating.Games
}

// balancer spreads connections over the nodes that are up, as the proxy of a deployment does.
func balancer(t *testing.T, nodes []*testkit.Server) string {
	t.Helper()
	var turn atomic.Int32
	addresses := []string{nodes[0].Addr, nodes[1].Addr}
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", r.In.Host },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
		Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
			first, dialer := turn.Add(1), &net.Dialer{}
			if conn, err := dialer.DialContext(ctx, network, addresses[first%2]); err == nil {
				return conn, nil
			}
			return dialer.DialContext(ctx, network, addresses[(first+1)%2])
		}},
	})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func TestTwoWaitingProgramsPlayRatedGamesThroughARollingRestart(t *testing.T) {
	t.Parallel()
	flags := []string{"--redis", redistest.Start(t).URL, "--database", dbtest.PostgresURL(t), "--rate-limits=false"}
	nodes := []*testkit.Server{testkit.StartServer(t, flags...), testkit.StartServer(t, flags...)}
	u := newUser(t, balancer(t, nodes))

	// While the gate is closed, the engines stop in the middle of a game, so that each restart falls within one.
	gate := filepath.Join(t.TempDir(), "open")
	engine := script(t, `while read -r line; do free=${line##*[}
case $free in 20,*|21,*) [ -e "$1" ] || echo held >&2; until [ -e "$1" ]; do sleep 0.1; done;; esac
echo "{\"edge\":${free%%[],]*}}"; done`)
	var bots []*testkit.Process
	for _, handle := range []string{"deep", "wide"} {
		u.register(handle, "--program")
		bots = append(bots, u.start("", "bot", "--wait", "--name", handle, "--seek", "--seek-pause", "0s", "--games", "1",
			"--sizes", "4", "--clocks", "1h", "--grace", "1h", "--", "sh", engine, gate))
	}
	held := func() int { return strings.Count(bots[0].Output()+bots[1].Output(), "held") }
	for _, node := range nodes {
		before := held()
		_ = os.Remove(gate) // at first there is none
		testkit.Eventually(t, "a game under way", func() bool { return held() > before })
		counted := u.ratedGames("deep")
		node.Signal(syscall.SIGTERM)
		node.Wait()
		if err := os.WriteFile(gate, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		node.Restart()
		testkit.Eventually(t, "that game to be rated", func() bool { return u.ratedGames("deep") > counted })
	}
	counted := u.ratedGames("wide")
	testkit.Eventually(t, "a game after the restarts", func() bool { return u.ratedGames("wide") > max(counted, 2) })

	for _, bot := range bots {
		bot.Signal(syscall.SIGTERM)
		wantExit(t, bot, 0, "reconnecting", "game 1: ")
	}
	var page online.PlayerPage
	u.decode(&page, "profile", "deep", "--games", "100")
	for _, g := range page.Games {
		if !g.Rated || g.Reason != proto.Complete {
			t.Errorf("a game ended as %+v", g)
		}
	}
}
