package server_test

import (
	"fmt"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

func init() { tours["accounts"] = tourAccounts }

func tourAccounts(c *apiChecker) {
	c.serve()
	winner, session := register(c.t, c.node, "Susan")
	loser, _ := register(c.t, c.node, "Owen")
	winRated(c.t, winner, loser)
	susan := session.Token
	const filters = "kind=rated&result=loss&opponent=Susan&size=5x5"
	for _, path := range []string{"me", "me/export", "sessions", "players/Owen", "players/Owen/games?limit=5&cursor=&" + filters, "players/Owen/records?" + filters} {
		c.call(200, susan, "GET /api/"+path, "")
	}
	c.call(200, "", "GET /api/leaderboard", "")
	c.call(401, guestToken("ann"), "GET /api/me", "")
	c.call(204, susan, "PUT /api/me/data/learn", `{"rating":900}`)
	c.call(200, susan, "GET /api/me/data/learn", "")
	code := field[string](c.call(201, susan, "POST /api/me/codes", `{"page":"http://localhost/signin"}`), "code")
	phone := field[string](c.call(201, "", "POST /api/sessions", toJSON(proto.SignIn{Code: code})), "token")
	c.call(204, phone, "DELETE /api/sessions/current", "")

	handle := field[string](c.call(200, "", "GET /api/handle", ""), "handle")
	token := field[string](c.call(201, guestToken("ann"), "POST /api/players", toJSON(proto.SignUp{Handle: handle, Password: accountPassword})), "token")
	changed := strings.ToUpper(accountPassword)
	c.call(201, token, "POST /api/me/recovery", fmt.Sprintf(`{"password":%q}`, accountPassword))
	token = field[string](c.call(200, token, "PUT /api/me/password", fmt.Sprintf(`{"password":%q,"newPassword":%q}`, accountPassword, changed)), "token")
	c.call(204, token, "DELETE /api/me", fmt.Sprintf(`{"password":%q}`, changed))
}
