package server

import (
	"archive/zip"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/moderation"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/proto"
)

// A wish turns a command's arguments into a moderator's request. Arguments that were left out are "".
type wish func(args []string) (proto.ActionRequest, error)

// moderate returns a command that goes through the same code as a moderator's page.
func moderate(read wish, report string) adminFunc {
	return func(ctx context.Context, s *community.Service, args []string) (string, error) {
		request, err := read(args)
		if err != nil {
			return "", usageError{err}
		}
		done, err := s.Moderation.Act(ctx, request, moderation.Operator)
		if err != nil {
			return "", err
		}
		if done.Handle != "" && done.Action != proto.ActRename {
			args[0] = done.Handle
		}
		said := strings.NewReplacer("{who}", proto.CleanName(args[0]), "{name}", done.Name, "{game}", strconv.Itoa(done.Game)).Replace(report)
		if !done.Final {
			said += "\nTo undo it: server admin undo " + done.ID
		}
		return said, nil
	}
}

// onPlayer reads WHO, and then a reason.
func onPlayer(action proto.ActionKind) wish {
	return func(args []string) (proto.ActionRequest, error) {
		return proto.ActionRequest{Action: action, Player: args[0], Reason: strings.Join(args[1:], "")}, nil
	}
}

// forATime reads WHO, any NEW name, HOURS and a reason.
func forATime(action proto.ActionKind) wish {
	return func(args []string) (r proto.ActionRequest, err error) {
		r = proto.ActionRequest{Action: action, Player: args[0], Reason: args[len(args)-1]}
		if action == proto.ActRename {
			r.Name = args[1]
		}
		hours := args[len(args)-2]
		if r.Hours, err = strconv.ParseFloat(cmp.Or(hours, "0"), 64); err != nil {
			return r, fmt.Errorf("%q is not a number of hours: 0 is for good", hours)
		}
		return r, nil
	}
}

func voidGame(args []string) (proto.ActionRequest, error) {
	number, err := strconv.Atoi(args[1])
	if err != nil || number < 1 {
		return proto.ActionRequest{}, fmt.Errorf("%q is not the number of a game: they count from 1", args[1])
	}
	code, err := proto.ParseCode(args[0])
	return proto.ActionRequest{Action: proto.ActVoid, Scene: proto.Scene{Room: code, Game: number}, Reason: args[2]}, err
}

func closeRoom(args []string) (proto.ActionRequest, error) {
	return proto.ActionRequest{Action: proto.ActClose, Scene: proto.Scene{Room: args[0]}, Reason: args[1]}, nil
}

func renameTournament(args []string) (proto.ActionRequest, error) {
	return proto.ActionRequest{Action: proto.ActRename, Scene: proto.Scene{Tournament: args[0]}, Name: args[1]}, nil
}

func delist(args []string) (proto.ActionRequest, error) {
	return proto.ActionRequest{Action: proto.ActDelist, Scene: proto.Scene{Tournament: args[0]}, Reason: args[1]}, nil
}

func onReport(action proto.ActionKind) wish {
	return func(args []string) (proto.ActionRequest, error) {
		return proto.ActionRequest{Action: action, Report: args[0]}, nil
	}
}

func undo(args []string) (proto.ActionRequest, error) {
	return proto.ActionRequest{Action: proto.ActUndo, Undoes: args[0]}, nil
}

// accountFunc is given the account that the first argument names, and the other arguments.
type accountFunc func(ctx context.Context, s *community.Service, account players.Account, args []string) (string, error)

// onAccount does what only the operator can to an account, and logs it as an action.
func onAccount(action proto.ActionKind, do accountFunc) adminFunc {
	return func(ctx context.Context, s *community.Service, args []string) (string, error) {
		account, err := s.Players.ByHandle(ctx, args[0], players.Staff)
		if err != nil {
			return "", err
		}
		report, err := do(ctx, s, account, args[1:])
		if err == nil {
			_, err = s.Moderation.Act(ctx, proto.ActionRequest{Action: action, Player: account.ID}, moderation.Operator)
		}
		return report, err
	}
}

