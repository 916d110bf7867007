package server_test

import (
	"time"

	"github.com/doublecross/doublecross/proto"
)

func init() { tours["groups"] = tourGroups }

func tourGroups(c *apiChecker) {
	c.serve()
	susan, owen := c.signUp("Susan"), c.signUp("Owen")
	code := field[string](c.call(201, susan, "POST /api/groups", `{"name":"Year 5","kind":"class"}`), "code")
	class := "/api/groups/" + code
	c.call(201, susan, "POST "+class+"/pupils", `{"names":["Ann B"]}`)
	card := field[[]any](c.call(201, susan, "POST "+class+"/cards", `{"page":"https://example.org/card"}`), "pupils")[0]
	_, session := ask(c.t, c.node, "", "POST /api/sessions", toJSON(proto.SignIn{Card: field[string](card, "card")}))
	ann := decodeAs[proto.Session](session).Token
	task := c.call(201, susan, "POST "+class+"/assignments", toJSON(proto.Task{Kind: proto.TaskLesson, Subject: "loops", Due: time.Now().Add(time.Hour)}))
	ask(c.t, c.node, susan, "POST /api/tournaments", `{"group":"`+code+`"}`)
	c.call(204, susan, "PATCH "+class+"/members/Owen", `{"role":"leader"}`)
	c.call(200, owen, "POST "+class+"/join", "")
	c.call(200, owen, "PATCH "+class, `{"seasonFrom":"2026-09-01T00:00:00Z"}`)
	for _, path := range []string{"/api/groups", class, class + "/members?find=a&offset=0", class + "/tournaments?offset=0", class + "/season.csv", class + "/progress", class + "/progress.csv", class + "/mistakes"} {
		c.call(200, owen, "GET "+path, "")
	}
	c.call(200, ann, "GET /api/me/class", "")
	c.call(204, owen, "DELETE "+class+"/assignments/"+field[string](task, "id"), "")
	c.call(204, owen, "PATCH "+class+"/members/"+field[string](card, "player"), `{"released":true}`)
	c.call(200, ann, "POST /api/me/class/leave", toJSON(proto.Takeover{Password: accountPassword}))
	c.call(204, owen, "POST "+class+"/leave", "")
	c.call(204, susan, "DELETE "+class+"/members/Owen", "")
	c.call(204, susan, "DELETE "+class, "")
	c.call(200, owen, "PUT /api/me/holiday", `{"days":7}`)
	c.call(200, owen, "GET /api/me/holiday", "")
	c.call(200, owen, "DELETE /api/me/holiday", "")
}
