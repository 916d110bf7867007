package server

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/crypto/acme"
)

// flags are the command line as it was typed.
type flags struct {
	*pflag.FlagSet
	config

	replicas                string
	botMemory               int
	rateLimits              bool
	publicURL, names, chat  string
	trustedProxies, origins []string
	pushOrigins             []string
	logFormat, logLevel     string
	help, version           bool
	subcommand              *subcommand // nil to serve
}

func newFlags() *flags {
	f := &flags{FlagSet: pflag.NewFlagSet("server", pflag.ContinueOnError)}
	f.SortFlags = false
	f.SetOutput(io.Discard)
	f.StringVar(&f.addr, "addr", "localhost:8080", "listen on `HOST:PORT`; port 0 picks a free one")
	f.StringVar(&f.domain.name, "domain", "", "serve HTTPS under this `NAME`, on port 443 unless --addr says otherwise,\nwith a certificate from an authority whose terms you thereby accept")
	f.StringVar(&f.domain.httpAddr, "http-addr", ":80", "with --domain, redirect plain HTTP on this `HOST:PORT`")
	f.StringVar(&f.domain.directory, "acme-directory", acme.LetsEncryptURL, "with --domain, the `URL` of the authority")
	f.StringVar(&f.rooms.Redis, "redis", "", "keep rooms in the Redis at this `URL`, which any number of servers may share")
	f.StringVar(&f.rooms.RedisPrefix, "redis-prefix", "doublecross", "begin every Redis key and channel with this `WORD`")
	f.StringVar(&f.replicas, "redis-replicas", "auto", "count a change as stored only once `N` replicas have it too; auto is all that there are")
	f.BoolVar(&f.rooms.RedisVolatile, "redis-volatile", false, "accept a Redis that evicts keys, or keeps them only in its memory")
	f.StringVar(&f.rooms.DataDir, "data", "", "without --redis, keep rooms in a file in this `DIR` (default: your data folder)")
	f.StringVar(&f.database, "database", "", "keep players, ratings and finished games at this `URL`: postgres://... or sqlite:PATH\n(default: a file in the data folder, or with --redis none)")
	f.keepGuestGames = 90 * day
	f.Var((*days)(&f.keepGuestGames), "keep-guest-games", "keep the finished games of guests for this many `DAYS`")
	f.StringVar(&f.publicURL, "public-url", "", "the `URL` at which people reach the server, for links and sub-paths")
	f.StringSliceVar(&f.trustedProxies, "trusted-proxies", nil, "believe X-Forwarded-For from these addresses or `CIDRS`")
	f.StringSliceVar(&f.origins, "allow-origin", nil, "let pages of these other `ORIGINS` use the API")
	f.StringSliceVar(&f.pushOrigins, "push-origins", nil, "send notifications through these `ORIGINS` too, besides the browsers' push services")
	f.StringVar(&f.hub.Contact, "contact", "", "show this `TEXT` on /about, as the way to reach you")
	f.StringVar(&f.names, "names", "chosen", "the `KIND` of names: chosen, or generated to give everyone a made-up one")
	f.StringVar(&f.chat, "chat", "on", "`on|off`: off allows no chat in any room")
	f.DurationVar(&f.rooms.BotDelay, "bot-delay", 500*time.Millisecond, "the least time a bot takes over an edge (less along a chain)")
	f.DurationVar(&f.rooms.BotTime, "bot-time", 400*time.Millisecond, "the most time a bot thinks about an edge")
	f.IntVar(&f.rooms.BotWorkers, "bot-workers", 0, "bots that think at once (default: one for each processor but one)")
	f.IntVar(&f.botMemory, "bot-memory", 128, "`MIB` of memory for all bots together")
	f.BoolVar(&f.rateLimits, "rate-limits", true, "limit rates and counts; --rate-limits=false is for load tests")
	f.IntVar(&f.hub.MaxConnections, "max-connections", 50_000, "the most WebSockets on this server")
	f.IntVar(&f.rooms.MaxRooms, "max-rooms", 25_000, "the most rooms in use on this server")
	f.StringVar(&f.adminAddr, "admin-addr", "", "serve /metrics and /debug/pprof on this private `HOST:PORT`")
	f.DurationVar(&f.drain, "drain", 0, "on SIGTERM, fail /readyz for this long before closing sockets")
	f.StringVar(&f.logFormat, "log-format", "text", "the log's `FORMAT`: text or json")
	f.StringVar(&f.logLevel, "log-level", "info", "the least `LEVEL` that is logged: debug, info, warn or error")
	f.BoolVar(&f.version, "version", false, "print the version")
	f.BoolVarP(&f.help, "help", "h", false, "print this help")
	return f
}

func (f *flags) usage() string {
	var commands strings.Builder
	for _, s := range subcommands {
		commands.WriteString(s.usage)
	}
	return `Serves Dots and Boxes to browsers, terminals and bots.

Examples:
  server                               play on this machine
  server --addr 0.0.0.0:8080           let in others on the LAN
  server --domain games.example.org    a public site, with HTTPS
  server --redis redis://localhost     share rooms between servers
` + commands.String() + `
Flags, each with a twin in the environment (--redis is DOUBLECROSS_REDIS):
` + f.FlagUsages()
}

// parse reads the arguments, and then the environment for whatever they leave out.
func (f *flags) parse(args []string) error {
	if err := f.Parse(args); err != nil {
		return withoutValue(err)
	}
	if f.NArg() > 0 {
		i := slices.IndexFunc(subcommands, func(s subcommand) bool { return strings.EqualFold(s.name, f.Arg(0)) })
		if i < 0 {
			// The argument is not repeated: it may be a URL with a password.
			return errors.New("the server takes only flags, as in --addr :8080 or --rate-limits=false, and the commands in --help")
		}
		f.subcommand = &subcommands[i]
	}
	var err error
	f.VisitAll(func(flag *pflag.Flag) {
		name := "DOUBLECROSS_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := strings.TrimSpace(os.Getenv(name))
		if value != "" && !flag.Changed && flag.Name != "help" && flag.Name != "version" && f.Set(flag.Name, value) != nil {
			err = fmt.Errorf("%s is %q, which is no valid %s: see --help", name, value, flag.Value.Type())
		}
	})
	return err
}

// usageError is a mistake in the command line.
type usageError struct{ error }

// withoutValue keeps a password out of the error for a word such as -redis=URL, which pflag would quote whole.
func withoutValue(err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() != "" {
		return errors.New("a flag begins with two dashes: see --help")
	}
	return fmt.Errorf("%w: see --help", err)
}
