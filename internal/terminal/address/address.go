// Package address reads servers, room codes and links as people type or paste them.
package address

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/proto"
)

// Room says where a room, a tournament or a group is.
type Room struct {
	Server     string // as [Server] returns it
	Code       string
	Game       int  // the game that a replay link names, or 0
	Tournament bool // a link said that the code is a tournament's
	Group      bool // or a group's
}

// Link returns the room's invite link.
func (r Room) Link() string { return r.Server + "/r/" + r.Code }

// Server returns the one spelling of a server's URL: with a scheme, in lower case, and without
// a default port or a final slash. A missing scheme is https for a public name on the default
// port, and http otherwise.
func Server(text string) (string, error) {
	u, err := parse(text)
	if err != nil {
		return "", err
	}
	return base(u, u.EscapedPath()), nil
}

var roomPath = regexp.MustCompile(`(?i)^(.*)/([grt])/([^/]+)(?:/(\d{1,9}|wall))?/*$`)

// ParseRoom is [Parse] for a room alone.
func ParseRoom(text, server string) (Room, error) {
	room, err := Parse(text, server)
	if room.Tournament {
		return Room{}, errors.New("that link is a tournament's, not a room's")
	}
	if room.Group {
		return Room{}, errors.New("that link is a group's, not a room's")
	}
	return room, err
}

// Parse reads a link, which names its own server, or the code of a room or tournament on the given one.
func Parse(text, server string) (Room, error) {
	if !strings.Contains(text, "/") {
		code, err := proto.ParseCode(unwrap(text))
		return Room{Server: server, Code: code}, err
	}
	u, err := parse(text)
	if err != nil {
		return Room{}, err
	}
	parts := roomPath.FindStringSubmatch(u.EscapedPath())
	if parts == nil {
		return Room{}, errors.New("that link names no room: an invite link looks like https://example.com/r/K7QM2X4P")
	}
	typed, _ := url.PathUnescape(parts[3]) // it was escaped just above
	code, err := proto.ParseCode(typed)
	number, _ := strconv.Atoi(parts[4]) // 0 if there is none
	return Room{Server: base(u, parts[1]), Code: code, Game: number, Tournament: strings.EqualFold(parts[2], "t"), Group: strings.EqualFold(parts[2], "g")}, err
}

// IsLoopback reports whether a URL works only on this machine.
func IsLoopback(link string) bool {
	u, err := url.Parse(link)
	return err == nil && (u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback())
}

// unwrap removes what surrounds a link that was copied out of a message.
func unwrap(text string) string { return strings.Trim(proto.CleanText(text), `<>"'().,`) }

func parse(text string) (*url.URL, error) {
	text = unwrap(text)
	if strings.HasPrefix(text, ":") {
		text = "localhost" + text
	}
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" {
		// The text may hold a password, so it is not repeated.
		return nil, errors.New("that is not a server's address: give one such as https://example.com or localhost:8080")
	}
	if u.User != nil {
		return nil, errors.New("a server's address takes no user name or password")
	}
	u.Host = strings.ToLower(u.Host)
	switch u.Scheme {
	case "":
		u.Scheme = guessScheme(u)
	case "http", "https":
	case "ws", "wss":
		u.Scheme = strings.Replace(u.Scheme, "ws", "http", 1)
	default:
		return nil, fmt.Errorf("a server's address starts with http:// or https://, not %s://", u.Scheme)
	}
	u.Host = strings.TrimSuffix(u.Host, map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u, nil
}

func guessScheme(u *url.URL) string {
	host := u.Hostname()
	public := strings.Contains(host, ".") && net.ParseIP(host) == nil &&
		!strings.HasSuffix(host, ".local") && !strings.HasSuffix(host, ".localhost")
	if u.Port() == "443" || public && u.Port() == "" {
		return "https"
	}
	return "http"
}

func base(u *url.URL, path string) string {
	return u.Scheme + "://" + u.Host + strings.TrimRight(path, "/")
}