func signOut(ctx context.Context, s *community.Service, account players.Account, _ []string) (string, error) {
	return account.Handle + " is closed.", s.Players.SignOutEverywhere(ctx, account.ID)
}

func resetPassword(ctx context.Context, s *community.Service, account players.Account, _ []string) (string, error) {
	password, recovery, err := s.Players.ResetPassword(ctx, account)
	return fmt.Sprintf("%s is signed out everywhere.\nPassword:      %s\nRecovery code: %s", account.Handle, password, recovery), err
}

func deleteAccount(ctx context.Context, s *community.Service, account players.Account, _ []string) (string, error) {
	return account.Handle + " is deleted.", s.DB.Tx(ctx, func(tx *db.Tx) error { return s.Registrar.Remove(ctx, tx, account.ID) })
}

func exportAccount(ctx context.Context, s *community.Service, account players.Account, args []string) (string, error) {
	details, err := s.Details(ctx, account, "")
	if err != nil {
		return "", err
	}
	file, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	files, page := zip.NewWriter(file), s.Download(account.ID, account.ID, proto.GameFilter{Limit: proto.MaxPageSize}, details)
	for more := true; more && err == nil; {
		more, err = page(ctx, files)
	}
	if err = errors.Join(err, files.Close(), file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(args[0]))
	}
	return fmt.Sprintf("All that is stored of %s is in %s.", account.Handle, args[0]), nil
}

func listReports(ctx context.Context, s *community.Service, args []string) (string, error) {
	list, err := s.Moderation.Reports(ctx, args[0])
	if err != nil {
		return "", err
	}
	lines := []string{fmt.Sprintf("Open reports: %d", list.Open)}
	for _, r := range list.Reports {
		lines = append(lines, "", words(r.ID, r.At.Format(time.DateTime), string(r.Status), string(r.Reason), r.Player, r.Name, sceneText(r.Scene), r.Text))
		for _, line := range r.Chat {
			lines = append(lines, fmt.Sprintf("    <%s> %s", line.Name, line.Text))
		}
	}
	return paged(lines, "reports", list.Next), nil
}

func listActions(ctx context.Context, s *community.Service, args []string) (string, error) {
	list, err := s.Moderation.Log(ctx, args[0])
	if err != nil {
		return "", err
	}
	var lines []string
	for _, a := range list.Actions {
		state := ""
		if a.Undone {
			state = "(undone)"
		} else if !a.Until.IsZero() {
			state = "until " + a.Until.Format(time.DateTime)
		}
		lines = append(lines, words(a.ID, a.At.Format(time.DateTime), cmp.Or(a.ByHandle, a.By), string(a.Action),
			cmp.Or(a.Handle, a.Player), sceneText(a.Scene), a.Name, state, a.Reason))
	}
	return cmp.Or(paged(lines, "log", list.Next), "The log is empty."), nil
}

func sceneText(scene proto.Scene) string {
	if scene.Game > 0 {
		return fmt.Sprintf("%s/%d", scene.Room, scene.Game)
	}
	return scene.Room + scene.Tournament + scene.Group
}

func words(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func paged(lines []string, command, next string) string {
	if next != "" {
		lines = append(lines, "", "For more: server admin "+command+" "+next)
	}
	return strings.Join(lines, "\n")
}

func find(ctx context.Context, s *community.Service, args []string) (string, error) {
	return asJSON(s.Moderation.Search(ctx, args[0], moderation.Operator))
}

func showPlayer(ctx context.Context, s *community.Service, args []string) (string, error) {
	return asJSON(s.Moderation.File(ctx, args[0]))
}

func examine(ctx context.Context, s *community.Service, args []string) (string, error) {
	return asJSON(s.Moderation.Suspicion(ctx, args[0], moderation.Operator))
}

func asJSON(value any, err error) (string, error) {
	if err != nil {
		return "", err
	}
	text, err := json.MarshalIndent(value, "", "  ")
	return string(text), err
}
