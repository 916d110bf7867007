package server_test

func init() { tours["study"] = tourStudy }

func tourStudy(c *apiChecker) {
	c.serve()
	winner, session := register(c.t, c.node, "Susan")
	loser, _ := register(c.t, c.node, "Owen")
	winRated(c.t, winner, loser)
	c.call(200, session.Token, "GET /api/me/mistakes", "")
	c.call(401, guestToken("ann"), "GET /api/me/mistakes", "")
	c.call(200, "", "POST /api/explorer", `{"board":{"cols":5,"rows":5,"drawn":[],"turn":0},"moves":[]}`)
}
