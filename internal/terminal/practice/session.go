// Package practice helps a player to improve, with no server: it sets puzzles and lessons, keeps
// what was solved, and chooses the bot that suits them.
package practice

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/engine/solver"
	"github.com/doublecross/doublecross/internal/learn/coach"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/profile"
	"github.com/doublecross/doublecross/proto"
)

const (
	// judgingTime is far more than any exercise needs, so that a slow computer still gets its answer.
	judgingTime = 2 * time.Minute
	// puzzlesKept is how many of the latest puzzles are remembered, as in the browser.
	puzzlesKept = 200
)

// Keeper reads what a player has solved. Unless change is nil, it applies that and keeps the result.
type Keeper func(ctx context.Context, change func(*profile.Learning)) (profile.Learning, error)

// Judge judges a move in an exercise, or gives a hint.
type Judge func(context.Context, proto.Attempt) (proto.Judgement, error)

// Session is a player's way through some tasks. It is not safe for concurrent use.
type Session struct {
	Tasks Tasks
	Keep  Keeper // nil keeps nothing
	Judge Judge  // nil judges on this computer

	task   Task
	moves  []int // the right ones so far, and their replies
	warned bool  // of what a hint costs in this task
	solver *solver.Solver
}

// Step is what a session has to show after each action.
type Step struct {
	Task    Task
	Verdict proto.Verdict // "" unless a move was judged
	Remarks []string
	Warns   bool // nothing has happened, and the remarks say why

	From  *game.Game // the position to show first
	Reply []int      // and the moves to play out from it
	Game  *game.Game // where the player is to move next: after a wrong move, where they were
	Hint  int        // an edge, or [game.None]
}

// Names returns what to call each seat.
func (t Task) Names() []string {
	names := []string{"Opponent", "Opponent"}
	names[t.Board.Turn] = "You"
	return names
}

// Marks returns what is written in each seat's boxes.
func (t Task) Marks() []string { return []string{t.Names()[0][:1], t.Names()[1][:1]} }

// Next begins the next task. The step's Game is nil if there is none.
func (s *Session) Next(ctx context.Context) (Step, error) {
	learning, unread := s.keep(ctx, nil)
	task, more := s.Tasks(learning)
	if !more {
		return Step{}, nil
	}
	s.task, s.moves, s.warned = task, nil, false
	step, err := s.step()
	step.Remarks = append([]string{task.Prompt}, unread...)
	return step, err
}

// Try judges a free edge.
func (s *Session) Try(ctx context.Context, edge int) (Step, error) {
	step, err := s.step()
	if err != nil {
		return step, err
	}
	tried := append(slices.Clip(s.moves), edge)
	judgement, err := s.judge(ctx, proto.Attempt{Moves: tried})
	if err != nil {
		return step, err
	}
	step.Verdict, step.From, step.Reply = judgement.Verdict, position.After(step.Game, edge), judgement.Reply
	switch judgement.Verdict {
	case proto.VerdictWrong:
		why := judgement.Why.Phrase // and not its remedy, which would give the answer away
		step.Remarks = append([]string{"Not that one. " + messages.English(why.Key, why.Args)}, s.count(ctx, false)...)
		return step, nil
	case proto.VerdictSolved:
		step.Remarks = append([]string{s.task.Success}, s.count(ctx, true)...)
	default:
		step.Remarks = []string{"Right. Go on."}
	}
	s.moves, step.Game = slices.Concat(tried, step.Reply), position.After(step.From, step.Reply...)
	return step, nil
}

// Hint finds a move that would be accepted.
func (s *Session) Hint(ctx context.Context) (Step, error) {
	step, err := s.step()
	if err != nil {
		return step, err
	}
	judgement, err := s.judge(ctx, proto.Attempt{Moves: s.moves, Hint: true})
	if err != nil {
		return step, err
	}
	step.Hint = judgement.Best[0]
	step.Remarks = append([]string{fmt.Sprintf("Hint: %v.", step.Game.Size().Edge(step.Hint))}, s.count(ctx, false)...)
	return step, nil
}

// WarnOrHint is Hint for a person, who is first told once if it would cost them rating.
func (s *Session) WarnOrHint(ctx context.Context) (Step, error) {
	if s.warned || s.task.puzzle == nil {
		return s.Hint(ctx)
	}
	if learning, _ := s.keep(ctx, nil); slices.Contains(learning.Tried, s.task.puzzle.ID) {
		return s.Hint(ctx)
	}
	s.warned = true
	step, err := s.step()
	step.Warns, step.Remarks = true, []string{messages.English("study.hintCosts", nil), "Ask again to see the hint."}
	return step, err
}

func (s *Session) step() (Step, error) {
	g, err := position.Game(proto.Variation{Board: s.task.Board, Moves: s.moves})
	return Step{Task: s.task, From: g, Game: g, Hint: game.None}, err
}

func (s *Session) judge(ctx context.Context, attempt proto.Attempt) (proto.Judgement, error) {
	if attempt.Exercise = s.task.Exercise; s.Judge != nil {
		return s.Judge(ctx, attempt)
	}
	if s.solver == nil {
		s.solver = solver.New(0)
	}
	return coach.New(s.solver, coach.Limits{Budget: judgingTime}).Judge(ctx, attempt)
}

// count records a solution, or else a wrong move or a hint, and returns what to say of it.
// Only the first of these to happen in a puzzle changes the rating.
func (s *Session) count(ctx context.Context, solved bool) []string {
	var remarks []string
	p := s.task.puzzle
	_, unkept := s.keep(ctx, func(l *profile.Learning) {
		if solved && s.task.key != "" && !slices.Contains(l.Exercises, s.task.key) {
			l.Exercises = append(l.Exercises, s.task.key)
		}
		if solved && p != nil {
			l.Solved = withLatest(l.Solved, p.ID)
		}
		if p != nil && !slices.Contains(l.Tried, p.ID) {
			before := rating(*l)
			l.Rating, l.Rated, l.Tried = puzzles.Rate(before, *p, solved), l.Rated+1, withLatest(l.Tried, p.ID)
			remarks = []string{fmt.Sprintf("Your puzzle rating: %d (%+d).", l.Rating, l.Rating-before)}
		}
	})
	if unkept != nil {
		return unkept
	}
	return remarks
}

// keep turns a failure into a remark, since practice can go on without its record.
func (s *Session) keep(ctx context.Context, change func(*profile.Learning)) (learning profile.Learning, remarks []string) {
	if s.Keep == nil {
		return learning, nil
	}
	learning, err := s.Keep(ctx, change)
	if err != nil {
		remarks = []string{"Your progress is not being kept: " + proto.CleanText(err.Error()) + "."}
	}
	return learning, remarks
}

func withLatest(ids []string, id string) []string {
	ids = append(slices.DeleteFunc(ids, func(other string) bool { return other == id }), id)
	return ids[max(len(ids)-puzzlesKept, 0):]
}
