package cli

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/screen"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) puzzleCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "puzzle [ID_OR_LINK]",
		Short:             "Solve puzzles that suit your rating, with no server",
		Example:           a.examples("puzzle", "puzzle --daily", "puzzle --theme double-cross"),
		Args:              takes(0, 1, "a puzzle's id or link"),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	daily := command.Flags().Bool("daily", false, "begin with today's puzzle")
	theme := command.Flags().String("theme", "", "only puzzles on this `THEME`, which is a lesson's name")
	_ = command.RegisterFlagCompletionFunc("theme", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return puzzles.Themes(), cobra.ShellCompDirectiveNoFileComp // not before they are wanted, since that reads every puzzle
	})
	command.RunE = func(command *cobra.Command, args []string) error {
		var chosen []proto.Puzzle
		if len(args) > 0 && lastPart(args[0]) != "daily" {
			p, err := puzzles.ByID(lastPart(args[0]))
			if err != nil {
				return err
			}
			chosen = append(chosen, p)
		}
		if *daily || len(args) > len(chosen) {
			chosen = append(chosen, puzzles.Daily(time.Now()))
		}
		tasks, err := practice.Puzzles(*theme, chosen...)
		if err != nil {
			return usageError{err}
		}
		return a.practise(command.Context(), tasks)
	}
	return command
}

// lastPart returns the id that a link ends with, or the text itself if it is no link.
func lastPart(link string) string { return path.Base(strings.TrimSpace(link)) }

func (a *app) puzzlesCommand() *cobra.Command {
	command := &cobra.Command{Use: "puzzles", Short: "List the puzzles", Example: a.examples("puzzles", "puzzles --json"), Args: noArguments}
	asJSON := command.Flags().Bool("json", false, "print each puzzle as a line of JSON, with its solution")
	command.RunE = func(*cobra.Command, []string) error {
		rows := []string{"ID\tBOARD\tRATING\tLEVEL\tTHEME"}
		for _, p := range puzzles.All() {
			if !*asJSON {
				rows = append(rows, fmt.Sprintf("%s\t%dx%d\t%d\t%s\t%s", p.ID, p.Cols, p.Rows, p.Rating, p.Difficulty, p.Theme))
			} else if err := printJSON(p); err != nil {
				return err
			}
		}
		if *asJSON {
			return nil
		}
		return printColumns(rows)
	}
	return command
}

func (a *app) lessonCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "lesson [NUMBER_OR_NAME]",
		Short:             "Take a lesson, with no server; with no argument, list them",
		Example:           a.examples("lesson", "lesson 1", "lesson long-chain-rule"),
		Args:              takes(0, 1, "a lesson's number or name"),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return a.listLessons(command.Context())
			}
			lesson, err := practice.FindLesson(lastPart(args[0]))
			if err != nil {
				return usageError{err}
			}
			return a.practise(command.Context(), practice.Lesson(lesson))
		},
	}
}

func (a *app) listLessons(ctx context.Context) error {
	learning, unread := a.me.Learning(a.server)(ctx, nil)
	rows := []string{"NUMBER\tNAME\tSOLVED\tTITLE"}
	for i, lesson := range lessons.Course().Lessons {
		rows = append(rows, fmt.Sprintf("%d\t%s\t%d of %d\t%s", i+1, lesson.ID, practice.Done(lesson, learning), len(lesson.Exercises), lesson.Title.Text))
	}
	return errors.Join(printColumns(rows), unread)
}

func (a *app) practise(ctx context.Context, tasks practice.Tasks) error {
	if a.fullScreen() {
		return screen.Practise(ctx, a.screenOptions(), tasks)
	}
	return unlessQuit(a.console().Practise(ctx, &practice.Session{Tasks: tasks, Keep: a.me.Learning(a.server)}))
}
