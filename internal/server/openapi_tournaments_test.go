package server_test

import "github.com/doublecross/doublecross/proto"

func init() { tours["tournaments"] = tourTournaments }

func tourTournaments(c *apiChecker) {
	c.serve()
	teacher := guestToken("teacher")
	code := field[string](c.call(201, teacher, "POST /api/tournaments",
		`{"name":"Club night","rounds":3,"pause":600,"firstMove":600,"public":true,"game":{"cols":3,"rows":3}}`), "code")
	post, get := "POST /api/tournaments/"+code, "GET /api/tournaments/"+code
	ids := map[string]string{}
	for _, name := range []string{"Bea", "Cem", "Dov"} {
		ids[name] = field[string](c.call(200, guestToken(name), post+"/join", `{"name":"`+name+`"}`), "player")
	}
	c.call(403, guestToken("Bea"), post+"/start", "")
	c.call(200, teacher, post+"/start", "")
	game := field[[]any](c.call(200, "", get+"/games?round=1&player=", ""), "games")[0]
	c.call(200, teacher, post+"/pause", "")
	c.call(200, teacher, post+"/resume", "")
	c.call(200, teacher, post+"/correct", toJSON(map[string]any{"room": field[any](game, "room"), "winners": field[any](game, "players")}))
	c.call(200, teacher, post+"/next", `{"round":2}`)
	c.call(200, guestToken("Bea"), get+"/me", "")
	c.call(200, teacher, post+"/rename", toJSON(proto.Order{Player: ids["Bea"], Name: "Beatrix"}))
	c.call(200, guestToken("Cem"), post+"/withdraw", "")
	c.call(200, teacher, post+"/remove", toJSON(proto.Order{Player: ids["Dov"]}))
	c.call(200, guestToken("phone"), post+"/claim", toJSON(c.call(200, teacher, post+"/pass", "")))
	c.call(200, teacher, "GET /api/tournaments", "")
	c.call(200, teacher, post+"/end", "")
	for _, path := range []string{"", "/results.csv", "/records.zip"} {
		c.call(200, "", get+path, "")
	}
	c.call(101, "", "GET /api/ws", "")
}
