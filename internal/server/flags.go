package server

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/doublecross/doublecross/hub"
	"github.com/doublecross/doublecross/rooms"
)

const maxBotRooms = 200

type config struct {
	addr, adminAddr string
	drain           time.Duration
	rooms           rooms.Config
	hub             hub.Options
	log             *slog.Logger
}

// flags are the command line as it was typed.
type flags struct {
	*pflag.FlagSet
	config

	botMemory               int
	rateLimits              bool
	publicURL               string
	trustedProxies, origins []string
	logFormat, logLevel     string
	help, version           bool
}

func newFlags() *flags {
	f := &flags{FlagSet: pflag.NewFlagSet("server", pflag.ContinueOnError)}
	f.SortFlags = false
	f.SetOutput(io.Discard)
	f.StringVar(&f.addr, "addr", "localhost:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	f.StringVar(&f.rooms.Redis, "redis", "", "keep rooms in the Redis at this `URL`, which any number of servers may share")
	f.StringVar(&f.rooms.RedisPrefix, "redis-prefix", "doublecross", "begin every Redis key and channel with this `WORD`")
	f.StringVar(&f.rooms.DataDir, "data", "", "without --redis, keep rooms in a file in this `DIR` (default: your data folder)")
	f.StringVar(&f.publicURL, "public-url", "", "the `URL` at which people reach the server, for links and sub-paths")
	f.StringSliceVar(&f.trustedProxies, "trusted-proxies", nil, "believe X-Forwarded-For from these addresses or `CIDRS`")
	f.StringSliceVar(&f.origins, "allow-origin", nil, "let pages of these other `ORIGINS` use the API")
	f.DurationVar(&f.rooms.BotDelay, "bot-delay", 500*time.Millisecond, "the least time a bot takes over an edge (less along a chain)")
	f.DurationVar(&f.rooms.BotTime, "bot-time", 400*time.Millisecond, "the most time a bot thinks about an edge")
	f.IntVar(&f.rooms.BotWorkers, "bot-workers", 0, "bots that think at once (default: one for each processor but one)")
	f.IntVar(&f.botMemory, "bot-memory", 128, "`MIB` of memory for all bots together")
	f.BoolVar(&f.rateLimits, "rate-limits", true, "limit rates and counts; --rate-limits=false is for load tests")
	f.IntVar(&f.hub.MaxConnections, "max-connections", 50_000, "the most WebSockets on this server")
	f.IntVar(&f.rooms.MaxRooms, "max-rooms", 25_000, "the most rooms in use on this server")
	f.StringVar(&f.adminAddr, "admin-addr", "", "serve /metrics and /debug/pprof on this private `HOST:PORT`")
	f.DurationVar(&f.drain, "drain", 0, "on SIGTERM, fail /readyz for this long before closing sockets")
	f.StringVar(&f.logFormat, "log-format", "text", "text or json")
	f.StringVar(&f.logLevel, "log-level", "info", "debug, info, warn or error")
	f.BoolVar(&f.version, "version", false, "print the version")
	f.BoolVarP(&f.help, "help", "h", false, "print this help")
	return f
}

func (f *flags) usage() string {
	return `Serves Dots and Boxes to browsers, terminals and bots.

Examples:
  server                                   play on this machine
  server --addr 0.0.0.0:8080               let in others on the LAN
  server --redis redis://localhost:6379    share rooms between servers

Flags, each with a twin in the environment (--redis is DOUBLECROSS_REDIS):
` + f.FlagUsages()
}

// parse reads the arguments, and then the environment for whatever they leave out.
func (f *flags) parse(args []string) error {
	if err := f.Parse(args); err != nil {
		return f.explain(err)
	}
	if f.NArg() > 0 {
		// The argument is not repeated: it may be a URL with a password.
		return errors.New("the server takes only flags, as in --addr :8080 or --rate-limits=false: see --help")
	}
	var err error
	f.VisitAll(func(flag *pflag.Flag) {
		name := "DOUBLECROSS_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := strings.TrimSpace(os.Getenv(name))
		if value != "" && !flag.Changed && flag.Name != "help" && flag.Name != "version" && flag.Value.Set(value) != nil {
			err = fmt.Errorf("%s is %q, but must be %s", name, value, expected(flag))
		}
	})
	return err
}

func (f *flags) explain(err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s is %q, but must be %s", invalid.GetFlag().Name, invalid.GetValue(), expected(invalid.GetFlag()))
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return fmt.Errorf("%w: see --help", err)
	}
	typed := "--" + unknown.GetSpecifiedName()
	if short := unknown.GetSpecifiedShortnames(); short != "" {
		name, _, _ := strings.Cut(short, "=")
		typed = "-" + name
	}
	if near := f.nearest(strings.TrimLeft(typed, "-")); near != "" {
		return fmt.Errorf("there is no flag %s: did you mean --%s?", typed, near)
	}
	return fmt.Errorf("there is no flag %s: see --help", typed)
}

// nearest returns the flag that begins most like a mistyped one, or "".
func (f *flags) nearest(typed string) (name string) {
	if typed == "port" || typed == "host" || typed == "listen" {
		return "addr"
	}
	best := 1
	f.VisitAll(func(flag *pflag.Flag) {
		shared := 0
		for shared < min(len(typed), len(flag.Name)) && strings.EqualFold(typed[:shared+1], flag.Name[:shared+1]) {
			shared++
		}
		if shared > best {
			best, name = shared, flag.Name
		}
	})
	return name
}

func expected(flag *pflag.Flag) string {
	switch flag.Value.Type() {
	case "duration":
		return "a time with its unit, such as 500ms or 2s"
	case "bool":
		return "true or false"
	case "int":
		return "a whole number"
	default:
		return "a list with commas between its items"
	}
}

// resolve checks the flags, and returns what they ask for.
func (f *flags) resolve(logTo io.Writer) (c config, err error) {
	c = f.config
	switch {
	case c.rooms.BotDelay < 0 || c.drain < 0 || c.rooms.BotWorkers < 0:
		return c, errors.New("--bot-delay, --bot-workers and --drain cannot be negative")
	case c.rooms.BotTime <= 0 || f.botMemory <= 0 || c.hub.MaxConnections <= 0 || c.rooms.MaxRooms <= 0:
		return c, errors.New("--bot-time, --bot-memory, --max-connections and --max-rooms must be above zero")
	}
	c.rooms.BotMemory, c.rooms.MaxBotRooms = f.botMemory<<20, maxBotRooms
	if !f.rateLimits {
		c.hub.NoRateLimits, c.rooms.MaxRooms, c.rooms.MaxBotRooms = true, 0, 0
	}
	if c.log, err = newLogger(logTo, f.logFormat, f.logLevel); err != nil {
		return c, err
	}
	c.rooms.Logger, c.hub.Logger = c.log, c.log
	if c.rooms.Redis == "" && c.rooms.DataDir == "" {
		if c.rooms.DataDir, err = userDataDir(); err != nil {
			return c, errors.New("there is no home folder to keep games in: name a folder with --data")
		}
	}
	if f.publicURL != "" {
		if c.hub.PublicURL, err = parseWebURL("--public-url", f.publicURL); err != nil {
			return c, err
		}
	}
	for _, origin := range f.origins {
		u, err := parseWebURL("--allow-origin", origin)
		if err != nil {
			return c, err
		}
		c.hub.AllowedOrigins = append(c.hub.AllowedOrigins, u.Scheme+"://"+u.Host)
	}
	c.hub.TrustedProxies, err = parsePrefixes(f.trustedProxies)
	return c, err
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
