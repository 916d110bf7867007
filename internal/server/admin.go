package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

const adminTimeout = time.Minute

// adminAction is one thing that "server admin" does. It goes straight to the database, so it works
// whether or not a server is running. Running nodes follow within seconds.
type adminAction struct {
	name, args, does string
	run              func(ctx context.Context, s *community.Service, args []string) (report string, err error)
}

var adminActions = []adminAction{
	{"rename", "HANDLE NEW", "give an account another handle", onAccount(rename)},
	{"mute", "HANDLE", "stop an account from chatting", onAccount(setMuted(true, "%s is muted."))},
	{"unmute", "HANDLE", "let it chat again", onAccount(setMuted(false, "%s may chat again."))},
	{"close", "HANDLE", "sign an account out, and keep it out", onAccount(setClosed(true, "%s is closed."))},
	{"reopen", "HANDLE", "let it sign in again", onAccount(setClosed(false, "%s may sign in again."))},
	{"reset-password", "HANDLE", "print a new password and recovery code", onAccount(resetPassword)},
	{"void", "CODE GAME", "take a game out of ratings and totals", voidGame},
	{"pair", "ID", "use this database with the room store that has that id", pairDatabase},
}

func adminUsage() string {
	var usage strings.Builder
	for _, action := range adminActions {
		fmt.Fprintf(&usage, "  %-36s %s\n", "server admin "+action.name+" "+action.args, action.does)
	}
	return usage.String()
}

func runAdmin(ctx context.Context, c config, args []string, stdout io.Writer) (err error) {
	var action adminAction
	for _, one := range adminActions {
		if len(args) == 1+len(strings.Fields(one.args)) && args[0] == one.name {
			action = one
		}
	}
	switch path, isFile := strings.CutPrefix(c.database, "sqlite:"); {
	case action.run == nil:
		return usageError{errors.New("admin takes one of these:\n" + strings.TrimRight(adminUsage(), "\n"))}
	case c.database == "":
		return usageError{errors.New("admin needs the server's --database")}
	case isFile && action.name != "pair":
		// Opening would make an empty one, and report that the account does not exist.
		if _, err := os.Stat(path); err != nil {
			return fmt.Errorf("give admin the server's --data or --database: %w", err)
		}
	}
	parts, err := build(ctx, c, false)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, parts.close()) }()
	service := parts.Community
	ctx, cancel := context.WithTimeout(ctx, adminTimeout)
	defer cancel()
	if err := service.DB.Prepare(ctx, nil); err != nil {
		return err
	}
	report, err := action.run(ctx, service, args[1:])
	if err == nil {
		fmt.Fprintln(stdout, report)
	}
	return err
}

// accountAction is given the account that the first argument names, and the other arguments.
type accountAction func(ctx context.Context, s *players.Registrar, account players.Account, args []string) (string, error)

func onAccount(act accountAction) func(context.Context, *community.Service, []string) (string, error) {
	return func(ctx context.Context, s *community.Service, args []string) (string, error) {
		account, err := s.Players.ByHandle(ctx, args[0])
		if err != nil {
			return "", err
		}
		return act(ctx, s.Registrar, account, args[1:])
	}
}

func rename(ctx context.Context, s *players.Registrar, account players.Account, args []string) (string, error) {
	return fmt.Sprintf("%s is now %s.", account.Handle, args[0]), s.Rename(ctx, account, args[0])
}

func setMuted(muted bool, report string) accountAction {
	return func(ctx context.Context, s *players.Registrar, account players.Account, _ []string) (string, error) {
		return fmt.Sprintf(report, account.Handle), s.SetMuted(ctx, account, muted)
	}
}

func setClosed(closed bool, report string) accountAction {
	return func(ctx context.Context, s *players.Registrar, account players.Account, _ []string) (string, error) {
		return fmt.Sprintf(report, account.Handle), s.SetClosed(ctx, account, closed)
	}
}

func resetPassword(ctx context.Context, s *players.Registrar, account players.Account, _ []string) (string, error) {
	password, recovery, err := s.ResetPassword(ctx, account)
	return fmt.Sprintf("%s is signed out everywhere.\nPassword:      %s\nRecovery code: %s", account.Handle, password, recovery), err
}

func voidGame(ctx context.Context, s *community.Service, args []string) (string, error) {
	code, err := proto.ParseCode(args[0])
	if err != nil {
		return "", usageError{err}
	}
	number, err := strconv.Atoi(args[1])
	if err != nil || number < 1 {
		return "", usageError{fmt.Errorf("%q is not the number of a game: they count from 1", args[1])}
	}
	counted, err := s.Archive.Void(ctx, code, number)
	if !counted {
		return fmt.Sprintf("Game %d of %s already counts for nothing.", number, code), err
	}
	return fmt.Sprintf("Game %d of %s no longer counts.", number, code), err
}

func pairDatabase(ctx context.Context, s *community.Service, args []string) (string, error) {
	return fmt.Sprintf("The %s now belongs with the room store %s.", s.DB, args[0]), s.DB.SetServiceID(ctx, args[0])
}
