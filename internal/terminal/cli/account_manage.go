package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/save"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) accountCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "account",
		Short:   "List and end your sessions, change the password, export or delete your account",
		Example: a.examples("account sessions", "account end --others", "account export --output susan.zip"),
		Args:    cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return usageError{errors.New("account needs one of sessions, end, bring, password, export and delete")}
		},
	}
	program := command.PersistentFlags().String("bot", "", "the account is your bot's of this `HANDLE`")
	add := func(use, help string, args cobra.PositionalArgs, run func(context.Context, *profile.Login, []string) error) *cobra.Command {
		sub := &cobra.Command{Use: use, Short: help, Args: args, ValidArgsFunction: cobra.NoFileCompletions}
		sub.RunE = func(_ *cobra.Command, args []string) error {
			login, err := a.me.Login(a.server, handleIn(*program))
			if err != nil {
				return err
			}
			if login.Session == "" {
				return fmt.Errorf("nobody is signed in at %s: use the login command", a.server)
			}
			return a.me.As(login, "").Explain(run(sub.Context(), login, args))
		}
		command.AddCommand(sub)
		return sub
	}
	var asJSON, others *bool
	var output *string
	asJSON = jsonFlag(add("sessions", "List the devices that are signed in", noArguments, func(ctx context.Context, login *profile.Login, _ []string) error {
		return listSessions(ctx, a.me.As(login, ""), *asJSON)
	}))
	others = add("end ID", "Sign another device out", takes(0, 1, "a session's id"), func(ctx context.Context, login *profile.Login, args []string) error {
		if *others == (len(args) > 0) {
			return usageError{errors.New("end needs either a session's id or --others")}
		}
		return endSessions(ctx, a.me.As(login, ""), strings.Join(args, ""))
	}).Flags().Bool("others", false, "end every session but this one")
	add("bring", "Give the account your games, tournaments and progress as a guest on this computer", noArguments, a.bringAlong)
	add("password", "Change the password, and sign the other devices out", noArguments, a.changePassword)
	output = outputFlag(add("export", "Download everything that the server keeps about you, in a ZIP file", noArguments, func(ctx context.Context, login *profile.Login, _ []string) error {
		return download(ctx, a.me.As(login, ""), "/api/me/export", *output)
	}))
	add("delete", "Delete the account for good; it asks for the password", noArguments, a.deleteAccount)
	return command
}

func listSessions(ctx context.Context, s *online.Service, asJSON bool) error {
	devices, err := s.Devices(ctx)
	if err != nil {
		return err
	}
	if asJSON {
		return printJSON(map[string]any{"sessions": devices})
	}
	rows := []string{"ID\tSIGNED IN\tLAST SEEN\tDEVICE"}
	for _, d := range devices {
		name := cmp.Or(proto.CleanText(d.Name), "unknown") + map[bool]string{true: " (this one)"}[d.Current]
		rows = append(rows, strings.Join([]string{shortID(d.ID), describe.Date(d.CreatedAt), describe.Date(d.SeenAt), name}, "\t"))
	}
	return printColumns(rows)
}

// endSessions ends another device's session, or with the id "" all of theirs.
func endSessions(ctx context.Context, s *online.Service, id string) error {
	devices, err := s.Devices(ctx)
	if err != nil {
		return err
	}
	devices = slices.DeleteFunc(devices, func(d proto.Device) bool { return d.Current || id != "" && id != d.ID && id != shortID(d.ID) })
	if id != "" && len(devices) == 0 {
		return fmt.Errorf("%q is no other device's session: account sessions lists them, and logout ends this one", id)
	}
	for _, d := range devices {
		if err := s.EndSession(ctx, d.ID); err != nil {
			return err
		}
	}
	_, err = fmt.Println("ended", describe.Count(len(devices), "session"))
	return err
}

func (a *app) changePassword(ctx context.Context, login *profile.Login, _ []string) error {
	input := a.secrets()
	password, err := input.read(ctx, "password")
	if err != nil {
		return err
	}
	newPassword, err := input.readNew(ctx)
	if err != nil {
		return err
	}
	service := a.me.As(login, "")
	if err := service.ChangePassword(ctx, password, newPassword); err != nil {
		return err
	}
	if err := login.SignIn(proto.Session{Token: service.Token(), Player: service.Player(), Handle: login.Handle}); err != nil {
		return fmt.Errorf("the password is changed, but the new session could not be kept, so sign in again: %w", err)
	}
	_, err = fmt.Println("changed the password of", login.Handle)
	return err
}

func (a *app) deleteAccount(ctx context.Context, login *profile.Login, _ []string) error {
	handle := login.Handle
	fmt.Fprintf(os.Stderr, "This deletes %s for good, with its rating and its list of games.\n", handle)
	password, err := a.secrets().read(ctx, "password")
	if err != nil {
		return err
	}
	if err := a.me.As(login, "").DeleteAccount(ctx, password); err != nil {
		return err
	}
	fmt.Println("deleted", handle)
	return login.SignOut()
}

func outputFlag(command *cobra.Command) *string {
	return command.Flags().StringP("output", "o", "", "write it to a new `FILE`")
}

// download copies a server's file to a new one, or else to standard output.
func download(ctx context.Context, s *online.Service, path, output string) error {
	write := func(to io.Writer) error { return s.Download(ctx, path, to) }
	switch {
	case output != "" && output != "-":
		return save.File(output, write)
	case isTerminal(os.Stdout): // a server's bytes could be anything
		return usageError{errors.New("name a file with --output, or redirect the output")}
	}
	return write(os.Stdout)
}
