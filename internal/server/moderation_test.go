package server_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func init() {
	events = append(events,
		event{name: "banning", ends: true, stays: true, happen: func(s *scene) { s.admin("ban", s.oldName, "24", "insults") }},
		event{name: "muting a guest", guest: true, happen: func(s *scene) { s.adminOn("mute", s.subject.Player()) }},
		event{name: "renaming a guest", guest: true, hides: true, happen: func(s *scene) {
			s.newName = s.name("Renamed")
			s.adminOn("rename", s.subject.Player(), s.newName)
		}},
	)
	places = append(places, place{name: "a report", enter: func(s *scene) sight {
		code := must(s.other.Create(s.Context(), proto.DefaultSettings())).Code
		s.join(s.subject, code, proto.Command{Type: proto.CmdChat, Text: "I am " + s.oldName}).Close()
		must(s.other.Report(s.Context(), proto.ReportRequest{Player: s.subject.Player(), Scene: proto.Scene{Room: code}, Reason: proto.ReportOther, Text: s.oldName}))
		return sight{}
	}})
}

// adminOn is admin for a player's id, which may begin with a dash.
func (s *scene) adminOn(args ...string) {
	command(s.T, 0, "", slices.Concat([]string{"admin", "--database", s.database, "--"}, args)...)
}

// office is a site with a moderator. Its proxy is trusted, so a request can name its address.
type office struct {
	*testing.T
	node     *testkit.Server
	database string
	mod      *client.Client
}

func eachOffice(t *testing.T, test func(o office)) {
	t.Parallel()
	dbtest.EachURL(t, func(t *testing.T, url string) {
		o := office{T: t, database: url, node: testkit.StartServer(t, "--data", t.TempDir(), "--database", url, "--trusted-proxies", "127.0.0.1", "--rate-limits=false")}
		o.mod, _ = register(t, o.node, "Maud")
		o.admin("is a moderator", "grant", "Maud")
		test(o)
	})
}

func (o office) admin(says string, args ...string) string {
	o.Helper()
	return command(o.T, 0, says, slices.Concat([]string{"admin", "--database", o.database, "--"}, args)...)
}

func (o office) guest(name string) *client.Client {
	return client.New(o.node.URL, client.Options{Name: name})
}

// from sends a request from an address, and returns its status and body as one text.
func (o office) from(address, token, route, body string) string {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(o.Context(), method, o.node.URL+path, strings.NewReader(body)))
	if request.Header.Set("X-Forwarded-For", address); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := http.DefaultClient.Do(request)
	must(0, err)
	defer response.Body.Close()
	return fmt.Sprint(response.StatusCode, " ", string(must(io.ReadAll(response.Body))))
}

func (o office) want(what string, got any, parts ...string) {
	o.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(got), part) {
			o.Errorf("%s: %v lacks %q", what, got, part)
		}
	}
}

func (o office) act(request proto.ActionRequest) proto.Action {
	return must(o.mod.Moderate(o.Context(), request))
}

func (o office) undo(done proto.Action) {
	o.act(proto.ActionRequest{Action: proto.ActUndo, Undoes: done.ID})
}

func modPage[T any](o office, path string) (page T) {
	_, body := ask(o.T, o.node, o.mod.Token(), "GET /api/mod/"+path, "")
	must(0, json.Unmarshal([]byte(body), &page))
	return page
}

func TestAReportIsDealtWithAndThatIsUndone(t *testing.T) {
	eachOffice(t, func(o office) {
		ctx, victim, rude := o.Context(), o.guest("Vic"), o.guest("Rudy")
		code := must(victim.Create(ctx, proto.DefaultSettings())).Code
		conn := must(rude.Join(ctx, code, client.Hooks{}))
		defer conn.Close()
		say := func(text string) error { return conn.Do(ctx, proto.Command{Type: proto.CmdChat, Text: text}) }
		must(0, say("you are useless"))
		wish := proto.ReportRequest{Player: rude.Player(), Scene: proto.Scene{Room: code}, Reason: proto.ReportAbuse}
		first := must(victim.Report(ctx, wish))
		o.want("the same report again", must(victim.Report(ctx, wish)), first.ID)
		must(0, say("only joking"))
		if got := modPage[proto.ReportList](o, "reports").Reports; len(got) != 1 || len(got[0].Chat) != 1 || got[0].Name != "Rudy" || got[0].Chat[0].Text != "you are useless" {
			o.Fatalf("the reports are %+v", got)
		}
		for _, token := range []string{"", victim.Token()} {
			o.want("a stranger", o.from("10.0.0.1", token, "GET /api/mod/reports", ""), "403", "not_allowed")
		}

		mute := proto.ActionRequest{Action: proto.ActMute, Player: rude.Player(), Hours: 24, Reason: "Insults."}
		done := o.act(mute)
		o.want("his very next line", say("hello"), "Insults.")
		o.want("the same action again", o.act(mute).ID, done.ID)
		o.want("his notice", must(rude.Notices(ctx)), "muted you until")
		o.want("her notice", must(victim.Notices(ctx)), "dealt with your report about Rudy")
		must(0, victim.MarkRead(ctx, first.ID))
		o.want("once read", len(must(victim.Notices(ctx)).Notices), "0")

		o.undo(done)
		testkit.Eventually(o, "his chat", func() bool { return say("sorry") == nil })
		log := modPage[proto.ActionList](o, "log").Actions
		o.want("the log", []any{len(log), log[0].Action, log[1].Undone, log[1].ByHandle, log[2].By}, "[3 undo true Maud operator]")
		o.want("the report", modPage[proto.ReportList](o, "reports").Reports[0].Status, "open")

		o.act(proto.ActionRequest{Action: proto.ActMute, Player: rude.Player(), Hours: 1e-6})
		testkit.Eventually(o, "a short mute to end", func() bool { return len(modPage[proto.PlayerFile](o, "players/"+rude.Player()).Sanctions) == 0 })
		o.act(mute)
		session := must(rude.SignUp(ctx, proto.SignUp{Handle: "Reformed", Password: accountPassword}))
		o.want("the mute after signing up", modPage[proto.PlayerFile](o, "players/"+session.Handle).Sanctions, "Insults.")
		_, err := o.mod.Moderate(ctx, proto.ActionRequest{Action: proto.ActGrant, Player: "Reformed"})
		o.want("a moderator's grant", err, "Only the operator")
	})
}

