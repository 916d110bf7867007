package hub

import (
	"encoding/json"
	"html"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/web"
	"github.com/doublecross/doublecross/internal/web/picture"
	"github.com/doublecross/doublecross/proto"
)

var openGraphTag = regexp.MustCompile(`<meta property="og:(\w+)" content="([^"<>]*)">`)

// unfold returns a page's Open Graph tags. It asks again if a loaded machine made the page give up on them.
func (n *node) unfold(path string) map[string]string {
	n.Helper()
	tags := map[string]string{}
	for try := 0; try < 20 && tags["image"] == ""; try++ {
		for _, found := range openGraphTag.FindAllStringSubmatch(n.call("GET "+path, "").body, -1) {
			tags[found[1]] = html.UnescapeString(found[2])
		}
	}
	return tags
}

func (n *node) checkPicture(path string) {
	n.Helper()
	r := n.call("GET "+path, "")
	size, err := png.DecodeConfig(strings.NewReader(r.body))
	noError(n, err)
	equal(n, "the picture's width", size.Width, picture.Width)
	equal(n, "asking again", n.call("GET "+path, "", "If-None-Match", r.header.Get("ETag")).status, http.StatusNotModified)
}

func TestAPrivateGameUnfoldsWithoutNamesAndWithABoardOnceOver(t *testing.T) {
	n := startNode(t, Options{})
	code := n.create(`{"cols":3,"rows":2}`)
	tags := n.unfold("/r/" + code)
	equal(t, "title", tags["title"], "Come and play Dots and Boxes")
	equal(t, "image", tags["image"], n.server.URL+"/"+iconPath)
	equal(t, "the icon", n.call("GET /"+iconPath, "").status, http.StatusOK)

	susan := n.join(code)
	susan.ask(`"type":"sit","name":"Susan"`)
	n.join(code).ask(`"type":"sit","name":"Owen"`)
	equal(t, "title", n.unfold("/r/" + code)["title"], "Watch a game of Dots and Boxes")
	equal(t, "a running game's picture", n.call("GET /r/"+code+"/1/board.png", "").status, http.StatusNotFound)

	equal(t, "resigning", susan.ask(`"type":"resign","game":1`), "ok")
	tags = n.unfold("/r/" + code + "/1")
	equal(t, "title", tags["title"], "Replay a game of Dots and Boxes")
	equal(t, tags["description"], strings.HasPrefix(tags["description"], "3×2 · 0–0 · "), true)
	n.checkPicture(strings.TrimPrefix(tags["image"], n.server.URL))
}

func TestAPublicGameUnfoldsWithItsNamesAsTextUnderThePublicURL(t *testing.T) {
	const name = `"><b>Zoë & co`
	n := startNode(t, Options{PublicURL: &url.URL{Scheme: "https", Host: "games.example", Path: "/dots/"}})
	code := n.create(`{"public":true}`)
	n.join(code).ask(`"type":"sit","name":%q`, name)
	tags := n.unfold("/dots/r/" + strings.ToLower(code))
	equal(t, "title", tags["title"], name+" · Come and play Dots and Boxes")
	equal(t, "image", tags["image"], "https://games.example/dots/r/"+code+"/1/board.png?moves=0")
	n.checkPicture(strings.TrimPrefix(tags["image"], "https://games.example"))
}

func TestPuzzlesAndTournamentsUnfold(t *testing.T) {
	n := startNodeWithDatabase(t)
	for _, id := range []string{"daily", puzzles.All()[0].ID} {
		tags := n.unfold("/puzzles/" + id)
		equal(t, "title", tags["title"], "A Dots and Boxes puzzle: find the winning move")
		n.checkPicture(strings.TrimPrefix(tags["image"], n.server.URL))
	}
	equal(t, "no such puzzle", n.call("GET /puzzles/none/board.png", "").status, http.StatusNotFound)

	var made proto.Tournament
	r := n.call("POST /api/tournaments", `{"name":"Year 7 <cup>"}`, "Authorization", "Bearer "+strings.Repeat("t", 32))
	noError(t, json.Unmarshal([]byte(r.body), &made))
	equal(t, r.body, n.unfold("/t/" + made.Code)["title"], "Year 7 <cup> · A Dots and Boxes tournament")
	equal(t, "the form", n.call("GET /t/new", "").status, http.StatusOK)
}

func TestPreviewsCountAgainstTheLimits(t *testing.T) {
	n := startNode(t, Options{})
	code := n.create(`{"public":true}`)
	n.leave("pictures_per_address", 0)
	equal(t, "a new picture", n.call("GET /r/"+code+"/1/board.png", "").status, http.StatusTooManyRequests)

	for range 2 {
		n.hub.limits.wrongCodes.Charge("127.0.0.1", 300)
	}
	r := n.call("GET /r/"+code, "")
	equal(t, "the page", r.status, http.StatusOK)
	equal(t, "a guesser can tell a right code from a wrong one", r.body != n.call("GET /r/K7QM2X4P", "").body, false)
}

func TestAPageDoesNotWaitForAStoreThatIsDown(t *testing.T) {
	stuck := make(chan struct{})
	defer close(stuck)
	page := (&previews{Hub: startNode(t, Options{}).hub}).page(func(*http.Request) (web.Preview, error) {
		<-stuck
		return web.Preview{}, nil
	})
	answer := httptest.NewRecorder()
	page.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/r/K7QM2X4P", nil))
	equal(t, "the app", strings.Contains(answer.Body.String(), "/room-room.js"), true)
}
