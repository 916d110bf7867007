package server_test

func init() { tours["needs"] = tourNeeds }

func tourNeeds(c *apiChecker) {
	c.serve()
	susan, owen := c.signUp("Susan"), c.signUp("Owen")
	challenge := func() string {
		return field[string](c.call(201, susan, "POST /api/challenges", `{"to":"Owen","first":"recipient","game":{"days":3}}`), "id")
	}
	c.call(200, owen, "POST /api/challenges/"+challenge()+"/accept", "")
	challenge()
	c.call(200, owen, "GET /api/me/needs", "")
}
