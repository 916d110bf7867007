package server_test

import "encoding/json"

func init() { tours["offline"] = tourOffline }

func tourOffline(c *apiChecker) {
	c.serve()
	susan := c.signUp("Susan")
	room := field[string](c.call(201, "", "POST /api/records?size=1x1&format=openspiel", "0 1 2 3"), "code")
	game, _ := json.Marshal(c.call(200, "", "GET /api/rooms/"+room+"/games/1", ""))
	sent := `{"gameId":"one",` + string(game[1:])
	first, again := c.call(200, susan, "POST /api/me/games", sent), c.call(200, susan, "POST /api/me/games", sent)
	mine := field[[]any](c.call(200, susan, "GET /api/me/games", ""), "games")
	if code := field[string](first, "code"); field[string](again, "code") != code || len(mine) != 1 || !field[bool](mine[0], "offline") {
		c.t.Errorf("a game sent twice was kept as %v and %v, and is listed as %v", first, again, mine)
	}
}
