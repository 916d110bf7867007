package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/internal/test/testkit/redistest"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func TestWhatIsPendingOfflineIsSaidAndSoIsWhatABotPlayed(t *testing.T) {
	t.Parallel()
	s, link := startService(t).behindRelay()
	p := newPerson(t, shortPhone)
	p.tolerate(brokenLink...)
	owen := s.duel(p, 4, 4, timed, func(s *proto.Settings) { s.AwayAfter = 1 })
	code := p.code()

	p.has(1, ".status.mine")
	link.cut(func() {
		p.sees("Reconnecting")
		p.clickEdge(0)
		p.click("Resign")
		p.click("Resign")
		p.sees("Your resignation has not reached the server yet")
		p.sees("Sending your move")
		p.sees("your clock is still running")
		p.has(1, ".player.seat-0 .clock.running")
		p.showsWhole(".alerts .button")
		p.expect(`document.querySelector('.reconnecting').getBoundingClientRect().left >= document.querySelector('.brand').getBoundingClientRect().right`)
		p.audit("offline")
		p.click("Keep playing")
		testkit.Eventually(t, "a bot to move for Susan", func() bool { return len(owen.Room().Moves) == 1 })
	})
	p.sees("A bot played 1 move for you while you were away")
	p.has(0, "[data-pending]")
	p.expect(`!/\bply\b/.test(document.body.innerText)`)
	if room := s.room(code); room.Status != proto.Playing {
		t.Fatalf("the resignation was sent after all: %+v", room)
	}

	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	p.sees("A bot played 1 move for Susan.")
	p.click("Doublecross")
	p.sees(" · A bot played 1 move for")
}

func TestWhileRedisIsDownGamesArePausedAndCommandsKeepTheirOrder(t *testing.T) {
	t.Parallel()
	store := redistest.Start(t, "--appendonly", "yes", "--appendfsync", "always")
	s, p := startService(t, "--redis", store.URL), newPerson(t, desktop)
	p.tolerate(append(brokenLink, "503")...)
	s.duel(p, 2, 2)
	code := p.code()
	p.draw(0)
	p.menu("Host controls")
	p.locate("Nobody")

	store.Kill()
	p.click("Nobody")
	p.click("Players")
	p.sees("Games are paused and safe")
	other := newPerson(t, phone)
	other.tolerate(append(brokenLink, "503")...)
	for _, address := range []string{s.URL, s.link(code)} {
		other.open(address)
		other.sees("Games are paused and safe")
	}
	other.audit("paused")

	store.Restart()
	other.seesEdge(0, 0)
	testkit.Eventually(t, "the later command", func() bool {
		room, err := client.New(s.URL, client.Options{}).Room(t.Context(), code)
		return err == nil && room.Chat == proto.ChatPlayers
	})
	// A command sent now goes behind any that are still to be sent again.
	p.click("Close")
	p.fill("Message", "back again")
	p.click("Send")
	p.sees("Susan back again")
	p.stopsSeeing("paused")
	if chat := s.room(code).Chat; chat != proto.ChatPlayers {
		t.Errorf("chat ended as %q", chat)
	}
}

func TestIdlenessIsWarnedOfAndTheSeatCanBeTakenBack(t *testing.T) {
	t.Parallel()
	s, p := startService(t), newPerson(t, desktop)
	p.beforeEachPage(`WebSocket = class extends WebSocket {
		send(text) { window.socket = this; window.sent = JSON.parse(text); super.send(text) }
	}`)
	s.duel(p, 2, 2)
	// The server sends these only after minutes. The rules' own tests hold it to that.
	room := s.room(p.code())
	show := func() {
		p.expect(`socket.dispatchEvent(new MessageEvent('message', {data: JSON.stringify({type: 'room', room: %s})}))`, room)
	}
	room.IdleIn, room.IdleAction = 100_000, proto.IdleStandIn
	show()
	p.until(`/^Move within \d+ s, or a bot plays for you/.test(document.querySelector('.idle').innerText)`)
	p.hears("or a bot plays for you")
	room.IdleIn, room.IdleAction, room.Seats[0].Idle, room.Seats[0].StandIn = 0, "", true, true
	show()
	p.sees("You did not move, so a bot is playing for you")
	p.click("I’m back")
	p.until(`sent.type === 'sit' && sent.seat === 0`)
}
