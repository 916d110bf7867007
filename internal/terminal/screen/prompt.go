package screen

import (
	"strings"
	"unicode/utf8"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

// prompt is a line to type on, in the bottom row.
type prompt struct {
	*app
	label  string
	unseen bool // it is a secret, in which spaces count
	input  textinput.Model
	submit func(text string) error // after an error the prompt stays, with what was typed
	change func(text string)       // may be nil
}

func (a *app) ask(label, text string, submit func(string) error) *prompt {
	p := &prompt{app: a, label: label, input: textinput.New(), submit: submit}
	p.input.CharLimit = proto.MaxChatLength
	p.input.KeyMap.Paste.SetEnabled(false) // the terminal pastes
	p.input.SetVirtualCursor(false)
	p.input.Focus()
	p.input.SetValue(text)
	a.open(p, true)
	return p
}

func (a *app) askUnseen(label string, submit func(string) error) {
	p := a.ask(label, "", submit)
	p.unseen, p.input.CharLimit = true, proto.MaxPasswordLength+1 // one too long is refused, and not cut
}

func (p *prompt) press(key tea.KeyPressMsg) {
	text := strings.TrimSpace(p.input.Value())
	if p.unseen {
		text = p.input.Value()
	}
	switch name := key.String(); {
	case name == "esc", text == "" && (name == "enter" || name == "backspace"):
		p.close(p)
	case name == "enter":
		p.close(p) // first, since submitting may open a page
		if err := p.submit(text); err != nil {
			p.open(p, true)
			p.warn(err)
		}
	default:
		p.edit(key)
	}
}

func (p *prompt) edit(message tea.Msg) {
	p.input, _ = p.input.Update(message)
	if p.change != nil {
		p.change(p.input.Value())
	}
}

func (p *prompt) draw(c paint.Canvas) {
	row := c.Part(0, c.H-1, c.W, 1)
	row.Clear(paint.Plain)
	x := row.Text(1, 0, paint.Accent, p.label+"> ")
	field, text := row.Part(x, 0, c.W-x, 1), p.input.Value()
	if p.unseen {
		text = strings.Repeat("*", utf8.RuneCountInString(text))
	}
	before := paint.Width(string([]rune(text)[:p.input.Position()]))
	hidden := max(before-field.W+1, 0)
	const keys = "enter ok  esc cancel "
	if field.Text(-hidden, 0, paint.Plain, text)+len(keys)+2 < field.W {
		field.Right(field.W, 0, paint.Faint, keys)
	}
	p.cursor = tea.NewCursor(x+before-hidden, c.H-1)
}
