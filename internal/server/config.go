package server

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/internal/community/push"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/rooms"
)

// maxBotRooms is about twice what one address can have under way, so that it cannot take them all.
const maxBotRooms = 400

// config is what the command line asks for, once it has been checked.
type config struct {
	addr, adminAddr string
	domain          domain
	drain           time.Duration
	database        string // a URL, which may hold a password; "" for none
	keepGuestGames  time.Duration
	limits          *limit.Set // nil lifts them
	push            push.Options
	rooms           rooms.Config
	hub             hub.Options
	log             *slog.Logger
}

// resolve checks the flags, and returns what they ask for.
func (f *flags) resolve(logTo io.Writer) (c config, err error) {
	c = f.config
	if c.log, err = newLogger(logTo, f.logFormat, f.logLevel); err != nil {
		return c, err
	}
	c.rooms.Logger, c.hub.Logger = c.log, c.log
	for _, step := range []func(*config) error{f.resolveLimits, f.resolveDomain, f.resolveStores, f.resolveSafety, f.resolveAddresses} {
		if err := step(&c); err != nil {
			return c, err
		}
	}
	return c, nil
}

func (f *flags) resolveLimits(c *config) error {
	switch {
	case c.rooms.BotDelay < 0 || c.drain < 0 || c.rooms.BotWorkers < 0:
		return errors.New("--bot-delay, --bot-workers and --drain cannot be negative")
	case c.rooms.BotTime <= 0 || f.botMemory <= 0 || c.hub.MaxConnections <= 0 || c.rooms.MaxRooms <= 0 || c.keepGuestGames <= 0:
		return errors.New("--bot-time, --bot-memory, --max-connections, --max-rooms and --keep-guest-games must be above zero")
	}
	c.rooms.BotMemory, c.rooms.MaxBotRooms, c.limits = f.botMemory<<20, maxBotRooms, limit.NewSet(time.Now)
	if !f.rateLimits {
		c.limits, c.rooms.MaxRooms, c.rooms.MaxBotRooms = nil, 0, 0
	}
	return nil
}

func (f *flags) resolveStores(c *config) (err error) {
	c.rooms.RedisReplicas = rooms.AllReplicas
	if text := strings.TrimSpace(f.replicas); !strings.EqualFold(text, "auto") {
		if c.rooms.RedisReplicas, err = strconv.Atoi(text); err != nil || c.rooms.RedisReplicas < 0 {
			return fmt.Errorf("--redis-replicas is %q, but must be auto, or a number from 0 up", f.replicas)
		}
	}
	embedded := c.rooms.Redis == ""
	if embedded && c.rooms.RedisReplicas > 0 {
		return errors.New("--redis-replicas needs --redis: the embedded store has no replicas")
	}
	if c.rooms.DataDir == "" && (embedded || c.domain.name != "") {
		if c.rooms.DataDir, err = userDataDir(); err != nil {
			return errors.New("there is no home folder to keep games or certificates in: name a folder with --data")
		}
	}
	if embedded {
		c.database = cmp.Or(c.database, "sqlite:"+filepath.Join(c.rooms.DataDir, "community.db"))
	}
	return nil
}

// resolveSafety reads the flags that make a server safe for children.
func (f *flags) resolveSafety(c *config) (err error) {
	if c.hub.GeneratedNames, err = choose("--names", f.names, "chosen", "generated"); err == nil {
		c.rooms.ChatOff, err = choose("--chat", f.chat, "on", "off")
	}
	return err
}

// choose reports whether a flag of two values has the second.
func choose(flag, value, usual, other string) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(value)) {
	case usual:
		return false, nil
	case other:
		return true, nil
	default:
		return false, fmt.Errorf("%s is %q, but must be %s or %s", flag, value, usual, other)
	}
}

func (f *flags) resolveAddresses(c *config) (err error) {
	if f.publicURL != "" {
		if c.hub.PublicURL, err = parseWebURL("--public-url", f.publicURL); err != nil {
			return err
		}
	}
	for _, origin := range f.origins {
		u, err := parseWebURL("--allow-origin", origin)
		if err != nil {
			return err
		}
		c.hub.AllowedOrigins = append(c.hub.AllowedOrigins, u.Scheme+"://"+u.Host)
	}
	if c.push.Origins, err = push.ParseOrigins(f.pushOrigins); err != nil {
		return fmt.Errorf("--push-origins: %w", err)
	}
	if site := c.hub.PublicURL; site != nil && site.Scheme == "https" {
		c.push.Contact = site.String()
	}
	c.hub.TrustedProxies, err = parsePrefixes(f.trustedProxies)
	return err
}

func newLogger(w io.Writer, format, levelName string) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(levelName)) != nil {
		return nil, fmt.Errorf("--log-level is %q, but must be debug, info, warn or error", levelName)
	}
	switch options := (&slog.HandlerOptions{Level: level}); strings.ToLower(format) {
	case "text":
		return slog.New(slog.NewTextHandler(w, options)), nil
	case "json":
		return slog.New(slog.NewJSONHandler(w, options)), nil
	default:
		return nil, fmt.Errorf("--log-format is %q, but must be text or json", format)
	}
}

func parseWebURL(flag, text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, fmt.Errorf("%s must be a plain web address, such as https://example.org", flag)
	}
	return u, nil
}

func parsePrefixes(texts []string) ([]netip.Prefix, error) {
	var prefixes []netip.Prefix
	for _, text := range texts {
		text = strings.TrimSpace(text)
		prefix, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			prefix, err = addr.Prefix(addr.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies has %q, but takes addresses and ranges, such as 127.0.0.1,10.0.0.0/8", text)
		}
		prefixes = append(prefixes, prefix)
	}
	return prefixes, nil
}

// userDataDir follows each system's convention for an application's data.
func userDataDir() (string, error) {
	base, err := os.Getenv("XDG_DATA_HOME"), error(nil)
	switch {
	case base != "":
	case runtime.GOOS == "windows":
		base, err = os.UserCacheDir() // LocalAppData, which does not roam
	case runtime.GOOS == "darwin":
		base, err = os.UserConfigDir() // Application Support
	default:
		base, err = os.UserHomeDir()
		base = filepath.Join(base, ".local", "share")
	}
	return filepath.Join(base, "doublecross"), err
}
