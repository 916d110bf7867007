package server_test

func init() { tours["rooms"] = tourRooms }

func tourRooms(c *apiChecker) {
	c.serve()
	susan, session := register(c.t, c.node, "Susan")
	owen, _ := register(c.t, c.node, "Owen")
	finished := winRated(c.t, susan, owen).Code
	ann := guestToken("ann")
	c.call(201, "", "POST /api/rooms", "")
	c.call(400, "", "POST /api/rooms", `{"cols":51}`)
	code := field[string](c.call(201, ann, "POST /api/rooms",
		`{"cols":3,"rows":3,"seats":["open","3"],"public":true,"chat":"off","opening":"swedish","clock":{"initial":60,"increment":1}}`), "code")
	c.call(200, ann, "POST /api/quick", `{"name":"Ann","cols":4,"rows":4,"seats":2}`)
	for _, path := range []string{"rooms?limit=5&cursor=", "lobby", "rooms/" + code, "rooms/" + finished + "/games/1"} {
		c.call(200, "", "GET /api/"+path, "")
	}
	c.call(200, ann, "GET /api/me/games", "")
	c.call(200, session.Token, "GET /api/me/games", "")
	c.call(404, "", "GET /api/rooms/00000000", "")
	c.call(101, "", "GET /api/rooms/"+code+"/ws", "")
}
