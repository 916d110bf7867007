package groups_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/doublecross/doublecross/internal/community/db/dbtest"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

var sit = proto.Command{Type: proto.CmdSit}

func TestCards(t *testing.T) {
	eachSite(t, func(s site) {
		settings := proto.GroupSettings{Name: "Year 5", Kind: proto.Class}
		g := s.create(s.account("Teacher"), settings)
		s.equal("the class made again", s.create(g.leader, settings).code, g.code)
		first, again := g.add("Sam", "Ann B", "Sam"), g.add("sam", "Ann  B", "Sam", "Sam")
		for i, p := range first {
			s.equal("the same name again", []string{again[i].Player, s.byCard(p.Card).Player(), s.byCard(again[i].Card).Player()}, []string{p.Player, p.Player, p.Player})
		}
		s.equal("a teacher, Ann and three called Sam", g.seenBy(g.leader).Size, 5)

		lost := first[1]
		ann := s.byCard(" " + strings.ToLower(strings.NewReplacer("-", " ", "0", "o", "1", "l").Replace(lost.Card)))
		fresh := decode[proto.PupilList](s.call(201, g.leader, "POST "+g.path+"/cards", proto.CardOrder{Replace: lost.Player, Page: "https://example.org/card"})).Pupils
		s.equal("the new card", []any{len(fresh), s.byCard(fresh[0].Card).handle, len(fresh[0].QR) > 20}, []any{1, lost.Handle, true})
		s.call(401, s.guest(), "POST /api/sessions", proto.SignIn{Card: lost.Card})
		s.call(401, ann, "GET /api/me/class", "")
		s.call(401, s.guest(), "POST /api/sessions", proto.SignIn{Handle: lost.Handle})

		for range 25 {
			s.call(201, g.leader, "POST "+g.path+"/cards", "")
		}
		s.equal("a card in use outlasts reprints", s.byCard(fresh[0].Card).handle, lost.Handle)
		s.equal("cards kept", s.count("cards WHERE player = $1", lost.Player), 20)

		var many []string
		for i := range proto.MaxPupils - 3 {
			many = append(many, fmt.Sprint("Pupil ", i))
		}
		s.call(400, g.leader, "POST "+g.path+"/pupils", proto.Register{Names: many})
		s.equal("a refused register adds nobody", g.seenBy(g.leader).Size, 5)
		g.add(many[1:]...)
		s.equal("the largest class", len(decode[proto.ClassProgress](s.call(200, g.leader, "GET "+g.path+"/progress", "")).Pupils), proto.MaxPupils)
		s.call(204, g.leader, "DELETE "+g.path, "")
		s.equal("names, cards and pupils' sessions left", []int{s.count("members"), s.count("cards"), s.count("sessions")}, []int{0, 0, 1})
	})
}

func TestOnlyWrongCardsAreLimited(t *testing.T) {
	t.Parallel()
	frozen := time.Now()
	limits := limit.NewSet(func() time.Time { return frozen })
	limits.Rate("sign_in_codes_per_address", 3, time.Hour, "")
	s := newSite(t, dbtest.SQLiteURL(t), limits)
	card := s.create(s.account("Teacher"), proto.GroupSettings{Name: "Year 5", Kind: proto.Class}).add("Ann")[0].Card
	for range 5 {
		s.byCard(card)
	}
	for _, status := range []int{401, 401, 401, 429} {
		s.call(status, s.guest(), "POST /api/sessions", proto.SignIn{Card: "00000-00000"})
	}
}

