package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/proto"
)

const adminTimeout = 10 * time.Minute // enough to void or export a long history

// adminAction is one thing that "server admin" does. It goes straight to the database, so it works
// whether or not a server is running. Running nodes follow within seconds.
type adminAction struct {
	name, args, does string // an argument in brackets may be left out, with those after it
	run              adminFunc
}

// adminFunc is given every argument, with "" for those that were left out.
type adminFunc func(ctx context.Context, s *community.Service, args []string) (report string, err error)

var adminActions = []adminAction{
	{"grant", "HANDLE", "make an account a moderator", moderate(onPlayer(proto.ActGrant), "{who} is a moderator.")},
	{"revoke", "HANDLE", "end that", moderate(onPlayer(proto.ActRevoke), "{who} is no longer a moderator.")},
	{"reports", "[PAGE]", "list reports, the open ones first", listReports},
	{"resolve", "REPORT", "settle one as dealt with", moderate(onReport(proto.ActResolve), "The report is resolved.")},
	{"dismiss", "REPORT", "settle one as needing nothing", moderate(onReport(proto.ActDismiss), "The report is dismissed.")},
	{"find", "TEXT", "find a player, a room or a tournament", find},
	{"show", "WHO", "print the history of a handle or a player id", showPlayer},
	{"examine", "WHO", "print the grounds for suspicion", examine},
	{"mute", "WHO [HOURS] [REASON]", "stop their chat; 0 hours is for good", moderate(forATime(proto.ActMute), "{who} is muted.")},
	{"unmute", "WHO", "let them chat again", moderate(onPlayer(proto.ActUnmute), "{who} may chat again.")},
	{"ban", "WHO [HOURS] [REASON]", "stop them playing", moderate(forATime(proto.ActBan), "{who} is banned.")},
	{"unban", "WHO", "let them play again", moderate(onPlayer(proto.ActUnban), "{who} may play again.")},
	{"rename", "WHO [NEW] [HOURS] [REASON]", "give them another name", moderate(forATime(proto.ActRename), "{who} is now {name}.")},
	{"void", "CODE GAME [REASON]", "take a game out of ratings and totals", moderate(voidGame, "Game {game} of {who} no longer counts.")},
	{"void-all", "WHO [REASON]", "do that to all of a player's games", moderate(onPlayer(proto.ActVoid), "The games of {who} no longer count.")},
	{"close-room", "CODE [REASON]", "abort its game, and close it", moderate(closeRoom, "A running server will close room {who}.")},
	{"rename-tournament", "CODE [NEW]", "give it another name", moderate(renameTournament, "{who} is now called {name}.")},
	{"delist", "CODE [REASON]", "take a tournament out of the public list", moderate(delist, "{who} is not listed.")},
	{"log", "[PAGE]", "list what has been done, newest first", listActions},
	{"undo", "ACTION", "take back an entry of that log", moderate(undo, "It is undone.")},
	{"close", "HANDLE", "sign an account out, and ban it for good", onAccount(proto.ActBan, signOut)},
	{"reopen", "HANDLE", "let it sign in again", moderate(onPlayer(proto.ActUnban), "{who} may sign in again.")},
	{"reset-password", "HANDLE", "print a new password and recovery code", onAccount(proto.ActResetPassword, resetPassword)},
	{"export", "HANDLE FILE", "write all that is stored of an account", onAccount(proto.ActExport, exportAccount)},
	{"delete", "HANDLE", "delete an account for good", onAccount(proto.ActDelete, deleteAccount)},
	{"pair", "ID", "use this database with the room store that has that id", pairDatabase},
}

func adminUsage() string {
	var usage strings.Builder
	for _, action := range adminActions {
		fmt.Fprintf(&usage, "  %-46s %s\n", "server admin "+action.name+" "+action.args, action.does)
	}
	return usage.String()
}

func runAdmin(ctx context.Context, c config, args []string, stdout io.Writer) (err error) {
	var action adminAction
	for _, one := range adminActions {
		most := 1 + len(strings.Fields(one.args))
		if len(args) >= most-strings.Count(one.args, "[") && len(args) <= most && args[0] == one.name {
			action, args = one, append(args, make([]string, most-len(args))...)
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

func pairDatabase(ctx context.Context, s *community.Service, args []string) (string, error) {
	return fmt.Sprintf("The %s now belongs with the room store %s.", s.DB, args[0]), s.DB.SetServiceID(ctx, args[0])
}
