package groups

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"strconv"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// season adds up the standings, as they are now, of the tournaments that began in a group's season.
// It returns the best lines of those who are still members.
func (s *Service) season(ctx context.Context, g proto.GroupSummary, most int) ([]proto.SeasonLine, error) {
	until := int64(math.MaxInt64)
	if !g.SeasonUntil.IsZero() {
		until = g.SeasonUntil.UnixMilli()
	}
	lines, err := db.All(ctx, s.db, func(rows *sql.Rows, l *proto.SeasonLine) error {
		return rows.Scan(&l.Player, &l.Handle, &l.Points, &l.Tournaments)
	}, `SELECT player, handle, points, played FROM (
			SELECT player, SUM(points) AS points, COUNT(*) AS played FROM tournament_entrants e
			WHERE group_code = $1 AND began_at >= $2 AND began_at < $3 GROUP BY player
			HAVING EXISTS (SELECT 1 FROM members m WHERE m.group_code = $1 AND m.player = e.player AND role IN ('leader', 'member'))
			ORDER BY points DESC, played, player LIMIT $4
		) best JOIN players ON id = player WHERE NOT closed ORDER BY points DESC, played, player`, g.Code, g.SeasonFrom.UnixMilli(), until, most)
	for i := range lines {
		if lines[i].Rank = i + 1; i > 0 && lines[i].Points == lines[i-1].Points {
			lines[i].Rank = lines[i-1].Rank
		}
	}
	return lines, err
}

// SeasonSheet returns the whole of a season as the rows of a spreadsheet. A teacher gets real names.
func (s *Service) SeasonSheet(ctx context.Context, code string, by table.Person) ([][]string, error) {
	g, err := open(ctx, s.db, code, by, mayLook)
	if err != nil {
		return nil, err
	}
	lines, err := s.season(ctx, g, proto.MaxMembers)
	if err != nil {
		return nil, err
	}
	names, err := s.RealNames(ctx, code, by)
	rows := [][]string{{"rank", "name", "handle", "points", "tournaments"}}
	for _, l := range lines {
		rows = append(rows, []string{
			strconv.Itoa(l.Rank), cmp.Or(names[l.Player], l.Handle), l.Handle, strconv.FormatFloat(l.Points, 'f', -1, 64), strconv.Itoa(l.Tournaments),
		})
	}
	return rows, err
}
