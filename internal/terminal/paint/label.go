package paint

// Label writes a few characters on the middle of an edge, as last drawn. It takes the whole screen.
func (b *Board) Label(screen Canvas, edge int, style Style, text string) {
	if !b.Shows(edge) {
		return
	}
	span := b.span(edge).Sub(b.scroll).Add(b.window.Min)
	screen.Text((span.Min.X+span.Max.X-Width(text))/2, (span.Min.Y+span.Max.Y-1)/2, style, text)
}