func TestAGuestsBanOutlastsTheirBrowserAndSparesTheSchool(t *testing.T) {
	eachOffice(t, func(o office) {
		const school, home = "10.0.0.1", "10.0.0.2"
		rude, classmate := proto.NewToken(), proto.NewToken()
		teacher, _ := register(o.T, o.node, "Teacher")
		play := func(address, token string) string { return o.from(address, token, "POST /api/rooms", "{}") }
		lasting := dbtest.Open(o, o.database)
		stored := func() any {
			return len(must(db.Column[string](o.Context(), lasting, "SELECT address FROM barred_addresses")))
		}
		o.want("before", play(school, rude)[:3]+play(school, classmate)[:3]+fmt.Sprint(stored()), "2012010")
		ban := o.act(proto.ActionRequest{Action: proto.ActBan, Player: proto.PlayerID(rude), Hours: 1, Reason: "Spam."})
		o.want("his token", play(school, rude), "403", "Spam.")
		o.want("a new token", play(school, proto.NewToken()), "403", "this network")
		o.want("no token", play(school, ""), "403")
		o.want("signing up", o.from(school, "", "POST /api/players", `{"handle":"Fresh","password":"a long password"}`), "403")
		o.want("the others", play(school, classmate)[:3]+play(school, teacher.Token())[:3]+play(home, proto.NewToken())[:3], "201201201")
		o.want("signing in", o.from(school, proto.NewToken(), "POST /api/sessions", fmt.Sprintf(`{"handle":"Teacher","password":%q}`, accountPassword)), "201")
		play(home, rude)
		testkit.Eventually(o, "his other address to be barred", func() bool { return play(home, proto.NewToken())[:3] == "403" })
		o.undo(ban)
		o.want("after", play(school, rude)[:3]+play(school, proto.NewToken())[:3]+fmt.Sprint(stored()), "2012010")
	})
}

func TestAFloodOfReportsBuriesNobodyElses(t *testing.T) {
	eachOffice(t, func(o office) {
		report := func(address, token, text string) string {
			return o.from(address, token, "POST /api/reports", fmt.Sprintf(`{"player":%q,"reason":"other","text":%q}`, proto.PlayerID(proto.NewToken()), text))
		}
		for range 120 { // which is more than two pages
			report("10.0.0.1", proto.NewToken(), "flood")
		}
		report("10.0.0.2", proto.NewToken(), "help")
		first := modPage[proto.ReportList](o, "reports")
		o.want("the first page", []any{first.Open, len(first.Reports), first.Reports[1].Text}, "[121 50 help]")
		o.want("the last", len(modPage[proto.ReportList](o, "reports?cursor=100").Reports), "21")
		one := proto.NewToken()
		for range 20 {
			o.want("within the limit", report("10.0.0.3", one, ""), "201")
		}
		o.want("beyond it", report("10.0.0.3", one, ""), "429")
	})
}

func TestVoidingACheatsGamesGivesThePointsBack(t *testing.T) {
	eachOffice(t, func(o office) {
		ctx := o.Context()
		cheat, _ := register(o.T, o.node, "Cheat")
		owen, _ := register(o.T, o.node, "Owen")
		winRated(o.T, cheat, owen)
		room := winRated(o.T, cheat, owen)
		lost := must(owen.Me(ctx)).Rating
		found := modPage[proto.Suspicion](o, "players/Cheat/suspicion")
		o.want("the grounds", []any{found.Games, found.StandsOut, found.Partners[0].Handle, found.Partners[0].Short}, "[2 false Owen 2]")

		one := o.act(proto.ActionRequest{Action: proto.ActVoid, Scene: proto.Scene{Room: room.Code}})
		all := o.act(proto.ActionRequest{Action: proto.ActVoid, Player: "Cheat"})
		o.undo(one) // The other action still covers that game.
		shown := must(owen.Room(ctx, room.Code))
		o.want("afterwards", []any{must(owen.Me(ctx)).Rating.Value, shown.Voided, shown.Seats[0].RatingChange}, "[1500 true <nil>]")
		o.undo(all)
		o.want("undone", []any{must(owen.Me(ctx)).Rating, must(owen.Room(ctx, room.Code)).Voided}, fmt.Sprint([]any{lost, false}))
	})
}

