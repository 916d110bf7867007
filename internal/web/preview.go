package web

import (
	"context"
	"net/http"
)

// A Preview is what a chat app shows of a link, by way of the page's Open Graph tags, and what
// the server already knows of the page's first requests.
type Preview struct {
	Kind    string // the catalogue's key for what the link leads to
	Name    string // users' text, which leads the title
	Facts   string // which lead the description
	Picture string // an absolute address
	Board   bool   // the picture is of a board, and so is worth showing large

	// Answers has the bodies of GET routes, such as "api/info", and the first events of topics. They must be the same for everyone.
	Answers map[string]any
}

type previewKey struct{}

// WithPreview returns a request whose page, from [Handler], carries a preview.
func WithPreview(r *http.Request, preview Preview) *http.Request {
	return r.WithContext(context.WithValue(r.Context(), previewKey{}, preview))
}

func previewOf(r *http.Request) Preview {
	preview, _ := r.Context().Value(previewKey{}).(Preview)
	return preview
}
