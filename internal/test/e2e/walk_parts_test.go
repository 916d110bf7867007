package e2e

import (
	"strings"

	"github.com/doublecross/doublecross/internal/server"
	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func (w walker) signIn(m member) {
	w.t.Helper()
	w.open(w.s.URL + "/about")
	w.expect(`localStorage['doublecross.account'] = JSON.stringify(%s)`, m.session)
}

// walkNeeds sees what waits for a player: a slow game with its offer of notifications, and a pairing.
func walkNeeds(w walker) {
	ada := w.s.register(proto.SignUp{Handle: "Ada"})
	w.signIn(ada)
	slow := w.s.newRoom(3, 3, func(s *proto.Settings) { s.Days = 3 })
	elsewhere := ada.join(w.s, slow)
	elsewhere.do(proto.Command{Type: proto.CmdSit})
	w.s.connect(slow, client.Options{}).do(proto.Command{Type: proto.CmdSit})
	elsewhere.Close()
	w.settle(w.s.URL)
	w.look("waiting-for-you", "#turns .switch")
	w.dialog("notifications", "app.menu", "app.settings")
	w.page("slow-game", "/r/"+slow, ".slow .switch")

	organiser, code, _ := w.s.organised("Owen")
	_, err := ada.JoinTournament(w.t.Context(), code)
	w.must(err)
	w.open(w.s.URL)
	w.tap("app.classic")
	w.has(1, ".status.mine")
	organiser.order(w.t, code, proto.StartTournament, proto.Order{})
	w.look("needed", ".need")
}

func walkModeration(w walker) {
	maud := w.s.register(proto.SignUp{Handle: "Maud"})
	var said strings.Builder
	if server.Main(w.t.Context(), []string{"admin", "grant", "Maud", "--data", w.data}, &said, &said) != 0 {
		w.t.Fatal(said.String())
	}
	code := w.s.newRoom(3, 3)
	rude := w.s.seat(code, "Owen")
	w.open(w.s.link(code))
	w.tap("room.takeSeat")
	w.has(1, ".paper")
	rude.do(proto.Command{Type: proto.CmdChat, Text: "you are useless"})
	w.has(1, ".lines p")
	w.tap("app.concern")
	w.look("concern", "dialog[open] .switch")
	w.tap("moderation.abuse")
	w.has(0, "dialog")

	w.signIn(maud)
	w.open(w.s.URL + "/mod")
	w.sees("you are useless")
	w.look("mod-reports", "h1")
	w.tap("mod.mute")
	w.look("mod-mute", "dialog[open]")
	w.fill(w.text("mod.reasonSeen"), "No insults, please.")
	w.press("\r")
	w.has(0, "dialog")
	w.page("mod-player", "/mod/players/"+rude.Room().Seats[0].Player, "main .button")
	w.page("mod-find", "/mod/find/"+code, "main .card")
	w.open(w.s.URL + "/mod/log")
	w.sees("No insults, please.")
	w.look("mod-log", "h1")
	w.expect(`localStorage.removeItem('doublecross.account') ?? true`)
	w.page("mod-notice", "/about", ".moderator-notice")
}

func walkOffline(w walker) {
	testkit.NeedEngine(w.t)
	w.settle(w.s.URL + "/")
	w.tap("app.playOffline")
	w.look("offline-offer", "dialog .primary")
	w.expect(`document.querySelector('dialog .primary').click() ?? true`)
	w.look("offline-ready", "dialog strong")
	w.s.Kill()
	w.page("offline-home", "/", ".ways.pair")
	w.tap("app.classic")
	w.draw(0)
	w.look("offline-game", `[data-seat="1"]`)
	w.page("offline-games", "/", "#device li")
}