func TestOnlyTeachersSeeAClassAndItsNames(t *testing.T) {
	eachSite(t, func(s site) {
		const name = "=Zuzanna"
		g, pupils := s.class("Teacher", name, "Ben")
		ann, ben := pupils[0], pupils[1]
		_, others := s.class("Neighbour", "Cat")
		colleague := s.account("Colleague")
		event := "/api/tournaments/" + g.contest("Friday", ann, ben).Code

		for _, outsider := range []person{s.guest(), colleague, others[0]} {
			for _, path := range []string{g.path, g.path + "/members", g.path + "/tournaments", g.path + "/season.csv", "/api/players/" + ann.handle, "/api/players/" + ann.handle + "/games"} {
				s.call(404, outsider, "GET "+path, "")
			}
		}
		s.call(404, colleague, "POST "+g.path+"/join", "")
		s.call(404, colleague, "GET "+g.path+"/progress.csv", "")
		for _, route := range []string{"GET %s/progress", "GET %s/progress.csv", "POST %s/cards", "POST %s/pupils", "POST %s/assignments", "PATCH %s", "DELETE %s", "POST %s/leave", "DELETE %s/members/" + ben.handle} {
			s.call(403, ann, fmt.Sprintf(route, g.path), "")
		}
		s.call(403, g.leader, "POST "+event+"/rename", proto.Order{Player: ann.Player(), Name: name})

		s.call(204, g.leader, "PATCH "+g.path+"/members/colleague", `{"role":"leader"}`)
		s.equal("members seen before accepting", len(g.seenBy(colleague).Members), 0)
		named := []string{g.path, g.path + "/members", g.path + "/season.csv", event + "/results.csv"}
		for _, path := range append(named, event, "/api/players/"+ann.handle, "/api/me", "/api/me/class") {
			s.equal("a name for a pupil at "+path, strings.Contains(s.call(200, ann, "GET "+path, ""), name), false)
		}
		s.call(404, colleague, "GET "+event+"/results.csv", "")
		must(colleague.JoinGroup(s.Context(), g.code))
		for _, path := range named {
			s.equal("a name for a teacher at "+path, strings.Contains(s.call(200, colleague, "GET "+path, ""), name), true)
		}
		s.equal("the season's best", sheet(s.call(200, colleague, "GET "+g.path+"/season.csv", ""))[1], []string{"1", "'" + name, ann.handle, "1", "1"})
		s.call(200, colleague, "POST "+event+"/end", "")
		s.call(204, colleague, "DELETE "+g.path+"/members/Teacher", "")
		s.call(404, g.leader, "POST "+event+"/end", "")
		s.call(403, colleague, "POST "+g.path+"/leave", "")
	})
}

