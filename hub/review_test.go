package hub

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/proto"
)

const resignedRecord = `doublecross 1
size: 2x1 boxes (3x2 dots)
opening: (0,0)-(1,0)
player 1: "Zoë \"#1\""
player 2: "<Owen>"
first: player 2
result: player 2 won by resignation

  1. (1,0)-(2,0)  # player 2
  2. (0,1)-(1,1)  # player 1
`

// importGame returns the route of a game that it has imported.
func (n *node) importGame(text string) string {
	n.Helper()
	var room proto.Room
	r := n.call("POST /api/records", text)
	equal(n, r.body, r.status, http.StatusCreated)
	noError(n, json.Unmarshal([]byte(r.body), &room))
	equal(n, "imported", room.Imported, true)
	return "GET /api/rooms/" + room.Code + "/games/1"
}

func (r reply) refuses(tb testing.TB, status int, code proto.ErrorCode, message string) {
	tb.Helper()
	var body proto.ErrorBody
	if json.Unmarshal([]byte(r.body), &body) != nil || body.Error == nil ||
		r.status != status || body.Error.Code != code || !strings.Contains(body.Error.Message, message) {
		tb.Errorf("got %d %s, want %d %s %q", r.status, r.body, status, code, message)
	}
}

func TestARecordComesBackAsItWent(t *testing.T) {
	n := startNode(t, Options{})
	r := n.call(n.importGame(resignedRecord)+"/record", "")
	equal(t, "the record", r.body, resignedRecord)
	equal(t, "its type", r.header.Get("Content-Type"), "text/plain; charset=utf-8")
	equal(t, "it is a download", strings.HasSuffix(r.header.Get("Content-Disposition"), `-1.dots"`), true)
}

func TestBadRecordsAreRefusedWithTheCause(t *testing.T) {
	n := startNode(t, Options{})
	n.call("POST /api/records", "").refuses(t, 400, proto.BadRequest, "empty")
	n.call("POST /api/records", "2,2\n\n(0,0)-(2,0)").refuses(t, 400, proto.BadRequest, "line 3: illegal edge")
	n.call("POST /api/records", "0 1 2").refuses(t, 400, proto.SizeNeeded, "give its size")
	n.call("POST /api/records?size=big", "0 1 2").refuses(t, 400, proto.BadRequest, "is not a size")
	n.call("POST /api/records", strings.Repeat("#", record.MaxBytes+1)).refuses(t, 413, proto.TooLarge, "1024 KiB")
	equal(t, "action ids with a size", n.call("POST /api/records?size=2X2", "0 1 2").status, 201)
}

func TestAGameIsReviewedOnlyOnceItIsOver(t *testing.T) {
	n := startNode(t, Options{})
	code := n.create(`{"cols":1,"rows":1}`)
	first := "GET /api/rooms/" + code + "/games/1"
	n.call(first+"/record", "").refuses(t, 409, proto.NotPlaying, "not begun")
	p := n.join(code)
	p.ask(`"type":"sit","seat":0`)
	p.ask(`"type":"sit","seat":1`)
	for ply := range 4 {
		n.call(first+"/review", "").refuses(t, 409, proto.StillPlaying, "once it is over")
		p.ask(`"type":"move","game":1,"ply":%d,"edge":%d`, ply, ply)
	}
	equal(t, "the rematch", p.ask(`"type":"rematch","game":1`), "ok")

	r := n.call(first+"/review", "")
	equal(t, "the type", r.header.Get("Content-Type"), "application/x-ndjson")
	equal(t, "the earlier game's review", strings.ReplaceAll(r.body, "{}\n", ""), `{"proof":{"ply":4,"value":0,"margin":-1}}
{"chance":{"ply":4,"value":0}}
{"proof":{"ply":3,"value":1,"margin":-1,"edges":{"3":1}}}
{"chance":{"ply":3,"value":0}}
{"proof":{"ply":2,"value":-1,"margin":-1,"edges":{"2":-1,"3":-1}}}
{"chance":{"ply":2,"value":0}}
{"proof":{"ply":1,"value":1,"margin":-1,"edges":{"1":1,"2":1,"3":1}}}
{"chance":{"ply":1,"value":0}}
{"proof":{"ply":0,"value":-1,"margin":-1,"edges":{"0":-1,"1":-1,"2":-1,"3":-1}}}
{"chance":{"ply":0,"value":0}}
{"summary":{"from":0,"story":{"kind":"given","seat":0,"ply":0,"before":-1,"after":-1},"headline":{"title":{"key":"review.noTurnTitle"},"phrase":{"key":"review.givenLoss","args":{"name":""}},"seat":0},"seats":[{"proved":2,"best":2,"takeaway":{"kind":"early","ply":0,"lesson":"long-chain-rule","text":"You played the ending perfectly. The game was decided before that.","phrase":{"key":"review.allBest"}},"practice":[]},{"proved":2,"best":2,"practice":[]}]}}
{"done":true}
`)
	rec, err := record.Read(strings.NewReader(n.call(first+"/record", "").body), record.Options{})
	noError(t, err)
	equal(t, "the earlier game's winners", rec.Winners, []int{1})
	n.call("GET /api/rooms/"+code+"/games/2/review", "").refuses(t, 409, proto.StillPlaying, "")
	n.call("GET /api/rooms/"+code+"/games/3/review", "").refuses(t, 404, proto.NotFound, "no game 3")
}

func TestOnlyNewReviewsAndImportsCountTowardTheirLimits(t *testing.T) {
	n := startNode(t, Options{})
	n.leave("reviews_per_address", 1)
	n.leave("imports_per_address", 2)
	one, another := n.importGame(resignedRecord), n.importGame(resignedRecord)
	n.call("POST /api/records", resignedRecord).refuses(t, 429, proto.RateLimited, "too many records")

	fresh := strings.ReplaceAll(n.call(one+"/review", "").body, "{}\n", "")
	equal(t, "it is whole", strings.HasSuffix(fresh, `{"done":true}`+"\n"), true)
	n.call(another+"/review", "").refuses(t, 429, proto.RateLimited, "too many new reviews")
	equal(t, "the kept review", n.call(one+"/review", "").body, fresh)
}
