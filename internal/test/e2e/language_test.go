package e2e

import (
	"testing"

	"github.com/doublecross/doublecross/proto"
)

func (r reader) loadedOnlyItsLanguage() {
	r.t.Helper()
	r.expect(`String([...new Set(performance.getEntriesByType('resource').flatMap(e => /\/text\/(\w+)/.exec(e.name)?.[1] ?? []).concat(document.documentElement.lang))]) === %s`, r.language)
}

func TestEachPersonInARoomReadsTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	s, link := startService(t).behindRelay()
	arabic := newPerson(t, phone).reading("ar")
	arabic.open(s.site)
	arabic.tap("app.classic")
	arabic.draw(0)
	arabic.has(1, `[data-seat="1"]`)
	first := link.downloaded.Load()
	t.Logf("%d bytes for the first game in Arabic, headers included", first)
	if first >= 100_000 {
		t.Error("the first game must take under 100,000 bytes")
	}
	arabic.loadedOnlyItsLanguage()
	arabic.sees(arabic.text("app.classic"))
	arabic.expect(`document.querySelector('.brand').getBoundingClientRect().left > innerWidth / 2`)
	arabic.expect(`(([first, second]) => first < second)([0, 1].map(edge => document.querySelector('[data-edge="' + edge + '"]').getBoundingClientRect().left))`)

	german := newPerson(t, phone).reading("de")
	german.open(s.link(arabic.code()))
	german.sees(german.text("app.classic"))
	german.loadedOnlyItsLanguage()
	names := read[string](german.tab, `appModule('core/words.js').then(words => String(words.seatNames(%s)))`,
		[]proto.Seat{{Given: proto.BotName("5"), Label: "Level 5"}, {Given: proto.BotName("5"), Label: "Level 5 (2)"}, {Player: "p", Label: "Easy"}})
	if names != "Stufe 5,Stufe 5 (2),Easy" {
		t.Errorf("two bots and a person called Easy are named %s", names)
	}

	// A name in the other direction is isolated in each one's sentence.
	code := s.newRoom(2, 2)
	s.seat(code, "سارة!")
	owen := s.seat(code, "Owen!")
	owen.do(proto.Command{Type: proto.CmdResign, Game: new(1)})
	german.open(s.link(code))
	arabic.open(s.link(code))
	german.sees(german.text("app.wins", "\u2068سارة!\u2069"))
	arabic.sees(arabic.text("app.resigned", "Owen!"))

	german.tap("app.menu", "app.settings")
	german.choose(german.text("setup.language"), "zh")
	german.tap("setup.save")
	chinese := reader{german.tab, "zh"}
	chinese.sees(chinese.text("app.resigned", "Owen!"))
	chinese.loadedOnlyItsLanguage()
	chinese.tap("app.menu", "app.settings")
	chinese.choose(chinese.text("setup.language"), "")
	chinese.tap("setup.save")
	german.until(`document.documentElement.lang === 'de' && !document.cookie`)
}
