package web

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"

	"rsc.io/qr"
)

const (
	maxLinkBytes = 512
	quietZone    = 4 // the white margin that scanners need, in modules
)

// serveQR draws an invite link. The page supplies it, since only the page knows the address by
// which it was reached.
func serveQR(w http.ResponseWriter, r *http.Request) {
	link := r.URL.Query().Get("link")
	parsed, err := url.Parse(link)
	if err != nil || len(link) > maxLinkBytes || parsed.Scheme != "http" && parsed.Scheme != "https" {
		http.Error(w, fmt.Sprintf("link must be an http or https address of at most %d bytes", maxLinkBytes), http.StatusBadRequest)
		return
	}
	code, err := qr.Encode(link, qr.M)
	if err != nil {
		http.Error(w, "link does not fit a QR code", http.StatusBadRequest)
		return
	}
	newAsset(assetTypes[".svg"], drawQR(code), nil).serve(w, r, askEachTime)
}

func drawQR(code *qr.Code) []byte {
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="`, code.Size+2*quietZone)
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&svg, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	svg.WriteString(`"/></svg>`)
	return svg.Bytes()
}
