package groups

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// Progress returns the grid of a class's pupils against its assignments, for a teacher.
func (s *Service) Progress(ctx context.Context, code string, by table.Person) (*proto.ClassProgress, error) {
	g, err := open(ctx, s.db, code, by, mayTeach)
	if err != nil {
		return nil, err
	}
	members, err := s.memberPage(ctx, g, "", 0) // a page holds the largest class
	if err != nil {
		return nil, err
	}
	progress := &proto.ClassProgress{Pupils: []proto.PupilProgress{}}
	if progress.Assignments, err = assignmentsOf(ctx, s.db, code); err != nil {
		return nil, err
	}
	members = slices.DeleteFunc(members, func(m proto.Member) bool { return m.Role != proto.RoleMember })
	slices.SortFunc(members, func(a, b proto.Member) int { return strings.Compare(a.Handle, b.Handle) })
	sortByName(members, func(m proto.Member) string { return m.Name })
	ids := make([]string, len(members))
	for i, m := range members {
		ids[i] = m.Player
	}
	done, err := stepsDone(ctx, s.db, progress.Assignments, ids)
	if err != nil {
		return nil, err
	}
	for _, m := range members {
		progress.Pupils = append(progress.Pupils, proto.PupilProgress{Member: m, Done: done[m.Player]})
	}
	return progress, nil
}

// Mistakes returns the commonest kinds of mistake in a class's recent games, for a teacher. They are
// apart from Progress since they cost more to read, and change more slowly.
func (s *Service) Mistakes(ctx context.Context, code string, by table.Person) (*proto.ClassMistakes, error) {
	if _, err := open(ctx, s.db, code, by, mayTeach); err != nil {
		return nil, err
	}
	pupils, err := db.Column[string](ctx, s.db, "SELECT player FROM members WHERE group_code = $1 AND role = 'member'", code)
	if err != nil {
		return nil, err
	}
	kinds, err := s.study.Commonest(ctx, pupils)
	return &proto.ClassMistakes{Mistakes: kinds}, err
}

// Homework returns what a pupil has been set, and how far they have got.
func (s *Service) Homework(ctx context.Context, by table.Person) (_ *proto.Homework, err error) {
	if by.Class == "" {
		return nil, proto.Refuse(proto.NotFound, "groups.noClass")
	}
	var work proto.Homework
	if work.Class, err = find(ctx, s.db, by.Class, by); err != nil {
		return nil, err
	}
	err = s.db.QueryRowContext(ctx, "SELECT released FROM members WHERE group_code = $1 AND player = $2", by.Class, by.Player).Scan(&work.Released)
	if err != nil {
		return nil, err
	}
	if work.Assignments, err = assignmentsOf(ctx, s.db, by.Class); err != nil {
		return nil, err
	}
	done, err := stepsDone(ctx, s.db, work.Assignments, []string{by.Player})
	work.Done = done[by.Player]
	return &work, err
}

// Needs is the source of a pupil's assignments that are still to be done.
func (s *Service) Needs(ctx context.Context, who table.Person) (needs []proto.Need, err error) {
	if who.Class == "" {
		return nil, nil
	}
	work, err := s.Homework(ctx, who)
	if err != nil {
		return nil, err
	}
	for i, a := range work.Assignments {
		if work.Done[i] < a.Count && a.Due.After(time.Now()) {
			needs = append(needs, proto.Need{Key: "assignment " + a.ID, Kind: proto.NeedAssignment, Group: who.Class, Names: []string{work.Class.Name}, Deadline: a.Due})
		}
	}
	return needs, nil
}

// stepsDone returns, for each of some pupils, how many steps of each assignment they have done.
func stepsDone(ctx context.Context, q db.Querier, assignments []proto.Assignment, pupils []string) (map[string][]int, error) {
	done, column := make(map[string][]int, len(pupils)), map[string]int{}
	for _, player := range pupils {
		done[player] = make([]int, len(assignments))
	}
	if len(pupils) == 0 || len(assignments) == 0 {
		return done, nil
	}
	exercises := map[string][]int{} // the columns that each counts in
	for i, a := range assignments {
		column[a.ID] = i
		for n := 0; a.Kind == proto.TaskLesson && n < a.Count; n++ {
			key := a.Subject + "/" + strconv.Itoa(n)
			exercises[key] = append(exercises[key], i)
		}
	}
	var args db.Args
	in := args.List(pupils)
	_, err := db.All(ctx, q, func(rows *sql.Rows, _ *struct{}) error {
		var player, id string
		var steps int
		err := rows.Scan(&player, &id, &steps)
		if i, known := column[id]; known && err == nil {
			done[player][i] = min(steps, assignments[i].Count)
		}
		return err
	}, "SELECT player, assignment, steps FROM assignment_steps WHERE player IN "+in, args...)
	if err != nil || len(exercises) == 0 {
		return done, err
	}
	_, err = db.All(ctx, q, func(rows *sql.Rows, _ *struct{}) error {
		var player string
		var document []byte
		if err := rows.Scan(&player, &document); err != nil {
			return err
		}
		var learnt struct{ Exercises []string }
		_ = json.Unmarshal(document, &learnt) // A client may store any object, and one pupil's must not hide the class's.
		for _, key := range slices.Compact(slices.Sorted(slices.Values(learnt.Exercises))) {
			for _, i := range exercises[key] {
				done[player][i]++
			}
		}
		return nil
	}, "SELECT player, document FROM player_data WHERE name = '"+players.ProgressDocument+"' AND player IN "+in, args...)
	return done, err
}

// ProgressSheet is Progress as the rows of a spreadsheet. A heading gives a task, its steps and its day in UTC.
func (s *Service) ProgressSheet(ctx context.Context, code string, by table.Person) ([][]string, error) {
	progress, err := s.Progress(ctx, code, by)
	if err != nil {
		return nil, err
	}
	rows := [][]string{{"name", "handle", "tasks_done"}}
	for _, a := range progress.Assignments {
		rows[0] = append(rows[0], fmt.Sprintf("%s (of %d, due %s)", strings.TrimSpace(string(a.Kind)+" "+a.Subject), a.Count, a.Due.Format(time.DateOnly)))
	}
	for _, p := range progress.Pupils {
		var finished int
		steps := make([]string, len(p.Done))
		for i, done := range p.Done {
			if steps[i] = strconv.Itoa(done); done == progress.Assignments[i].Count {
				finished++
			}
		}
		rows = append(rows, append([]string{p.Name, p.Handle, strconv.Itoa(finished)}, steps...))
	}
	return rows, nil
}
