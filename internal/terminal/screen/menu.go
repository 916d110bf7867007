package screen

import (
	"cmp"
	"image"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/doublecross/doublecross/internal/terminal/paint"
)

const (
	menuWidth  = 60
	labelWidth = 18
)

// item is a row of a menu. One with neither function is a heading, a remark or a gap.
type item struct {
	id           string // keeps the selection on it while a live list changes; the label by default
	label, value string
	hint         string // shown while it is selected
	sticky       bool   // it heads the rows below it, and stays in sight while they scroll
	plain        bool   // a label that cannot be chosen is text, and no heading
	run          func()
	step         func(by int) // changes the value, on left and right
}

func (i item) selectable() bool { return i.run != nil || i.step != nil }

// menu is a list to choose from, a form, or a dialog. Its items are made afresh whenever they are needed.
type menu struct {
	*app
	heading string
	items   func() []item
	width   int                  // 0 is menuWidth
	banner  func(c paint.Canvas) // drawn above, if there is room
	back    string               // what leaving is called; "" is "back"

	selected string
	top      int // the first row in sight
}

const bannerHeight = 6

// selection returns the items, and the index of the selected one, or -1 if none can be.
func (m *menu) selection() ([]item, int) {
	items := m.items()
	index := slices.IndexFunc(items, func(i item) bool { return i.selectable() && cmp.Or(i.id, i.label) == m.selected })
	if index < 0 {
		index = slices.IndexFunc(items, item.selectable)
	}
	return items, index
}

func (m *menu) selectItem(i item) { m.selected = cmp.Or(i.id, i.label) }

func (m *menu) move(by int) {
	items, index := m.selection()
	if index < 0 {
		m.top += by
		return
	}
	for range items {
		if index = (index + by + len(items)) % len(items); items[index].selectable() {
			m.selectItem(items[index])
			return
		}
	}
}

func (m *menu) press(key tea.KeyPressMsg) {
	var current item
	if items, index := m.selection(); index >= 0 {
		current = items[index]
	}
	step := func(by int) {
		if current.step != nil {
			current.step(by)
		}
	}
	switch key.String() {
	case "up", "k", "shift+tab":
		m.move(-1)
	case "down", "j", "tab":
		m.move(1)
	case "left", "h":
		step(-1)
	case "right", "l":
		step(1)
	case "enter", "space":
		if current.run != nil {
			current.run()
		} else {
			step(1)
		}
	case "esc", "q":
		m.close(m)
	case "?":
		if !current.selectable() { // the key that opens the help also closes it
			m.close(m)
		}
	}
}

func (m *menu) draw(c paint.Canvas) {
	items, index := m.selection()
	hinted := slices.ContainsFunc(items, func(i item) bool { return i.hint != "" })
	extra := 2 // the frame
	if hinted {
		extra += 3
	}
	width, height := min(cmp.Or(m.width, menuWidth), c.W), min(len(items)+extra, c.H-2)
	y := (c.H - 1 - height) / 2
	if m.banner != nil && height+bannerHeight <= c.H-1 {
		y += (bannerHeight + 1) / 2
		m.banner(c.Part(0, y-bannerHeight, c.W, bannerHeight))
	}
	inside := c.Part((c.W-width)/2, y, width, height).Frame(m.heading)

	rows := max(height-extra, 1)
	if index >= 0 {
		if index == slices.IndexFunc(items, item.selectable) {
			m.top = 0 // what comes before the first choice can be reached no other way
		}
		m.top = min(max(m.top, index-rows+1), index-min(1, rows-1))
	}
	m.top = max(min(m.top, len(items)-rows), 0)
	m.zones = append(m.zones, zone{bounds: c.Bounds(), wheel: func(_, dy int) { m.move(dy) }})
	for row, i := range items[m.top:min(m.top+rows, len(items))] {
		if row == 0 && m.top != index {
			i = stuck(items[:m.top+1])
		}
		m.drawItem(inside.Part(0, row, inside.W, 1), i, m.top+row == index)
	}
	if m.top+rows < len(items) {
		c.Right((c.W+width)/2-2, y+height-1, paint.Accent, " ▾ more ")
	}

	keys := shortcuts{{key: "↑↓", label: "move"}}
	if index >= 0 {
		for row, line := range paint.Wrap(items[index].hint, inside.W-2) {
			inside.Text(1, rows+1+row, paint.Faint, line)
		}
		if items[index].step != nil {
			keys = append(keys, shortcut{key: "←→", label: "change"})
		}
		if run := items[index].run; run != nil {
			keys = append(keys, shortcut{"enter", map[bool]string{false: "choose", true: "type a value"}[items[index].step != nil], run})
		}
	}
	m.drawShortcuts(c, append(keys, shortcut{"esc", cmp.Or(m.back, "back"), func() { m.close(m) }}))
}

// stuck returns what to show in place of the last of some items: the heading that it is under, if that is sticky.
func stuck(items []item) item {
	for _, i := range slices.Backward(items) {
		if i.sticky {
			return i
		}
		if !i.selectable() {
			break
		}
	}
	return items[len(items)-1]
}

func (m *menu) drawItem(row paint.Canvas, i item, selected bool) {
	labelStyle, valueStyle, value := paint.Plain, paint.Plain, i.value
	switch {
	case selected:
		labelStyle, valueStyle = paint.Selected, paint.Selected
		row.Clear(paint.Selected)
	case i.plain:
	case !i.selectable() && i.value == "":
		labelStyle = paint.Bold
	case !i.selectable() && i.label == "":
		valueStyle = paint.Faint
	case !i.selectable():
		labelStyle = paint.Accent
	}
	x := 1
	if i.label != "" {
		x = max(row.Text(1, 0, labelStyle, paint.Fit(i.label, row.W-2))+2, labelWidth+1)
	}
	if i.step != nil {
		value = "‹ " + value + " ›"
	}
	row.Text(x, 0, valueStyle, paint.Fit(value, row.W-x))
	if !i.selectable() {
		return
	}
	m.zones = append(m.zones, zone{
		name:   cmp.Or(i.id, i.label),
		bounds: row.Bounds(),
		hover:  func(image.Point) { m.selectItem(i) },
		click: func(at image.Point) {
			switch m.selectItem(i); {
			case i.step == nil:
				i.run()
			case at.X-row.Bounds().Min.X <= x+1:
				i.step(-1)
			default:
				i.step(1)
			}
		},
	})
}

// closing returns items that each close the menu before they run.
func (m *menu) closing(items []item) []item {
	items = slices.Clone(items)
	for index, i := range items {
		items[index].run = func() { m.close(m); i.run() }
	}
	return items
}

// choose offers some things to do in a dialog. Cancel comes first, so that a stray enter does nothing.
func (a *app) choose(question string, choices ...item) {
	m := &menu{app: a, heading: question, width: max(paint.Width(question)+8, 44), back: "cancel"}
	m.items = func() []item { return m.closing(append([]item{{label: "Cancel", run: func() {}}}, choices...)) }
	a.open(m, true)
}

// confirm asks before doing something that cannot be undone.
func (a *app) confirm(question, yes string, run func()) {
	a.choose(question, item{label: yes, run: run})
}

// cycle returns the choice that is some places on from the present one.
func cycle(choices []string, present string, by int) string {
	index := slices.Index(choices, present)
	if index < 0 {
		return choices[0]
	}
	return choices[(index+by+len(choices))%len(choices)]
}