func TestAPupilMeetsOnlyClassmatesAndBots(t *testing.T) {
	eachSite(t, func(s site) {
		ctx := s.Context()
		g, pupils := s.class("Teacher", "Ann", "Ben")
		_, others := s.class("Neighbour", "Cat")
		ann, ben, stranger := pupils[0], pupils[1], s.account("Stranger")
		chat := proto.Command{Type: proto.CmdChat, Text: "hello"}

		open := proto.DefaultSettings()
		open.Public, open.Seats = true, []string{proto.Open, proto.Open, proto.Open}
		own := must(ann.Create(ctx, open))
		host := s.enter(ann, own.Code)
		must(0, host.Do(ctx, proto.Command{Type: proto.CmdSettings, Settings: []byte(`{"public":true,"chat":"everyone"}`)}))
		s.equal("her room", []any{own.Public, own.Chat, host.Room().Public, host.Room().Chat}, []any{false, proto.ChatOff, false, proto.ChatOff})
		for _, outsider := range []person{stranger, s.guest(), others[0], g.leader} {
			conn := s.enter(outsider, own.Code)
			s.equal("an outsider sits, and chats", []proto.ErrorCode{s.try(conn, sit), s.try(conn, chat)}, []proto.ErrorCode{proto.NotAllowed, proto.ChatClosed})
		}
		must(0, host.Do(ctx, proto.Command{Type: proto.CmdSit, Name: "Ann Bell"}))
		must(0, host.Do(ctx, proto.Command{Type: proto.CmdSit, Seat: new(1), Name: "Ann Bell"}))
		s.try(host, proto.Command{Type: proto.CmdName, Name: "Ann Bell"})
		must(0, s.enter(ben, own.Code).Do(ctx, sit))
		s.equal("a typed name in a seat", strings.Contains(s.call(200, ben, "GET /api/rooms/"+own.Code, ""), "Ann Bell"), false)

		theirs := must(stranger.Create(ctx, open)).Code
		must(0, s.enter(stranger, theirs).Do(ctx, chat))
		welcomes := make(chan *proto.Welcome, 1)
		visit := must(ann.Join(ctx, theirs, client.Hooks{Event: func(_ *client.Conn, event proto.Event) {
			if welcome, ok := event.(*proto.Welcome); ok && len(welcomes) == 0 {
				welcomes <- welcome
			}
		}}))
		defer visit.Close()
		s.equal("she sits, chats and reads", []any{s.try(visit, sit), s.try(visit, chat), len((<-welcomes).Chat)}, []any{proto.NotAllowed, proto.ChatClosed, 0})

		quick := func(p person) proto.Room { return must(p.Quick(ctx, proto.Quick{Seats: 3})) }
		waiting, hers := quick(stranger), quick(ann)
		s.equal("quick play", []bool{hers.Code == waiting.Code, quick(others[0]).Code == hers.Code, quick(ben).Code == hers.Code, hers.Public}, []bool{false, false, true, false})

		challenge := func(status int, from person, to, game string) string {
			return s.call(status, from, "POST /api/challenges", `{"to":"`+to+`","game":{`+game+`}}`)
		}
		challenge(404, stranger, ann.handle, "")
		challenge(404, others[0], ann.handle, "")
		challenge(403, ann, "Stranger", "")
		challenge(403, ann, ben.handle, `"rated":true,"days":3`)
		accepted := decode[proto.Room](s.call(200, ben, "POST /api/challenges/"+decode[proto.Challenge](challenge(201, ann, ben.handle, `"public":true`)).ID+"/accept", ""))
		s.equal("a challenge's room", []any{accepted.Public, accepted.Chat}, []any{false, proto.ChatOff})

		club := s.create(stranger, proto.GroupSettings{Name: "Dots", Kind: proto.Club})
		s.call(404, ann, "POST "+club.path+"/join", "")
		s.call(403, ann, "POST /api/groups", club.seenBy(stranger).GroupSettings)
		s.call(403, ann, "POST /api/tournaments", "")
		s.call(403, ann, "POST /api/tournaments/"+must(stranger.CreateTournament(ctx, proto.DefaultTournament())).Code+"/join", "")
		s.call(403, ann, "POST /api/quick", `{"rated":true}`)
		s.equal("taking a guest's games", refusal(0, ann.AdoptGuest(ctx, s.guest().Token())), proto.NotAllowed)
	})
}

func TestAClassIsCalledToItsTournament(t *testing.T) {
	eachSite(t, func(s site) {
		g, pupils := s.class("Teacher", "Ann", "Ben")
		needs, _ := s.online(pupils[0])
		called := func(codes ...string) func() bool {
			return func() bool {
				return slices.EqualFunc(needs(), codes, func(n proto.Need, code string) bool { return n.Kind == proto.NeedTournament && n.Tournament == code })
			}
		}
		g.announce(func(t *proto.TournamentSettings) { t.StartsAt = time.Now().Add(time.Hour) })
		made := g.announce(func(t *proto.TournamentSettings) { t.Public, t.Game.Public, t.GeneratedNames = true, true, true })
		s.equal("its settings", []any{made.Public, made.Game.Public, made.Game.Chat}, []any{false, false, proto.ChatOff})
		s.await("a call to the one that is due", called(made.Code))
		s.equal("the teacher joins", refusal(g.leader.JoinTournament(s.Context(), made.Code)), proto.NotAllowed)
		must(pupils[0].JoinTournament(s.Context(), made.Code))
		s.await("the call to end", called())

		soon := g.announce(func(t *proto.TournamentSettings) { t.StartsAt = time.Now().Add(10*time.Minute + time.Second) })
		s.await("a call shortly before a set start", called(soon.Code))
		must(g.leader.Organise(s.Context(), soon.Code, proto.EndTournament, proto.Order{}))
		s.await("the call to end with the tournament", called())
	})
}

// won returns a finished game in which a pupil has beaten a level.
func won(p person, level string, change func(*proto.Room)) *proto.Room {
	game := &proto.Room{
		Code: proto.NewCode(), Game: 1, Options: proto.Options{Cols: 4, Rows: 4}, Status: proto.Finished, Reason: proto.Complete, EndedAt: time.Now(),
		Seats: []proto.Seat{{Bot: level}, {Player: p.Player(), Name: p.handle, Handle: p.handle}}, Scores: []int{6, 10}, Winners: []int{1},
	}
	change(game)
	return game
}

