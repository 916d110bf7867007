package server_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

// school is a server with default settings, a class of two, and people outside that class.
type school struct {
	*scene
	class                        string
	ann                          proto.Pupil
	teacher, moderator, stranger *client.Client
	pupils                       []*client.Client
	outsiders                    map[string]*client.Client
}

func newSchool(t *testing.T, database string) *school {
	node := testkit.StartServer(t, "--database", database, "--data", t.TempDir())
	s := &school{scene: &scene{T: t, nodes: [2]*testkit.Server{node, node}, database: database}}
	s.teacher, _ = register(t, node, "Teacher")
	s.stranger, _ = register(t, node, "Stranger")
	s.moderator, _ = register(t, node, "Susan")
	s.admin("grant", "Susan")
	enrol := func(names string) (code string, cards []proto.Pupil, pupils []*client.Client) {
		code = must(s.teacher.CreateGroup(t.Context(), proto.GroupSettings{Name: "Year of " + names, Kind: proto.Class})).Code
		cards = decodeAs[proto.PupilList](s.send(s.teacher, "POST /api/groups/"+code+"/pupils", toJSON(proto.Register{Names: strings.Fields(names)}))).Pupils
		for _, p := range cards {
			pupils = append(pupils, client.New(node.URL, client.Options{Token: must(s.guest().SignIn(t.Context(), proto.SignIn{Card: p.Card})).Token}))
		}
		return code, cards, pupils
	}
	class, cards, pupils := enrol("Ann Ben")
	s.class, s.ann, s.pupils = class, cards[0], pupils
	_, _, neighbours := enrol("Cat")
	invited, _ := register(t, node, "Invited")
	s.send(s.teacher, "PATCH /api/groups/"+class+"/members/Invited", `{"role":"leader"}`)
	s.outsiders = map[string]*client.Client{"a guest": s.guest(), "an account": s.stranger, "another class's pupil": neighbours[0], "an invited teacher": invited}
	return s
}

func (s *school) guest() *client.Client { return client.New(s.nodes[0].URL, client.Options{}) }

// socket sends a hello and some commands, and returns a function that reads up to the next frame with a text in it.
func (s *school) socket(token, path string, commands ...string) (readUntil func(text string) string) {
	ctx, cancel := context.WithTimeout(s.Context(), testkit.Patience)
	conn, _, err := websocket.Dial(ctx, s.nodes[0].URL+path, nil) //nolint:bodyclose // The library closes it.
	must(0, err)
	s.Cleanup(func() { cancel(); _ = conn.CloseNow() })
	for _, command := range append([]string{toJSON(proto.Command{Type: proto.CmdHello, Token: token})}, commands...) {
		must(0, conn.Write(ctx, websocket.MessageText, []byte(command)))
	}
	return func(text string) string {
		for {
			if _, frame, err := conn.Read(ctx); err != nil {
				s.Fatalf("waiting for %s at %s: %v", text, path, err)
			} else if strings.Contains(string(frame), text) {
				return string(frame)
			}
		}
	}
}

// try returns the answer to "METHOD PATH BODY", "JOIN ROOM" or "SUBSCRIBE TOPIC". It begins with the status, or with "ok" or "error".
func (s *school) try(token, request string) string {
	method, rest, _ := strings.Cut(request, " ")
	path, body, _ := strings.Cut(rest, " ")
	var frame string
	switch method {
	case "JOIN":
		frame = s.socket(token, "/api/rooms/"+path+"/ws")(`"code"`)
	case "SUBSCRIBE":
		frame = s.socket(token, "/api/ws", `{"type":"subscribe","id":"asked","topic":"`+path+`"}`)(`"id":"asked"`)
	default:
		status, answer := ask(s.T, s.nodes[0], token, method+" "+path, body)
		return fmt.Sprint(status, " ", answer)
	}
	if strings.Contains(frame, `"type":"error"`) {
		return "error " + frame
	}
	return "ok"
}

// alike checks that a request about something gets the answer that one about nothing gets. Its %s stands for either.
func (s *school) alike(who, token, request, something, nothing string) {
	s.Helper()
	got, want := s.try(token, fmt.Sprintf(request, something)), s.try(token, fmt.Sprintf(request, nothing))
	if strings.ReplaceAll(got, something, nothing) != want {
		s.Errorf("%s, by %s:\n got %s\nwant %s", request, who, got, want)
	}
}

