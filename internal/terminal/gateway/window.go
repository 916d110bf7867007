package gateway

import (
	"cmp"

	tea "charm.land/bubbletea/v2"
)

// A screen's memory follows its cells, so only part of a large window is used. One visitor in
// largeShare can have the larger part.
const (
	usualColumns, usualRows = 100, 30
	largeColumns, largeRows = 200, 60
	largeShare              = 10
)

// BytesPerVisitor is what a gateway should be allowed for each of its places, garbage included.
const BytesPerVisitor = 1800 << 10

// windowSize reads a size from the wire, where 0 is unknown.
func windowSize(columns, rows uint32) tea.WindowSizeMsg {
	return tea.WindowSizeMsg{Width: int(min(cmp.Or(columns, 80), largeColumns)), Height: int(min(cmp.Or(rows, 24), largeRows))}
}

// window is one visitor's share of the cells.
type window struct {
	places chan struct{} // for large ones
	large  bool          // it has one, until it is released
}

// fit returns the part of a terminal that is to be used.
func (w *window) fit(size tea.WindowSizeMsg) tea.WindowSizeMsg {
	if !w.large && (size.Width > usualColumns || size.Height > usualRows) {
		select {
		case w.places <- struct{}{}:
			w.large = true
		default:
			return tea.WindowSizeMsg{Width: min(max(size.Width, 1), usualColumns), Height: min(max(size.Height, 1), usualRows)}
		}
	}
	return tea.WindowSizeMsg{Width: min(max(size.Width, 1), largeColumns), Height: min(max(size.Height, 1), largeRows)}
}

func (w *window) release() {
	if w.large {
		<-w.places
	}
}
