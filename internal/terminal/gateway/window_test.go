package gateway

import (
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestLargeWindowsAreRationed(t *testing.T) {
	places, huge := make(chan struct{}, 1), tea.WindowSizeMsg{Width: 1 << 30, Height: 1 << 30}
	first, second := window{places: places}, window{places: places}
	want := func(w *window, size tea.WindowSizeMsg, columns, rows int) {
		t.Helper()
		if got := w.fit(size); got.Width != columns || got.Height != rows {
			t.Errorf("%v was fitted to %v, want %dx%d", size, got, columns, rows)
		}
	}
	want(&second, windowSize(0, 0), 80, 24)
	want(&first, huge, 200, 60)
	want(&second, huge, 100, 30)
	first.release()
	want(&second, huge, 200, 60)
}