func (s *school) allowed(who string, by *client.Client, request string) {
	s.Helper()
	if got := s.try(by.Token(), request); got != "ok" && got[0] != '2' {
		s.Errorf("%s, by %s: %s", request, who, got)
	}
}

func TestOutsideTheirClassAPupilIsNobody(t *testing.T) {
	t.Parallel()
	dbtest.EachURL(t, func(t *testing.T, database string) {
		s := newSchool(t, database)
		club := must(s.stranger.CreateGroup(t.Context(), proto.GroupSettings{Name: "Dots", Kind: proto.Club})).Code
		typed, nobody := strings.ToLower(s.ann.Handle), proto.PlayerID("nobody") // An answer in the handle's own case would give it away.
		for _, c := range []struct {
			request    string
			classmates bool // for them it works
		}{
			{"GET /api/players/%s", true},
			{"GET /api/players/%s/games", true},
			{"GET /api/players/%s/records", false},
			{"GET /api/players/Stranger/games?opponent=%s", true},
			{"GET /api/players/Stranger/records?opponent=%s", false},
			{`POST /api/challenges {"to":"%s"}`, true},
			{"PUT /api/me/blocks/%s", true},
			{"DELETE /api/me/blocks/%s", true},
			{`POST /api/reports {"player":"%s","reason":"abuse"}`, true},
			{`POST /api/sessions {"handle":"%s","password":"a wrong guess"}`, false},
			{"PATCH /api/groups/" + club + `/members/%s {"role":"leader"}`, false},
			{"DELETE /api/groups/" + club + "/members/%s", false},
		} {
			for who, by := range s.outsiders {
				s.alike(who, by.Token(), c.request, typed, "nobody1234")
			}
			if c.classmates {
				s.allowed("a classmate", s.pupils[1], fmt.Sprintf(c.request, typed))
			}
		}
		s.allowed("her teacher", s.teacher, "GET /api/players/"+typed)
		s.allowed("a moderator", s.moderator, "GET /api/mod/players/"+typed)

		// Any id can be blocked and reported, and that must not lead to a handle.
		for who, by := range s.outsiders {
			for _, id := range []string{s.ann.Player, nobody} {
				s.send(by, "PUT /api/me/blocks/"+id, "")
				report := must(by.Report(t.Context(), proto.ReportRequest{Player: id, Reason: "abuse"}))
				s.send(s.moderator, "POST /api/mod/actions", `{"action":"dismiss","report":"`+report.ID+`"}`)
			}
			if told := must(by.Notices(t.Context())).Notices; len(told) != 2 || told[0].Message != told[1].Message {
				t.Errorf("%s is told %+v", who, told)
			}
			for _, path := range []string{"/api/me/blocks", "/api/me/challenges/choices"} {
				if shown := s.read(by, path); strings.Contains(shown, s.ann.Handle) {
					t.Errorf("%s, by %s: %s", path, who, shown)
				}
			}
		}
		if shown := s.send(s.pupils[1], "PUT /api/me/blocks/"+s.ann.Player, ""); !strings.Contains(shown, s.ann.Handle) {
			t.Errorf("a classmate's blocks are %s", shown)
		}

		room := must(s.stranger.Create(t.Context(), proto.DefaultSettings())).Code
		s.join(s.pupils[0], room)
		watchers := s.socket(s.stranger.Token(), "/api/rooms/"+room+"/ws", `{"type":"sit"}`, `{"type":"watchers"}`)(`"watchers"`)
		if !strings.Contains(watchers, `"`+table.MadeUpName(s.ann.Player)+`"`) {
			t.Errorf("a stranger's spectators are %s", watchers)
		}
	})
}

