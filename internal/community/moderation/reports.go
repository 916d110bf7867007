package moderation

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	mostOpenPerPlayer = 20
	// Once so many reports are open, only an address that has made none lately may add one.
	mostOpen = 5000
	// mostLines bounds a report's chat, which grows if the report is made again.
	mostLines = 200
)

// Report files a report, and returns its id. Making one again while it is open adds to it what is new.
func (s *Service) Report(ctx context.Context, wish proto.ReportRequest, by table.Person) (*proto.Receipt, error) {
	var bill limit.Bill
	defer bill.Refund()
	if err := bill.Take(s.reportsPerAddress, by.Address, 1); err != nil {
		return nil, err
	}
	report, err := s.gather(ctx, wish, by)
	if err != nil {
		return nil, err
	}
	if err := s.db.Tx(ctx, func(tx *db.Tx) error { return s.file(ctx, tx, report, by.Address) }); err != nil {
		return nil, err
	}
	bill.Keep()
	return &proto.Receipt{ID: report.ID}, nil
}

// gather checks a request, and returns the report with its evidence.
func (s *Service) gather(ctx context.Context, wish proto.ReportRequest, by table.Person) (_ *proto.Report, err error) {
	r := &proto.Report{Reason: wish.Reason, By: by.Player, ByName: by.Handle, At: s.now(), Chat: []proto.Chat{}}
	if !slices.Contains(proto.ReportReasons(), wish.Reason) {
		return nil, proto.Refuse(proto.BadRequest, "moderation.badReason")
	}
	if r.Text, err = cleanText(strings.Join(strings.Fields(wish.Text), " "), proto.MaxReportLength); err != nil {
		return nil, err
	}
	if r.Scene, err = parseScene(wish.Scene); err != nil {
		return nil, err
	}
	if wish.Player != "" {
		if r.Player, err = s.parts.Players.Find(ctx, wish.Player, by.Player); err != nil {
			return nil, err
		}
	}
	if err := s.lookAt(ctx, r, wish.Player); err != nil {
		return nil, err
	}
	switch {
	case r.Player == "" && r.Name == "":
		return nil, proto.Refuse(proto.BadRequest, "moderation.noPlayer")
	case r.Player == by.Player:
		return nil, proto.Refuse(proto.BadRequest, "moderation.notYourself")
	case r.Name == "":
		// The reporter is told this name later, so it must not be the handle behind an alias.
		if r.Name = proto.CleanName(wish.Player); wish.Player == r.Player {
			r.Name, err = s.nameFor(ctx, r.Player, by.Player)
		}
	}
	return r, err
}

// nameFor is nameOf for a reporter, to whom another class's pupil is nobody.
func (s *Service) nameFor(ctx context.Context, player, reporter string) (string, error) {
	if hidden, err := players.Hidden(ctx, s.db, player, reporter); hidden || err != nil {
		return table.DeletedName(), err
	}
	return s.nameOf(ctx, player)
}

// lookAt adds what a report's scene shows. shownAs is how the reporter named the player.
func (s *Service) lookAt(ctx context.Context, r *proto.Report, shownAs string) error {
	if venue, code := s.parts.venue(r.Scene); code != "" {
		if venue == nil {
			return notFound(code)
		}
		place, err := venue.Describe(ctx, code)
		if r.Player == "" {
			r.Player, r.Name = place.Player, place.Name
		}
		return err
	}
	if r.Room == "" {
		return nil
	}
	room, chat, err := s.parts.Rooms.Evidence(r.Room)
	if err != nil {
		return err
	}
	r.Chat, r.Game = chat, min(cmp.Or(r.Game, room.Game), room.Game)
	note := func(player, name string) {
		if player != "" && (player == r.Player || player == shownAs) {
			r.Name = name
		} else if player == r.By {
			r.ByName = name
		}
	}
	for _, line := range chat {
		note(line.Player, line.Name)
	}
	for _, seat := range room.Seats {
		note(seat.Player, seat.Name)
	}
	return nil
}

