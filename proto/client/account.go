package client

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/doublecross/doublecross/proto"
)

// Devices returns the account's sessions.
func (c *Client) Devices(ctx context.Context) ([]proto.Device, error) {
	list, err := call[struct{ Sessions []proto.Device }](ctx, c, request{path: "/api/sessions"})
	return list.Sessions, err
}

// EndSession signs one of the account's devices out.
func (c *Client) EndSession(ctx context.Context, id string) error {
	_, err := call[struct{}](ctx, c, request{method: http.MethodDelete, path: "/api/sessions/" + url.PathEscape(id)})
	return err
}

// ChangePassword replaces the account's password, and ends all its sessions. The client goes on with
// a new one, so keep what [Client.Token] then returns.
func (c *Client) ChangePassword(ctx context.Context, password, newPassword string) error {
	body := map[string]string{"password": password, "newPassword": newPassword}
	session, err := call[proto.Session](ctx, c, request{method: http.MethodPut, path: "/api/me/password", body: body, once: true})
	if err == nil {
		c.token.Store(&session.Token)
	}
	return err
}

// DeleteAccount deletes the account for good. Its games stay in its opponents' lists, under no name.
func (c *Client) DeleteAccount(ctx context.Context, password string) error {
	_, err := call[struct{}](ctx, c, request{method: http.MethodDelete, path: "/api/me", body: map[string]string{"password": password}, once: true})
	return err
}

// Document returns a JSON object that the account keeps under a name. It is empty if there is none.
func (c *Client) Document(ctx context.Context, name string) (json.RawMessage, error) {
	return call[json.RawMessage](ctx, c, request{path: documentPath(name)})
}

// SetDocument replaces one of the account's documents with a value that encodes as a JSON object.
func (c *Client) SetDocument(ctx context.Context, name string, document any) error {
	_, err := call[struct{}](ctx, c, request{method: http.MethodPut, path: documentPath(name), body: document})
	return err
}

func documentPath(name string) string { return "/api/me/data/" + url.PathEscape(name) }