func TestOnlyItsClassSeesATournament(t *testing.T) {
	t.Parallel()
	ctx, database := t.Context(), dbtest.PostgresURL(t)
	s := newSchool(t, database)
	settings := proto.DefaultTournament()
	settings.Name, settings.Group, settings.Rounds, settings.FirstMove = "Friday's cup", s.class, 1, 600
	code := must(s.teacher.CreateTournament(ctx, settings)).Code
	for _, pupil := range s.pupils {
		must(pupil.JoinTournament(ctx, code))
	}
	room := must(s.teacher.Organise(ctx, code, proto.StartTournament, proto.Order{})).Games[0].Room

	const event, game, nothing = "/api/tournaments/%s", "/api/rooms/%s/games/1", "ABCD2345"
	requests := []struct {
		request, code string
		reads         bool // so it works for the class
	}{
		{"GET " + event, code, true},
		{"GET " + event + "/me", code, true},
		{"GET " + event + "/games", code, true},
		{"GET " + event + "/results.csv", code, true},
		{"GET " + event + "/records.zip", code, false},
		{"SUBSCRIBE tournament:%s", code, true},
		{"SUBSCRIBE place:%s", code, true},
		{"POST " + event + "/join", code, false},
		{"POST " + event + "/withdraw", code, false},
		{"POST " + event + "/pass", code, false},
		{"POST " + event + `/claim {"pass":"a wrong one"}`, code, false},
		{"POST " + event + "/end", code, false},
		{`POST /api/reports {"tournament":"%s","reason":"name"}`, code, false},
		{"GET /api/rooms/%s", room, true},
		{"GET " + game, room, true},
		{"GET " + game + "/record", room, true},
		{"GET " + game + "/review", room, false},
		{"GET /r/%s/1/board.png", room, false},
		{"SUBSCRIBE room:%s", room, true},
		{"JOIN %s", room, true},
		{"GET /api/rooms/%s", room, true}, // Joining may have brought it back from the archive.
		{`POST /api/reports {"room":"%s","player":"` + s.ann.Player + `","reason":"name"}`, room, true},
	}
	check := func() {
		t.Helper()
		phone, pass := s.guest(), decodeAs[proto.Pass](s.send(s.teacher, "POST /api/tournaments/"+code+"/pass", ""))
		must(phone.ClaimPass(ctx, code, pass.Pass))
		for _, c := range requests {
			s.alike("nobody", "", c.request, c.code, nothing)
			for who, by := range s.outsiders {
				s.alike(who, by.Token(), c.request, c.code, nothing)
			}
			for who, by := range map[string]*client.Client{"a pupil": s.pupils[1], "the teacher": s.teacher, "her phone": phone, "a moderator": s.moderator} {
				if c.reads {
					s.allowed(who, by, fmt.Sprintf(c.request, c.code))
				}
			}
		}
		for _, path := range []string{"/t/" + code, "/t/" + code + "/wall", "/r/" + room, "/r/" + room + "/1"} {
			if page := s.page(path); strings.Contains(page, s.ann.Handle) || strings.Contains(page, "Friday") || strings.Contains(page, "board.png") {
				t.Errorf("the page %s tells of the tournament", path)
			}
		}
	}
	check()

	// A colleague who leaves the class stops hearing of it.
	colleague := s.outsiders["an invited teacher"]
	must(colleague.JoinGroup(ctx, s.class))
	readUntil := s.socket(colleague.Token(), "/api/ws", `{"type":"subscribe","topic":"tournament:`+code+`"}`)
	readUntil(s.ann.Handle)
	must(0, colleague.LeaveGroup(ctx, s.class))
	readUntil(`"type":"error"`)

	// A server with another store has the game only in its archive.
	must(s.teacher.Organise(ctx, code, proto.CorrectResult, proto.Order{Room: room, Winners: []string{s.ann.Player}}))
	testkit.Eventually(t, "the game in the archive", func() bool {
		return len(must(s.teacher.PlayerGames(ctx, s.ann.Handle, proto.GameFilter{})).Games) == 1
	})
	s.allowed("the teacher", s.teacher, "GET /api/tournaments/"+code+"/records.zip")
	s.alike("a guest", s.guest().Token(), "GET "+game, room, nothing)
	s.nodes[0].Kill()
	s.nodes[0] = testkit.StartServer(t, "--database", database, "--data", t.TempDir())
	check()

	// A page's request has no token, so a whole school's must not count as wrong codes.
	for range 100 { // What is left of the limit is less than that.
		for _, path := range []string{"/t/" + code, "/r/" + room, "/r/" + room + "/1"} {
			s.page(path)
		}
	}
	s.allowed("a pupil", s.pupils[0], "GET /api/tournaments/"+code)
	if said := s.nodes[0].Output(); strings.Contains(said, "level=ERROR") {
		t.Errorf("the server logged %s", said)
	}
}

// page returns a page as a browser gets it.
func (s *school) page(path string) string {
	request := must(http.NewRequestWithContext(s.Context(), http.MethodGet, s.nodes[0].URL+path, nil))
	request.Header.Set("Upgrade-Insecure-Requests", "1")
	response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // It is closed below.
	defer response.Body.Close()
	return string(must(io.ReadAll(response.Body)))
}