func TestRoomsAndTournamentsAreFoundAndPutRight(t *testing.T) {
	eachOffice(t, func(o office) {
		ctx, host, settings := o.Context(), o.guest("Hal"), proto.DefaultTournament()
		settings.Name, settings.Public = "100% Müller & losers", true
		event, room := must(host.CreateTournament(ctx, settings)).Code, must(host.Create(ctx, proto.DefaultSettings())).Code
		for query, want := range map[string]string{"0%25+m%C3%BCller+%26": event, event: event, "https://example.org/r/" + room: room, "aud": "Maud", host.Player(): host.Player()} {
			o.want("searching for "+query, modPage[proto.Matches](o, "search?q="+query), want)
		}
		listed := func() string { return o.from("10.0.0.1", "", "GET /api/tournaments", "") }
		renamed := o.act(proto.ActionRequest{Action: proto.ActRename, Scene: proto.Scene{Tournament: event}, Name: "Friday cup"})
		o.want("renamed", listed(), "Friday cup")
		delisted := o.act(proto.ActionRequest{Action: proto.ActDelist, Scene: proto.Scene{Tournament: event}})
		o.want("delisted", strings.Contains(listed(), event), "false")
		o.undo(delisted)
		o.undo(renamed)
		o.want("as it was", listed(), "losers")

		undo := strings.Fields(o.admin("will close", "close-room", room))
		testkit.Eventually(o, "the room to close", func() bool {
			return strings.Contains(o.from("10.0.0.1", "", "GET /api/rooms/"+room, ""), "room_closed")
		})
		o.admin("undone", "undo", undo[len(undo)-1])
		testkit.Eventually(o, "the room to open", func() bool { return o.from("10.0.0.1", "", "GET /api/rooms/"+room, "")[:3] == "200" })
	})
}

func TestNamesAndTheOperatorsOwnCommands(t *testing.T) {
	eachOffice(t, func(o office) {
		for _, handle := range []string{"Adm1n", "anonymous", "MASTER", "FuckYou"} {
			o.want(handle, o.from("10.0.0.1", "", "POST /api/players", fmt.Sprintf(`{"handle":%q,"password":%q}`, handle, accountPassword)), "409", "handle_taken")
		}
		o.want("a guest's name", o.from("10.0.0.1", proto.NewToken(), "POST /api/quick", `{"name":"sh1thead"}`), "400")
		member, _ := register(o.T, o.node, "Hitchcock")
		renamed := o.act(proto.ActionRequest{Action: proto.ActRename, Player: "Hitchcock"})
		o.want("the new handle", must(member.Me(o.Context())).Handle, renamed.Name)
		o.undo(renamed)
		file := filepath.Join(o.TempDir(), "account.zip")
		o.admin("is in", "export", "Hitchcock", file)
		exported := must(zip.OpenReader(file))
		defer exported.Close()
		o.want("the export", string(must(io.ReadAll(must(exported.Open("account.json"))))), "Hitchcock", "moderation")
		o.admin("is deleted", "delete", "Hitchcock")
		o.want("the log", o.admin("", "log"), "operator delete", "operator export", "Maud undo", "(undone)")
	})
}

func TestAnalysisIsClosedForThePositionsOfOnesOwnRatedSlowGame(t *testing.T) {
	t.Parallel()
	o := office{T: t, node: testkit.StartServer(t, "--data", t.TempDir())}
	susan, _ := register(t, o.node, "Susan")
	owen, _ := register(t, o.node, "Owen")
	settings := proto.DefaultSettings()
	settings.Rated, settings.Days, settings.Cols, settings.Rows = true, 3, 4, 4
	s, code := scene{T: t}, must(susan.Create(t.Context(), settings)).Code
	conns := []*client.Conn{s.join(susan, code, sit), s.join(owen, code, sit)}
	room := s.await(conns[1], func(r *proto.Room) bool { return r.Status == proto.Playing })
	must(0, conns[room.Turn].Do(t.Context(), client.Move(&room, 0)))
	start := func(by *client.Client, edge int) string {
		return o.from("", by.Token(), "POST /api/rooms", fmt.Sprintf(`{"cols":4,"rows":4,"seats":["open","master"],"position":{"first":0,"moves":[%d]}}`, edge))
	}
	o.want("its reflection", o.from("", susan.Token(), "POST /api/analysis", `{"board":{"cols":4,"rows":4,"drawn":[3],"turn":1}}`), "403", "still playing")
	o.want("asking a bot", start(susan, 0), "403")
	o.want("another position, or another person", start(susan, 5)[:3]+start(o.guest("Gus"), 0)[:3], "201201")
}