func TestTheGridFollowsThePupilsWork(t *testing.T) {
	eachSite(t, func(s site) {
		ctx := s.Context()
		g, pupils := s.class("Teacher", "Zoe", "Émile")
		zoe, emile := pupils[0], pupils[1]
		var loops, others []string
		for _, p := range puzzles.All() {
			if p.Theme == "loops" {
				loops = append(loops, p.ID)
			} else {
				others = append(others, p.ID)
			}
		}
		must(zoe.MergeProgress(ctx, proto.Progress{Exercises: []string{"safe-edges/0", "safe-edges/99"}, Solved: loops[:1]}))
		needs, _ := s.online(zoe)
		due, steps := time.Now().Add(48*time.Hour), len(lessons.Course().Lessons[1].Exercises)
		assign := func(status int, task proto.Task) string {
			return decode[proto.Assignment](s.call(status, g.leader, "POST "+g.path+"/assignments", task)).ID
		}
		lesson := proto.Task{Kind: proto.TaskLesson, Subject: "safe-edges", Due: due}
		s.equal("a task set again", assign(201, lesson), assign(201, lesson))
		assign(201, proto.Task{Kind: proto.TaskPuzzles, Subject: "Loops", Count: 3, Due: due.Add(time.Hour)})
		level := assign(201, proto.Task{Kind: proto.TaskLevel, Subject: "classic", Due: due.Add(2 * time.Hour)})
		for _, bad := range []proto.Task{
			{Kind: "essay", Due: due}, {Kind: proto.TaskLesson, Subject: "chess", Due: due}, {Kind: proto.TaskLevel, Subject: "13", Due: due},
			{Kind: proto.TaskPuzzles, Due: due}, {Kind: proto.TaskPuzzles, Subject: "safe-edges", Count: 1, Due: due}, {Kind: proto.TaskLevel, Subject: "1"},
		} {
			assign(400, bad)
		}
		s.await("the pupil to hear of three tasks", func() bool { return len(needs()) == 3 })
		grid := func() (rows []string) {
			for _, p := range decode[proto.ClassProgress](s.call(200, g.leader, "GET "+g.path+"/progress", "")).Pupils {
				rows = append(rows, fmt.Sprint(p.Name, p.Done))
			}
			return rows
		}
		s.equal("at first", grid(), []string{"Émile[0 0 0]", "Zoe[1 0 0]"})

		for range 2 {
			must(zoe.MergeProgress(ctx, proto.Progress{Solved: slices.Concat(loops[:3], others[:5], []string{"nonsense"})}))
		}
		s.call(204, emile, "PUT /api/me/data/learn", proto.Progress{Solved: loops[:5]})
		must(s.Archive.Keep(ctx, []*proto.Room{
			won(zoe, "4", func(*proto.Room) {}),
			won(emile, "2", func(*proto.Room) {}),
			won(emile, "3", func(r *proto.Room) { r.Winners = []int{0} }),
			won(emile, "3", func(r *proto.Room) { r.Helped = true }),
			won(emile, "3", func(r *proto.Room) { r.Epoch = 1 }),
			won(emile, "3", func(r *proto.Room) { r.Inherited = 30 }),
			won(emile, "3", func(r *proto.Room) { r.StandInPlies = []int{3} }),
			won(emile, "3", func(r *proto.Room) { r.Cols = 1 }),
			won(emile, "3", func(r *proto.Room) { r.EndedAt = time.Now().Add(-time.Hour) }),
		}))
		s.equal("after some work", grid(), []string{"Émile[0 3 0]", "Zoe[1 2 1]"})
		s.equal("the pupil's own view", decode[proto.Homework](s.call(200, zoe, "GET /api/me/class", "")).Done, []int{1, 2, 1})

		s.call(204, g.leader, "DELETE "+g.path+"/assignments/"+level, "")
		rows := sheet(s.call(200, g.leader, "GET "+g.path+"/progress.csv", ""))
		s.equal("a heading", rows[0][3], fmt.Sprintf("lesson safe-edges (of %d, due %s)", steps, due.UTC().Format(time.DateOnly)))
		s.equal("the rows", rows[1:], [][]string{{"Émile", emile.handle, "1", "0", "3"}, {"Zoe", zoe.handle, "0", "1", "2"}})
	})
}