func (s *Service) file(ctx context.Context, tx *db.Tx, r *proto.Report, address string) error {
	if err := players.Hold(ctx, tx); err != nil {
		return err
	}
	if err := tx.Lock(ctx, "reports of "+r.By); err != nil {
		return err
	}
	own, err := readReports(ctx, tx, "made_by = $1 AND status = 'open'", r.By)
	if err != nil {
		return err
	}
	for _, earlier := range own {
		if earlier.Player == r.Player && earlier.Scene == r.Scene && earlier.Reason == r.Reason {
			r.ID = earlier.ID
			return extend(ctx, tx, earlier, r)
		}
	}
	open, err := countOpen(ctx, tx)
	if err != nil {
		return err
	}
	crowd := s.addresses.countReport(address)
	if len(own) >= mostOpenPerPlayer || open >= mostOpen && crowd > 0 {
		limit.Met("open_reports")
		return proto.Refuse(proto.RateLimited, "moderation.tooManyReports")
	}
	r.ID = newID(r.At)
	var args db.Args
	values := args.Add(r.ID, db.Time(&r.At), r.By, r.ByName, crowd, r.Player, r.Name, r.Room, r.Game, r.Tournament, r.Group, string(r.Reason), r.Text, toJSON(r.Chat))
	_, err = tx.ExecContext(ctx, `INSERT INTO reports (id, made_at, made_by, by_name, crowd, player, name, room, game, tournament, group_code, reason, details, chat)
		VALUES `+values, args...)
	return err
}

// extend adds to an open report the words and lines that a repeat of it brings, and takes none away.
func extend(ctx context.Context, tx *db.Tx, earlier proto.Report, again *proto.Report) error {
	known := min(len(earlier.Chat), len(again.Chat))
	for !slices.Equal(earlier.Chat[len(earlier.Chat)-known:], again.Chat[:known]) {
		known--
	}
	chat, text := slices.Concat(earlier.Chat, again.Chat[known:]), earlier.Text
	if !strings.Contains(text, again.Text) && len([]rune(text)) <= proto.MaxReportLength {
		text = strings.TrimSpace(text + " " + again.Text)
	}
	_, err := tx.ExecContext(ctx, "UPDATE reports SET details = $1, chat = $2 WHERE id = $3", text, toJSON(chat[:min(len(chat), mostLines)]), earlier.ID)
	return err
}

func countOpen(ctx context.Context, q db.Querier) (open int, err error) {
	err = q.QueryRowContext(ctx, "SELECT COUNT(*) FROM reports WHERE status = 'open'").Scan(&open)
	return open, err
}

// Reports returns a page of reports. The open ones come first: every address's first, oldest first, then
// every address's second, and so on, so that a flood from one buries no other's. Then come the rest, newest first.
func (s *Service) Reports(ctx context.Context, cursor string) (_ *proto.ReportList, err error) {
	skip, err := strconv.Atoi(cmp.Or(cursor, "0"))
	if err != nil || skip < 0 {
		return nil, proto.Refuse(proto.BadRequest, "accounts.badCursor")
	}
	list := new(proto.ReportList)
	if list.Open, err = countOpen(ctx, s.db); err != nil {
		return nil, err
	}
	open, err := readReports(ctx, s.db, "status = 'open' ORDER BY crowd, id LIMIT $1 OFFSET $2", pageSize+1, skip)
	if err != nil {
		return nil, err
	}
	closed, err := readReports(ctx, s.db, "status <> 'open' ORDER BY id DESC LIMIT $1 OFFSET $2", pageSize+1-len(open), max(0, skip-list.Open))
	if list.Reports = slices.Concat(open, closed); len(list.Reports) > pageSize {
		list.Reports, list.Next = list.Reports[:pageSize], strconv.Itoa(skip+pageSize)
	}
	return list, err
}

func readReports(ctx context.Context, q db.Querier, rest string, args ...any) ([]proto.Report, error) {
	return db.All(ctx, q, func(rows *sql.Rows, r *proto.Report) error {
		var chat []byte
		if err := rows.Scan(&r.ID, db.Time(&r.At), &r.By, &r.ByName, &r.Player, &r.Name, &r.Room, &r.Game, &r.Tournament, &r.Group,
			&r.Reason, &r.Text, &r.Status, &chat, &r.Reported, &r.Punished); err != nil {
			return err
		}
		return json.Unmarshal(chat, &r.Chat)
	}, `SELECT id, made_at, made_by, COALESCE((SELECT handle FROM players p WHERE p.id = r.made_by), by_name),
			player, COALESCE((SELECT handle FROM players p WHERE p.id = r.player), name), room, game, tournament, group_code, reason, details, status, chat,
			(SELECT COUNT(*) FROM reports other WHERE other.player = r.player),
			(SELECT COUNT(*) FROM mod_actions a WHERE a.player = r.player AND a.action IN ('mute', 'ban', 'rename') AND NOT a.undone)
		FROM reports r WHERE `+rest, args...)
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // These values hold only strings, numbers and times.
	}
	return string(data)
}
