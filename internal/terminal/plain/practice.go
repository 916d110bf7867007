package plain

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/terminal/board"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/practice"
	"github.com/doublecross/doublecross/internal/terminal/slash"
	"github.com/doublecross/doublecross/proto"
)

const practiceHelp = "draw an edge by typing its two points, each as x y; or type /hint, /next or /quit"

// Practise sets one task after another, until there are no more or the input ends.
// Input that ends in the middle of a task, or before any is solved, is an error.
func (c *Console) Practise(ctx context.Context, s *practice.Session) error {
	defer c.endPrompt()
	defer c.stopListening()
	c.listen(ctx, "")
	for solved := false; ; solved = true {
		step, err := s.Next(ctx)
		if err != nil || step.Game == nil {
			return err
		}
		c.Say("%s", step.Task.Title)
		c.sayParagraphs(step.Task.Text)
		c.sayPosition(step.Game, step.Task)
		c.sayParagraphs(step.Remarks)
		if !solved && c.typed {
			c.Say(practiceHelp)
		}
		begun, err := c.solve(ctx, s, step)
		switch {
		case errors.Is(err, io.EOF) && (c.typed || solved && !begun):
			return nil
		case errors.Is(err, io.EOF):
			return errors.New("the input ended before the position was solved")
		case err != nil:
			return err
		}
		c.Say("")
	}
}

// solve returns once a task is solved or skipped. It reports whether a move was tried.
func (c *Console) solve(ctx context.Context, s *practice.Session, step practice.Step) (begun bool, err error) {
	for c.first = nil; step.Verdict != proto.VerdictSolved; {
		c.askForPoint("You")
		text, err := c.read(ctx)
		if err != nil {
			return begun, err
		}
		switch name, _ := slash.Split(text); {
		case text == "":
			continue
		case !strings.HasPrefix(text, "/"):
			edge, refusal := c.enterEdge(step.Game, text)
			if c.sayRefusal(refusal, step.Game, step.Task.Marks()); refusal != nil || edge == game.None {
				continue
			}
			begun = true
			step, err = s.Try(ctx, edge)
		case name == "hint" && c.typed:
			step, err = s.WarnOrHint(ctx)
		case name == "hint":
			step, err = s.Hint(ctx)
		case name == "next":
			return begun, nil
		case name == slash.Quit:
			return begun, ErrQuit
		default:
			c.Say(practiceHelp)
			continue
		}
		if err != nil {
			return begun, err
		}
		c.sayStep(step)
	}
	return begun, nil
}

func (c *Console) read(ctx context.Context) (string, error) {
	for {
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case needs := <-c.needs:
			c.sayCalls(needs, "")
		case line := <-c.input.Next():
			c.input.Received()
			return c.accept(line)
		}
	}
}

// sayStep tells how play would go on, and shows the position in which the player is to move.
func (c *Console) sayStep(step practice.Step) {
	names := step.Task.Names()
	if step.Verdict == proto.VerdictRight {
		c.sayParagraphs(describe.Line(step.From, step.Reply, names))
		c.sayPosition(step.Game, step.Task)
	}
	c.sayParagraphs(step.Remarks)
	if step.Verdict == proto.VerdictRight || step.Verdict == "" {
		return
	}
	if len(step.Reply) > 0 {
		c.Say("best play from there:")
	}
	c.sayParagraphs(describe.Line(step.From, step.Reply, names))
	c.sayPosition(position.After(step.From, step.Reply...), step.Task)
	if step.Verdict == proto.VerdictWrong {
		c.Say("\ntry again")
		c.sayPosition(step.Game, step.Task)
	}
}

func (c *Console) sayPosition(g *game.Game, task practice.Task) {
	c.Say("\n%s%s", board.Text(g, task.Marks()), strings.Join(describe.NamedScores(task.Names(), g.Scores()), ", "))
}

func (c *Console) sayParagraphs(paragraphs []string) {
	for _, paragraph := range paragraphs {
		c.Say("%s", describe.Wrap(paragraph))
	}
}
