package address

import (
	"strings"
	"testing"
)

func TestServerHasOneSpelling(t *testing.T) {
	for typed, want := range map[string]string{
		"localhost:9000":                 "http://localhost:9000",
		":9000":                          "http://localhost:9000",
		"192.168.1.5":                    "http://192.168.1.5",
		"[::1]:9000/":                    "http://[::1]:9000",
		"den.local":                      "http://den.local",
		"example.com":                    "https://example.com",
		"example.com:9000":               "http://example.com:9000",
		"example.com:443":                "https://example.com",
		"HTTPS://Example.com:443/A/\r\n": "https://example.com/A",
		"http://example.com:80":          "http://example.com",
		"http://example.com:8080":        "http://example.com:8080",
		"wss://example.com/?x=1#y":       "https://example.com",
	} {
		if got, err := Server(typed); got != want || err != nil {
			t.Errorf("Server(%q) = %q, %v; want %q", typed, got, err, want)
		}
	}
	for _, typed := range []string{"", "http://", "a b", "redis://example.com", "http://ada:secret@example.com", "http://ada:secret@a b"} {
		if got, err := Server(typed); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("Server(%q) = %q, %v; want an error without the password", typed, got, err)
		}
	}
}

func TestParseRoom(t *testing.T) {
	const fallback, code = "https://default.example", "K7QM2X10"
	for typed, want := range map[string]Room{
		"k7qm-2xlo":              {Server: fallback, Code: code},
		"example.com/r/K7QM2X10": {Server: "https://example.com", Code: code},
		"<http://example.com:81/a/r/b/r/k7qm2x10/>.": {Server: "http://example.com:81/a/r/b", Code: code},
		"https://example.com/r/K7QM%202X10?from=x":   {Server: "https://example.com", Code: code},
		"https://example.com/dots/r/K7QM2X10/3#12":   {Server: "https://example.com/dots", Code: code, Game: 3},
	} {
		if got, err := ParseRoom(typed, fallback); got != want || err != nil {
			t.Errorf("ParseRoom(%q) = %v, %v; want %v", typed, got, err, want)
		}
	}
	for _, typed := range []string{"", "K7QM", "https://example.com/", "https://example.com/r/K7QM", "https://example.com/t/K7QM2X10/wall"} {
		if got, err := ParseRoom(typed, fallback); err == nil {
			t.Errorf("ParseRoom(%q) = %v; want an error", typed, got)
		}
	}
}
