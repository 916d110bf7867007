package screen

import (
	"image"
	"slices"

	"github.com/doublecross/doublecross/internal/terminal/paint"
)

// shortcut is a key that the bottom row offers. One with no function is only a hint.
type shortcut struct {
	key, label string
	run        func()
}

type shortcuts []shortcut

func (all *shortcuts) offer(possible bool, key, label string, run func()) {
	if possible {
		*all = append(*all, shortcut{key, label, run})
	}
}

// run does what a key stands for, and reports whether it stands for anything.
func (all shortcuts) run(key string) bool {
	i := slices.IndexFunc(all, func(s shortcut) bool { return s.key == key && s.run != nil })
	if i >= 0 {
		all[i].run()
	}
	return i >= 0
}

// drawShortcuts fills the bottom row with as many shortcuts as fit, keeping the last two.
func (a *app) drawShortcuts(c paint.Canvas, all shortcuts) {
	width := func() (total int) {
		for _, s := range all {
			total += paint.Width(s.key+s.label) + 3
		}
		return total
	}
	for all = slices.Clone(all); len(all) > 2 && width() > c.W; {
		all = slices.Delete(all, len(all)-3, len(all)-2)
	}
	row, x := c.Part(0, c.H-1, c.W, 1), 1
	row.Clear(paint.Plain)
	for _, s := range all {
		end := row.Text(row.Text(x, 0, paint.Accent, s.key)+1, 0, paint.Faint, s.label)
		if s.run != nil {
			a.zones = append(a.zones, zone{name: s.label, bounds: row.Part(x, 0, end-x, 1).Bounds(), click: func(image.Point) { s.run() }})
		}
		x = end + 2
	}
}
