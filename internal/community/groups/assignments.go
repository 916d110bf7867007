package groups

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/rooms"
)

const (
	maxDueDays = 365
	leastBoxes = 16 // of a game that counts as beating a level: on fewer, luck beats any
)

func lessonOf(id string) (proto.Lesson, bool) {
	all := lessons.Course().Lessons
	if i := slices.IndexFunc(all, func(l proto.Lesson) bool { return l.ID == id }); i >= 0 {
		return all[i], true
	}
	return proto.Lesson{}, false
}

func tidyTask(t proto.Task, now time.Time) (proto.Task, error) {
	t.Kind, t.Subject, t.Due = word(t.Kind), word(t.Subject), t.Due.UTC().Truncate(time.Millisecond)
	var known bool
	switch t.Kind {
	case proto.TaskLesson:
		_, known = lessonOf(t.Subject)
		t.Count = 0
	case proto.TaskLevel:
		if known, t.Count = proto.Rank(t.Subject) > 0, 0; known {
			t.Subject = strconv.Itoa(proto.Rank(t.Subject))
		}
	case proto.TaskPuzzles:
		known = t.Subject == "" || slices.Contains(puzzles.Themes(), t.Subject)
		if t.Count < 1 || t.Count > proto.MaxPuzzleCount {
			return t, proto.Refuse(proto.BadRequest, "groups.badCount", "limit", proto.MaxPuzzleCount)
		}
	default:
		return t, proto.Refuse(proto.BadRequest, "groups.badTask", "given", quote(t.Kind))
	}
	switch {
	case !known:
		return t, proto.Refuse(proto.BadRequest, "groups.badSubject", "given", quote(t.Subject))
	case t.Due.Before(now) || t.Due.After(now.AddDate(0, 0, maxDueDays)):
		return t, proto.Refuse(proto.BadRequest, "groups.badDue", "days", maxDueDays)
	}
	return t, nil
}

// Assign sets a class a task. The same task again is the same assignment.
func (s *Service) Assign(ctx context.Context, code string, task proto.Task, by table.Person) (made proto.Assignment, err error) {
	err = s.update(ctx, code, by, mayTeach, func(c *change) error {
		task, err := tidyTask(task, time.Now())
		if err != nil {
			return err
		}
		id := proto.PlayerID(fmt.Sprintln(code, task.Kind, task.Subject, task.Count, task.Due.UnixMilli()))
		err = c.exec(`INSERT INTO assignments (group_code, id, kind, subject, puzzles, due_at, created_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`, id, task.Kind, task.Subject, task.Count, task.Due.UnixMilli(), time.Now().UnixMilli())
		if err != nil {
			return err
		}
		all, err := assignmentsOf(ctx, c.tx, code)
		if err != nil {
			return err
		}
		if len(all) > proto.MaxAssignments {
			return proto.Refuse(proto.RoomFull, "groups.tooManyTasks", "limit", proto.MaxAssignments)
		}
		made = all[slices.IndexFunc(all, func(a proto.Assignment) bool { return a.ID == id })]
		pupils, err := c.members("role = 'member'")
		c.tx.AfterCommit(func() {
			for _, player := range pupils {
				s.rooms.Notify(rooms.PlayerTopic(player))
			}
		})
		return err
	})
	return made, err
}

// Unassign takes an assignment back.
func (s *Service) Unassign(ctx context.Context, code, id string, by table.Person) error {
	return s.update(ctx, code, by, mayTeach, func(c *change) error {
		return c.exec("DELETE FROM assignments WHERE group_code = $1 AND id = $2", proto.CleanName(id))
	})
}

func assignmentsOf(ctx context.Context, q db.Querier, code string) ([]proto.Assignment, error) {
	return db.All(ctx, q, func(rows *sql.Rows, a *proto.Assignment) error {
		var due, createdAt sql.NullInt64
		err := rows.Scan(&a.ID, &a.Kind, &a.Subject, &a.Count, &due, &createdAt)
		a.Due, a.CreatedAt = timeOf(due), timeOf(createdAt)
		lesson, titled := lessonOf(a.Subject)
		if titled {
			a.Title = lesson.Title.Phrase
		}
		if a.Kind == proto.TaskLesson {
			a.Count = len(lesson.Exercises)
		}
		a.Count = max(a.Count, 1)
		return err
	}, "SELECT id, kind, subject, puzzles, due_at, created_at FROM assignments WHERE group_code = $1 ORDER BY due_at, created_at, id", code)
}

// addStep counts one step for a pupil in each assignment that a condition holds of. Its arguments count from $2.
func addStep(ctx context.Context, tx *db.Tx, player, condition string, args ...any) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO assignment_steps (assignment, player, steps)
		SELECT a.id, p.id, 1 FROM players p JOIN assignments a ON a.group_code = p.class WHERE p.id = $1 AND `+condition+`
		ON CONFLICT (assignment, player) DO UPDATE SET steps = assignment_steps.steps + 1`, append([]any{player}, args...)...)
	return err
}

// countPuzzles counts the puzzles that a player has just solved for the first time.
func countPuzzles(ctx context.Context, tx *db.Tx, player string, solved []string) error {
	for _, id := range solved {
		if puzzle, unknown := puzzles.ByID(id); unknown == nil {
			if err := addStep(ctx, tx, player, "a.kind = 'puzzles' AND a.subject IN ('', $2)", puzzle.Theme); err != nil {
				return err
			}
		}
	}
	return nil
}

// CountWin is the archive's hook. It counts a game that a pupil has won by themself against one bot.
func CountWin(ctx context.Context, tx *db.Tx, game *proto.Room) error {
	if len(game.Seats) != 2 || len(game.Winners) != 1 || game.Reason != proto.Complete ||
		game.Helped || game.Epoch > 0 || game.Inherited > 0 || len(game.StandInPlies) > 0 || game.Cols*game.Rows < leastBoxes {
		return nil
	}
	winner, loser := game.Seats[game.Winners[0]], game.Seats[1-game.Winners[0]]
	if winner.Handle == "" || loser.Player != "" {
		return nil
	}
	var beaten []string
	for rank := range proto.Rank(loser.Bot) {
		beaten = append(beaten, strconv.Itoa(rank+1))
	}
	args := db.Args{winner.Player, game.EndedAt.UnixMilli()}
	in := args.List(append(beaten, ""))
	return addStep(ctx, tx, winner.Player, "a.kind = 'level' AND a.created_at <= $2 AND a.subject IN "+in, args[1:]...)
}
