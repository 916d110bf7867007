package server_test

import (
	"encoding/json"

	"github.com/doublecross/doublecross/internal/community/push/pushtest"
)

func init() { tours["push"] = tourPush }

func tourPush(c *apiChecker) {
	mock := pushtest.Start(c.t)
	c.serve("--push-origins", mock.URL)
	susan := c.signUp("Susan")
	wish := mock.Subscribe(field[string](c.call(200, "", "GET /api/push", ""), "key")).Subscription
	body, _ := json.Marshal(wish)
	c.call(204, susan, "PUT /api/me/push", `{"expirationTime":null,"language":"de","off":["challenge"],`+string(body[1:]))
	c.call(204, susan, "DELETE /api/me/push", `{"endpoint":"`+wish.Endpoint+`"}`)
}
