package cli

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/internal/terminal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func (a *app) botCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "bot CODE_OR_LINK [flags] -- COMMAND...",
		Short: "Seat your own engine in a room",
		Long: "Seat a program that speaks the engine protocol in a room, and exit when the game ends.\n" +
			"Run again under the same name, it returns to its seat.",
		Example: a.examples("bot K7QM2X4P -- python3 bot.py", "bot https://example.com/r/K7QM2X4P --name Deep --stay -- ./deep --depth 9"),
		Args: func(command *cobra.Command, args []string) error {
			if dash := command.ArgsLenAtDash(); dash < 1 || dash == len(args) {
				return errors.New("bot needs a room's code or link, then --, then the engine's command")
			}
			return nil
		},
	}
	program := &engine.Program{}
	name := command.Flags().String("name", "", "the `NAME` on its seat (default: from the command)")
	stay := command.Flags().Bool("stay", false, "stay for rematches, until interrupted")
	ms := msFlag(command, 1000, "it may think for `N` milliseconds over each edge, or less if its clock is short")
	graceFlag(command, &program.Grace)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, dash := command.Context(), command.ArgsLenAtDash()
		room, err := a.parseRoom(strings.Join(args[:dash], " "))
		if err != nil {
			return err
		}
		program.Command = args[dash:]
		if err := program.Find(); err != nil {
			return usageError{err}
		}
		defer program.Close()
		service, err := a.programService(room.Server, proto.CleanName(cmp.Or(*name, nameOf(program.Command))))
		if err != nil {
			return err
		}
		t, err := service.Enter(ctx, room.Code, true)
		if err != nil {
			return err
		}
		defer t.Close()
		if t.TurnedAway() {
			return errors.New("the room has no seat free")
		}
		seat := engine.Seat{Program: program, Table: t, Budget: time.Duration(*ms) * time.Millisecond, Stay: *stay, Out: os.Stdout, Progress: os.Stderr}
		if err := seat.Play(ctx); !*stay || ctx.Err() == nil {
			return err
		}
		return nil
	}
	return command
}

// programService returns a program at a server. It is a player of its own, so that its owner can play against it.
func (a *app) programService(server, name string) (*table.Service, error) {
	owner, err := profile.Open(a.configDir)
	if err != nil {
		return nil, err
	}
	options := client.Options{Token: owner.ProgramToken(server, name), Name: name, Program: true}
	return &table.Service{Client: client.New(server, options), Server: server, Name: name}, nil
}

// nameOf names an engine after its script, if its command seems to have one, and else its program.
func nameOf(command []string) string {
	script := slices.IndexFunc(command[1:], func(word string) bool {
		info, err := os.Stat(word)
		return err == nil && !info.IsDir()
	})
	return filepath.Base(command[script+1])
}
