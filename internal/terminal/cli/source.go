package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

const sourceHelp = `A file needs no server. It may be a Doublecross record, a .dbl file of KSquares or Dabble,
Little Golem's moves, the Chinese contest's JSON, or OpenSpiel action ids with --size;
"-" is standard input. A room's code means its latest finished game.`

var formats = []string{
	string(record.FormatDoublecross), string(record.FormatKSquares), string(record.FormatDabble), string(record.FormatLittleGolem),
	string(record.FormatContest), string(record.FormatOpenSpiel), string(record.FormatDiagram),
}

type loader func(ctx context.Context, source string) (study.Game, error)

// gameArgument is [app.positionArgument] for a command that needs the moves.
func (a *app) gameArgument(command *cobra.Command) loader {
	load := a.positionArgument(command)
	return func(ctx context.Context, source string) (study.Game, error) {
		g, err := load(ctx, source)
		if err == nil && g.Format == record.FormatDiagram {
			err = errors.New("that is a diagram, which has no moves: use the analyse command")
		}
		return g, err
	}
}

// positionArgument has a command take a game or a diagram by file, code or link, and returns what loads it.
func (a *app) positionArgument(command *cobra.Command) loader {
	command.Args = takes(1, 1, "a file, code or link")
	sizeText := command.Flags().String("size", "", "the board's `COLSxROWS` in boxes, for a file that does not state it")
	formatText := command.Flags().String("format", "", "the file's `FORMAT`, if it fits two: "+messages.List(formats, "or"))
	number := command.Flags().Uint("game", 0, "game `N` of the room, counting from 1")
	complete(command, "format", formats)

	return func(ctx context.Context, source string) (g study.Game, err error) {
		var options record.Options
		if options.Format, err = record.ParseFormat(*formatText); err != nil {
			return g, usageError{fmt.Errorf("--format: %w", err)}
		}
		if *sizeText != "" {
			if options.Size, err = game.ParseSize(*sizeText); err != nil {
				return g, usageError{fmt.Errorf("--size: %w", err)}
			}
		}
		if source == "" && command.Flags().NArg() == 0 {
			return study.Empty(cmp.Or(options.Size, proto.DefaultSettings().Size()))
		}
		if info, err := os.Stat(source); err == nil && info.IsDir() {
			return g, fmt.Errorf("%s is a folder: name one game's file", source)
		} else if err == nil || source == "-" {
			return readGame(source, options)
		}
		where, err := address.ParseRoom(source, a.server)
		switch {
		case err != nil && strings.Contains(source, "://"):
			return g, usageError{err}
		case err != nil:
			if _, err := readGame(source, options); !errors.Is(err, os.ErrNotExist) {
				return g, err
			}
			return g, fmt.Errorf("there is no file %q, and that is not a room's code or link", source)
		}
		where.Game = cmp.Or(int(min(*number, 1<<30)), where.Game)
		return a.fetchGame(ctx, where)
	}
}

// readGame says on standard error what the file leaves open.
func readGame(path string, options record.Options) (g study.Game, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil { //nolint:gosec // the user named it
			return g, err
		}
		defer func() { _ = file.Close() }()
	}
	reading, err := record.Read(file, options)
	if errors.Is(err, record.ErrNeedSize) {
		return g, usageError{fmt.Errorf("%s: %w: add --size, such as --size 5x5", file.Name(), err)}
	}
	if err != nil {
		return g, fmt.Errorf("%s: %w", file.Name(), err)
	}
	if g = study.FromFile(reading); g.Doubt() != "" {
		fmt.Fprintln(os.Stderr, g.Doubt())
	}
	return g, nil
}

func (a *app) fetchGame(ctx context.Context, where address.Room) (study.Game, error) {
	service, err := a.service(where.Server)
	if err != nil {
		return study.Game{}, err
	}
	if where.Game == 0 {
		where.Game = 1 // an imported game has no room
		if room, err := service.Room(ctx, where.Code); err == nil && room.Status == proto.Finished {
			where.Game = room.Game
		} else if err == nil {
			where.Game = max(room.Game-1, 1)
		} else if !proto.IsRefusal(err, proto.NotFound) {
			return study.Game{}, service.Explain(err)
		}
	}
	room, err := service.Game(ctx, where.Code, where.Game)
	if err != nil {
		return study.Game{}, service.Explain(err)
	}
	if room.Status == proto.Waiting {
		return study.Game{}, errors.New("that game has not begun")
	}
	if _, err := live.Check(&room); err != nil {
		return study.Game{}, err
	}
	return study.FromRoom(room)
}

// linkedMove returns the move that a replay link names, as in /r/K7QM2X4P/1#33.
func linkedMove(link string) (ply int, ok bool) {
	_, fragment, _ := strings.Cut(link, "#")
	ply, err := strconv.Atoi(fragment)
	return ply, err == nil && ply >= 0
}

// moveFlag gives a command --move, and returns what finds the ply that the flag or the link names.
func moveFlag(command *cobra.Command) func(g study.Game, source string) (int, error) {
	move := command.Flags().Int("move", 0, "the position after move `N` (default: the link's, or the last)")
	return func(g study.Game, source string) (int, error) {
		last := g.Game.Ply()
		switch linked, isLinked := linkedMove(source); {
		case !command.Flags().Changed("move") && isLinked:
			return min(linked, last), nil
		case !command.Flags().Changed("move"):
			return last, nil
		case g.Format == record.FormatDiagram:
			return 0, usageError{errors.New("a diagram has no moves for --move to choose from")}
		case *move < 0 || *move > last:
			return 0, usageError{fmt.Errorf("--move must be 0 to %d in this game", last)}
		}
		return *move, nil
	}
}
