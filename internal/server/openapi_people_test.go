package server_test

import "github.com/doublecross/doublecross/proto"

func init() { tours["people"] = tourPeople }

func tourPeople(c *apiChecker) {
	c.serve()
	susan, guest := c.signUp("Susan"), proto.NewToken()
	c.call(200, guest, "PUT /api/me/blocks/Susan", "")
	c.call(200, guest, "PUT /api/me/blocks/"+proto.PlayerID(proto.NewToken()), "")
	c.call(200, guest, "GET /api/me/blocks", "")
	c.call(200, guest, "DELETE /api/me/blocks/Susan", "")
	c.call(204, susan, "POST /api/me/guest", `{"token":"`+guest+`"}`)
	c.call(200, susan, "GET /api/me/progress", "")
	c.call(200, susan, "POST /api/me/progress", `{"exercises":["chains/0"]}`)
}
