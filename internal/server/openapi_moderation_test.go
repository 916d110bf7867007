package server_test

func init() { tours["moderation"] = tourModeration }

func tourModeration(c *apiChecker) {
	data := c.t.TempDir()
	c.serve("--data", data)
	susan, owen := c.signUp("Susan"), c.signUp("Owen")
	c.signUp("Rude")
	command(c.t, 0, "is a moderator", "admin", "grant", "Susan", "--data", data)
	room := field[string](c.call(201, owen, "POST /api/rooms", "{}"), "code")
	report := field[string](c.call(201, owen, "POST /api/reports", `{"player":"Rude","room":"`+room+`","reason":"abuse","text":"see the chat"}`), "id")
	c.call(200, susan, "GET /api/mod/reports", "")
	c.call(201, susan, "POST /api/mod/actions", `{"action":"mute","player":"Rude","hours":24,"reason":"insults"}`)
	c.call(200, susan, "GET /api/mod/log", "")
	c.call(200, susan, "GET /api/mod/search?q="+room, "")
	c.call(200, susan, "GET /api/mod/players/Rude", "")
	c.call(200, susan, "GET /api/mod/players/Rude/suspicion", "")
	c.call(200, owen, "GET /api/me/notices", "")
	c.call(204, owen, "DELETE /api/me/notices/"+report, "")
}
