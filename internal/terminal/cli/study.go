package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/save"
	"github.com/doublecross/doublecross/internal/terminal/screen"
	"github.com/doublecross/doublecross/internal/terminal/study"
	"github.com/doublecross/doublecross/proto"
)

var errStillOn = errors.New("that game is still being played: it can be studied once it is over")

func (a *app) replayCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "replay FILE|CODE|LINK",
		Short: "Step through a game",
		Long: "Step through a game, with its review beside the board. In a pipe or with --plain, " +
			"it prints the moves and the board instead.\n\n" + sourceHelp,
		Example: a.examples("replay K7QM2X4P", "replay game.dots --move 33"),
	}
	load := a.gameArgument(command)
	findPly := moveFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		g, err := load(command.Context(), args[0])
		if err != nil {
			return err
		}
		ply, err := findPly(g, args[0])
		if err != nil {
			return err
		}
		if a.fullScreen() {
			return screen.Replay(command.Context(), a.screenOptions(), g, ply)
		}
		_, err = fmt.Print(g.Transcript(ply))
		return err
	}
	return command
}

func (a *app) reviewCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "review FILE|CODE|LINK",
		Short: "Show the moves that decided a game",
		Long: "Work back from the end of a two-player game, and show the moves that decided it. " +
			"The headline comes at once, and the rest when the work, which is done on this computer, has gone deeper.\n\n" + sourceHelp,
		Example: a.examples("review K7QM2X4P", "review game.dbl --json", "review actions.txt --size 5x5 --time 1m"),
	}
	load := a.gameArgument(command)
	asJSON := command.Flags().Bool("json", false, "print an entry for each move, as JSON")
	showMe := command.Flags().Bool("show-me", false, "play out each deciding move, and the better one")
	budget := timeFlag(command, "the most `TIME` to spend; more reaches further back")
	command.RunE = func(command *cobra.Command, args []string) error {
		g, err := load(command.Context(), args[0])
		if err != nil {
			return err
		}
		if g.Live {
			return errStillOn
		}
		report := review.NewReport(g.Game)
		heading := "" // what has been printed of it
		progress := progressLine{on: isTerminal(os.Stderr)}
		err = g.Review(command.Context(), *budget, func(line proto.ReviewLine) {
			if report.Add(line); line.Summary != nil && heading == "" && !*asJSON {
				progress.show("")
				heading = g.Heading(report)
				fmt.Print(heading)
			}
			progress.show(g.Progress(report))
		})
		switch progress.show(""); {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(g.Entries(report))
		case heading == "":
			fmt.Print(g.Heading(report))
		case heading != g.Heading(report):
			fmt.Print("After a deeper look:\n" + g.Headline(report))
		}
		_, err = fmt.Print(g.Findings(report, *showMe))
		return err
	}
	return command
}

// progressLine is a line of a terminal's standard error that is written over.
type progressLine struct {
	on    bool
	shown string
}

func (p *progressLine) show(text string) {
	if p.on && text != p.shown {
		fmt.Fprintf(os.Stderr, "\r%*s\r%s", len(p.shown), "", text)
		p.shown = text
	}
}

// timeFlag gives a command --time, and checks it before the command runs.
func timeFlag(command *cobra.Command, help string) *time.Duration {
	budget := command.Flags().Duration("time", review.DefaultBudget, help)
	command.PreRunE = func(*cobra.Command, []string) error {
		if *budget <= 0 || *budget > 24*time.Hour {
			return usageError{errors.New("--time must be more than 0s, and 24h at most")}
		}
		return nil
	}
	return budget
}

func (a *app) analyseCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "analyse [FILE|CODE|LINK]",
		Aliases: []string{"analyze"},
		Short:   "Try moves on a board that shows what each edge leads to",
		Long: "Open an analysis board at a text diagram or the end of a game, or with no argument an empty one. " +
			"In a pipe, or with --plain or --json, it prints what each free edge leads to instead.\n" +
			"The work is done on this computer, and chances are kept apart from proofs.\n\n" + sourceHelp,
		Example: a.examples("analyse position.txt", "analyse K7QM2X4P --move 33", "analyse game.dbl --format dabble --json"),
	}
	load, findPly, asJSON := a.positionArgument(command), moveFlag(command), jsonFlag(command)
	command.Args = takes(0, 1, "a file, code or link")
	budget := timeFlag(command, "the most `TIME` to spend on a position")
	explore := command.Flags().Bool("explorer", false, "also ask the server what was played from the position")
	command.RunE = func(command *cobra.Command, args []string) error {
		source := strings.Join(args, "")
		g, err := load(command.Context(), source)
		if err != nil {
			return err
		}
		if g.Live {
			return errStillOn
		}
		ply, err := findPly(g, source)
		if err != nil {
			return err
		}
		if a.fullScreen() && !*asJSON {
			return screen.Analyse(command.Context(), a.screenOptions(), g, ply, *budget, *explore)
		}
		analysis, err := g.Analyse(command.Context(), ply, *budget)
		if err == nil && *explore {
			analysis.Explorer, err = a.explore(command.Context(), analysis)
		}
		switch {
		case err != nil:
		case *asJSON:
			err = printJSON(analysis)
		default:
			_, err = fmt.Print(g.Describe(analysis))
		}
		return err
	}
	return command
}

func (a *app) explore(ctx context.Context, analysis study.Analysis) (*proto.Explorer, error) {
	if len(analysis.Scores) > 2 {
		return nil, errors.New("the explorer knows only games of two players")
	}
	service, err := a.service(a.server)
	if err != nil {
		return nil, err
	}
	found, err := service.Explore(ctx, analysis.Variation())
	return &found, service.Explain(err)
}

func (a *app) exportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "export FILE|CODE|LINK",
		Short:   "Print a game's record",
		Long:    "Print a game's record in Doublecross's own format, or as OpenSpiel's action ids.\n\n" + sourceHelp,
		Example: a.examples("export K7QM2X4P > game.dots", "export K7QM2X4P --game 2 --output game.dots", "export game.dots --to openspiel"),
	}
	load := a.gameArgument(command)
	output := outputFlag(command)
	written := []string{string(record.FormatDoublecross), string(record.FormatOpenSpiel)}
	to := command.Flags().String("to", written[0], "the `FORMAT` to write: "+messages.List(written, "or"))
	complete(command, "to", written)
	command.RunE = func(command *cobra.Command, args []string) error {
		format, err := record.ParseFormat(*to)
		if err != nil || !slices.Contains(written, string(format)) {
			return usageError{errors.New("--to takes " + messages.List(written, "or"))}
		}
		g, err := load(command.Context(), args[0])
		if err != nil {
			return err
		}
		write := func(w io.Writer) error { return record.Write(w, g.Record) }
		if format == record.FormatOpenSpiel {
			write = func(w io.Writer) error { return writeActions(w, g) }
		}
		if *output == "" || *output == "-" {
			return write(os.Stdout)
		}
		return save.File(*output, write)
	}
	return command
}

// writeActions says on standard error what the list of actions cannot.
func writeActions(w io.Writer, g study.Game) error {
	zero, err := record.WriteActions(w, g.Game)
	if size := g.Game.Size(); err == nil {
		fmt.Fprintf(os.Stderr, "for dots_and_boxes(num_rows=%d,num_cols=%d), in which %s is player 0\n", size.Rows, size.Cols, g.Names()[zero])
	}
	return err
}