func TestLeavingAClass(t *testing.T) {
	eachSite(t, func(s site) {
		ctx := s.Context()
		g, pupils := s.class("Teacher", "Ann", "Ben", "Cat", "Dan")
		ann, ben, cat, dan := pupils[0], pupils[1], pupils[2], pupils[3]
		for range 2 {
			s.call(204, g.leader, "DELETE "+g.path+"/members/"+ben.Player(), "")
		}
		s.call(401, ben, "GET /api/me", "")

		card := g.add("Ann")[0].Card
		s.call(403, ann, "POST /api/me/class/leave", proto.Takeover{Password: password})
		s.call(204, g.leader, "PATCH "+g.path+"/members/"+ann.Player(), `{"released":true}`)
		s.call(400, ann, "POST /api/me/class/leave", proto.Takeover{Password: "short"})
		s.call(200, ann, "POST /api/me/class/leave", proto.Takeover{Password: password})
		s.call(401, s.guest(), "POST /api/sessions", proto.SignIn{Card: card})
		s.equal("her class", must(s.guest().SignIn(ctx, proto.SignIn{Handle: ann.handle, Password: password})).Class, "")
		s.call(200, s.guest(), "GET /api/players/"+ann.handle, "")
		s.call(404, ann, "GET "+g.path, "")
		s.equal("her name", s.count("members WHERE name = 'Ann'"), 0)

		friday := g.contest("Friday", cat, dan).Games[0].Room
		s.await("the game to be kept", func() bool { return s.count("games") == 1 })
		must(cat.MergeProgress(ctx, proto.Progress{Exercises: []string{"loops/0"}}))
		live := g.announce(func(*proto.TournamentSettings) {}).Code
		must(cat.JoinTournament(ctx, live))
		must(dan.JoinTournament(ctx, live))
		room := must(g.leader.Organise(ctx, live, proto.StartTournament, proto.Order{})).Games[0].Room
		must(0, g.leader.DeleteAccount(ctx, password))
		for _, table := range []string{"groups", "members", "cards", "player_data", "games WHERE code = '" + friday + "'", "players WHERE class <> ''"} {
			s.await("no rows of "+table+" once the last teacher has gone", func() bool { return s.count(table) == 0 })
		}
		s.await("its tournaments to go", func() bool { return s.count("tournaments") == 0 })
		for _, code := range []string{friday, room} {
			s.await("a game to end, and lose its players' handles", func() bool {
				now, _ := ann.Room(ctx, code)
				return now.Status != proto.Playing && !strings.Contains(fmt.Sprint(now), cat.handle) && !strings.Contains(fmt.Sprint(now), dan.handle)
			})
		}
	})
}

func TestATeacherSeesTheMistakesOfRealGames(t *testing.T) {
	t.Parallel()
	s := newSite(t, dbtest.SQLiteURL(t), nil)
	g, pupils := s.class("Teacher", "Ann", "Ben")
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows = 3, 3
	code := must(pupils[0].Create(s.Context(), settings)).Code
	var seats []*client.Conn
	for _, p := range pupils {
		seats = append(seats, s.enter(p, code))
		must(0, seats[len(seats)-1].Do(s.Context(), sit))
	}
	// The third edge offers a box, which neither takes for a long time.
	for ply, edge := range []int{0, 3, 12, 23, 1, 4, 22, 2, 5, 21, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20} {
		room := must(seats[0].Wait(s.Context(), func(r *proto.Room) bool { return r.Status == proto.Playing && len(r.Moves) == ply }))
		must(0, seats[room.Turn].Do(s.Context(), client.Move(&room, edge)))
	}
	s.await("a mistake that both made", func() bool {
		kinds := decode[proto.ClassMistakes](s.call(200, g.leader, "GET "+g.path+"/mistakes", "")).Mistakes
		return len(kinds) > 0 && kinds[0].Players == 2 && kinds[0].Lesson != ""
	})
	s.call(403, pupils[0], "GET "+g.path+"/mistakes", "")
}
