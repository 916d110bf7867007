package client_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestAReadMovesOnToAFallbackButACreateIsNotRepeated(t *testing.T) {
	var asked atomic.Int32
	failing := serve(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	working := serve(t, func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		_, _ = io.WriteString(w, `{"code":"`+r.URL.Path+`"}`)
	})
	c := client.New(failing, client.Options{Fallbacks: []string{working + "/dots/"}})
	if _, err := c.Create(deadline(t), proto.DefaultSettings()); err == nil || asked.Load() != 0 {
		t.Errorf("Create gave %v after %d requests to the fallback; want an error and none", err, asked.Load())
	}
	if room, err := c.Game(deadline(t), "K7QM2X4P", 2); err != nil || room.Code != "/dots/api/rooms/K7QM2X4P/games/2" {
		t.Errorf("Game asked for %q, %v", room.Code, err)
	}
}

func TestAnUnchangedLobbyIsNotSentAgain(t *testing.T) {
	var sent atomic.Int32
	c := client.New(serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("If-None-Match") == `"1"` {
			w.WriteHeader(http.StatusNotModified)
			return
		}
		sent.Add(1)
		w.Header().Set("ETag", `"1"`)
		_, _ = io.WriteString(w, `{"tv":"K7QM2X4P"}`)
	}), client.Options{})
	for range 2 {
		if lobby, err := c.Lobby(deadline(t)); err != nil || lobby.TV != "K7QM2X4P" || sent.Load() != 1 {
			t.Fatalf("lobby = %+v, %v, sent %d times", lobby, err, sent.Load())
		}
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"no such room": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, `{"error":{"code":"not_found","message":"no such room"}}`, http.StatusNotFound)
		},
		`redirects to "/elsewhere"`: func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere"+r.URL.Path, http.StatusMovedPermanently)
		},
		"Doublecross server": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
	} {
		c := client.New(serve(t, handler), client.Options{})
		_, getErr := c.Room(deadline(t), "K7QM2X4P")
		_, joinErr := c.Join(deadline(t), "K7QM2X4P", client.Hooks{})
		for _, err := range []error{getErr, joinErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		}
	}
}
