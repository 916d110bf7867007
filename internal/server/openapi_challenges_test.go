package server_test

func init() { tours["challenges"] = tourChallenges }

func tourChallenges(c *apiChecker) {
	c.serve()
	susan, owen := c.signUp("Susan"), c.signUp("Owen")
	challenge := func() string {
		return "/api/challenges/" + field[string](c.call(201, susan, "POST /api/challenges", `{"to":"Owen","first":"maker","game":{"days":3}}`), "id")
	}
	c.call(200, susan, "DELETE "+challenge(), "")
	c.call(200, owen, "POST "+challenge()+"/decline", `{"reason":"later"}`)
	c.call(200, owen, "POST "+challenge()+"/accept", "")
	challenge()
	c.call(200, owen, "GET /api/me/challenges", "")
	c.call(200, owen, "PUT /api/me/challenges/choices", `{"from":"people","offer":{"cols":4,"rows":4}}`)
	c.call(200, owen, "GET /api/me/challenges/choices", "")
	c.call(200, "", "GET /api/programs", "")
	c.call(101, "", "GET /api/me/ws", "")
}
