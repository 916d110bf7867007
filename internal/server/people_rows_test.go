package server_test

import (
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func init() {
	events = append(events,
		event{name: "renaming", hides: true, happen: func(s *scene) {
			s.newName = s.name("Renamed")
			s.admin("rename", s.oldName, s.newName)
		}},
		event{name: "muting", happen: func(s *scene) { s.admin("mute", s.oldName) }},
		event{name: "closing", ends: true, happen: func(s *scene) { s.admin("close", s.oldName) }},
		event{name: "deleting", hides: true, erases: true, ends: true, happen: func(s *scene) {
			must(0, s.subject.DeleteAccount(s.Context(), accountPassword))
		}},
		event{name: "signing up", guest: true, hides: true, happen: func(s *scene) {
			s.newName = s.name("Member")
			session := must(s.subject.SignUp(s.Context(), proto.SignUp{Handle: s.newName, Password: accountPassword}))
			s.subject = client.New(s.nodes[0].URL, client.Options{Token: session.Token})
		}},
		event{name: "signing in", guest: true, hides: true, happen: func(s *scene) {
			guest := s.subject
			s.newName = s.name("Member")
			s.subject, _ = register(s.T, s.nodes[0], s.newName)
			must(0, s.subject.AdoptGuest(s.Context(), guest.Token()))
		}},
		event{name: "being blocked", parts: true, happen: func(s *scene) { must(s.other.SetBlocked(s.Context(), s.oldName, true)) }},
		event{name: "blocking as a guest", guest: true, parts: true, happen: func(s *scene) {
			must(s.subject.SetBlocked(s.Context(), s.other.Player(), true))
		}},
	)
	places = append(places,
		place{name: "a slow game", enter: inASlowGame},
		place{name: "a finished game", enter: inAFinishedGame},
		place{name: "a rematch", enter: offeringARematch},
		place{name: "an offer", enter: offering},
		place{name: "the queue", enter: queued},
		place{name: "watching", enter: watching},
		place{name: "a spectator's chat", enter: chatting},
		place{name: "a challenge", needsAccount: true, enter: challenging},
		place{name: "being challenged", needsAccount: true, enter: challenged},
		place{name: "a tournament", enter: entered},
		place{name: "organising", enter: organising},
	)
}

var (
	sit    = proto.Command{Type: proto.CmdSit}
	resign = proto.Command{Type: proto.CmdResign, Game: new(1)}
)

func slowTerms() proto.Settings {
	settings := proto.DefaultSettings()
	settings.Cols, settings.Rows, settings.Days, settings.Public = 2, 2, 14, true
	return settings
}

// seatBoth begins a slow game between the two, and returns the subject's connection.
func (s *scene) seatBoth() (code string, subject *client.Conn) {
	code = must(s.subject.Create(s.Context(), slowTerms())).Code
	subject = s.join(s.subject, code, sit)
	s.join(s.other, code, sit).Close()
	s.await(subject, func(r *proto.Room) bool { return r.Status == proto.Playing })
	return code, subject
}

// room returns the zero Room for one that is closed.
func (s *scene) room(code string) proto.Room {
	room, _ := s.other.Room(s.Context(), code)
	return room
}

// listed reports whether the subject has a seat in a room, by their own list of games.
func (s *scene) listed(code string) func() bool {
	return func() bool {
		return slices.ContainsFunc(must(s.subject.MyGames(s.Context())).Games, func(g proto.Summary) bool {
			return g.Code == code && slices.ContainsFunc(g.Seats, func(seat proto.Seat) bool { return seat.Player == s.subject.Player() })
		})
	}
}

func inASlowGame(s *scene) sight {
	code, subject := s.seatBoth()
	subject.Close()
	return sight{
		pages: []string{"/api/rooms/" + code, "/api/me/games"}, theirs: s.listed(code),
		on: func() bool { return !slices.Equal(s.room(code).Winners, []int{1}) },
	}
}

func inAFinishedGame(s *scene) sight {
	code, subject := s.seatBoth()
	must(0, subject.Do(s.Context(), resign))
	subject.Close()
	game := "/api/rooms/" + code + "/games/1"
	return sight{pages: []string{"/api/rooms/" + code, game, game + "/record", "/api/players/" + s.name("Other") + "/games"}, theirs: s.listed(code)}
}

func offeringARematch(s *scene) sight {
	code, subject := s.seatBoth()
	must(0, subject.Do(s.Context(), resign))
	must(0, subject.Do(s.Context(), proto.Command{Type: proto.CmdRematch, Game: new(1)}))
	subject.Close()
	return sight{partable: true, on: func() bool { return s.room(code).Seats[0].Rematch }}
}

func offering(s *scene) sight {
	code := must(s.subject.Create(s.Context(), slowTerms())).Code
	s.join(s.subject, code, sit).Close()
	return sight{
		pages: []string{"/api/lobby", "/api/rooms/" + code}, theirs: s.listed(code),
		on: func() bool { return strings.Contains(s.read(s.other, "/api/lobby"), code) },
	}
}

func queued(s *scene) sight {
	// Bots fill the table in time, and the subject is in the middle of it either way.
	code := must(s.subject.Quick(s.Context(), proto.Quick{Cols: 3 + s.serial, Rows: 9})).Code
	return sight{pages: []string{"/api/rooms/" + code}, theirs: s.listed(code), on: func() bool {
		room := s.room(code)
		return room.Status != proto.Finished && room.Seats[0].Player != ""
	}}
}

func watching(s *scene) sight {
	code := must(s.other.Create(s.Context(), proto.DefaultSettings())).Code
	s.join(s.subject, code)
	return sight{on: func() bool { return s.room(code).Spectators > 0 }}
}

func chatting(s *scene) sight {
	code := must(s.other.Create(s.Context(), proto.DefaultSettings())).Code
	s.join(s.subject, code, proto.Command{Type: proto.CmdChat, Text: "good luck"}).Close()
	return sight{theirs: func() bool {
		chat := s.chat(client.New(s.nodes[1].URL, client.Options{}), code)
		return strings.Contains(chat, s.newName) && strings.Contains(chat, s.subject.Player())
	}}
}

func challenging(s *scene) sight {
	must(s.subject.Challenge(s.Context(), proto.ChallengeRequest{To: s.name("Other"), Game: slowTerms()}))
	return sight{pages: []string{"/api/me/challenges"}, partable: true, on: func() bool { return len(must(s.other.Challenges(s.Context())).In) > 0 }}
}

func challenged(s *scene) sight {
	must(s.other.Challenge(s.Context(), proto.ChallengeRequest{To: s.oldName, Game: slowTerms()}))
	return sight{pages: []string{"/api/me/challenges"}, partable: true, on: func() bool { return len(must(s.other.Challenges(s.Context())).Out) > 0 }}
}

// entered has the two play one game of a tournament, and begin another.
func entered(s *scene) sight {
	settings := proto.DefaultTournament()
	settings.Format, settings.Rounds, settings.Pause, settings.FirstMove, settings.Game.Clock = proto.Swiss, 2, 0, 600, nil
	code := must(s.other.CreateTournament(s.Context(), settings)).Code
	must(s.subject.JoinTournament(s.Context(), code))
	must(s.other.JoinTournament(s.Context(), code))
	first := must(s.other.Organise(s.Context(), code, proto.StartTournament, proto.Order{})).Games[0].Room
	s.join(s.other, first, resign).Close()
	second := s.awaitRound(code, 2).Games[0].Room
	path := "/api/tournaments/" + code
	return sight{
		pages: []string{path, path + "/games", path + "/results.csv", "/api/rooms/" + first, "/api/rooms/" + first + "/games/1", "/api/rooms/" + second},
		on: func() bool {
			return s.room(second).Status == proto.Playing || !must(s.other.Tournament(s.Context(), code)).Standings[0].Withdrawn
		},
		theirs: func() bool { return must(s.subject.Place(s.Context(), code)).Game != nil && s.listed(second)() },
	}
}

func (s *scene) awaitRound(code string, round int) (t proto.Tournament) {
	testkit.Eventually(s, "the next round", func() bool {
		t = must(s.other.Tournament(s.Context(), code))
		return t.Round == round && len(t.Games) > 0
	})
	return t
}

func organising(s *scene) sight {
	code := must(s.subject.CreateTournament(s.Context(), proto.DefaultTournament())).Code
	return sight{
		on:     func() bool { return must(s.other.Tournament(s.Context(), code)).Status == proto.Waiting },
		theirs: func() bool { return must(s.subject.Place(s.Context(), code)).Organiser },
	}
}
