package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const defaultPageSize = 30

// Game implements rooms.Archive.
func (a Reader) Game(ctx context.Context, code string, number int) (*proto.Room, error) {
	found, err := a.find(ctx, a.db, code, number)
	if len(found) == 0 || err != nil {
		return nil, err
	}
	return &found[0].Room, nil
}

func (a Reader) find(ctx context.Context, q db.Querier, code string, number int) ([]stored, error) {
	if number == 0 {
		return readGames(ctx, q, "SELECT "+gameColumns+" FROM games g WHERE code = $1 ORDER BY number DESC LIMIT 1", code)
	}
	return readGames(ctx, q, "SELECT "+gameColumns+" FROM games g WHERE code = $1 AND number = $2", code, number)
}

// Recent implements rooms.Archive.
func (a Reader) Recent(ctx context.Context, player string, limit int) ([]proto.Summary, error) {
	if player == "" {
		return []proto.Summary{}, nil
	}
	list, err := a.Games(ctx, player, player, proto.GameFilter{Limit: min(limit, proto.MaxPageSize)})
	return list.Games, err
}

// Games returns a page of a player's games. Anyone else sees only those that are public or rated.
func (a Reader) Games(ctx context.Context, player, viewer string, filter proto.GameFilter) (proto.GameList, error) {
	games, next, err := a.page(ctx, summaryColumns, player, viewer, filter)
	list := proto.GameList{Games: make([]proto.Summary, len(games)), Next: next}
	for i, g := range games {
		for j, seat := range g.Seats {
			if seat.Player == viewer {
				g.Seats[j].Alias = ""
			}
		}
		list.Games[i] = proto.Summary{
			Code: g.Code, Status: g.Status, Game: g.Game, Cols: g.Cols, Rows: g.Rows, Clock: g.Clock, Opening: g.Opening, Seats: g.Seats,
			Rated: g.Rated, Days: g.Days, Tournament: table.ShownTo(&g.Room, viewer).Tournament, GameID: g.GameID, StartedAt: g.StartedAt, EndedAt: time.UnixMilli(g.endedAt).UTC(),
			Scores: g.Scores, Winners: g.Winners, Reason: g.Reason, Result: g.Result, Voided: g.Voided, Helped: g.Helped, Epoch: g.Epoch, Offline: g.Offline,
		}
	}
	return list, err
}

// WholeGames is Games with each game's moves. It returns the cursor of the next page, or "".
func (a Reader) WholeGames(ctx context.Context, player, viewer string, filter proto.GameFilter) ([]*proto.Room, string, error) {
	games, next, err := a.page(ctx, gameColumns, player, viewer, filter)
	rooms := make([]*proto.Room, len(games))
	for i := range games {
		rooms[i] = &games[i].Room
	}
	return rooms, next, err
}

func (a Reader) page(ctx context.Context, columns, player, viewer string, filter proto.GameFilter) (games []stored, next string, err error) {
	limit := cmp.Or(filter.Limit, defaultPageSize)
	if limit < 1 || limit > proto.MaxPageSize {
		return nil, "", proto.Refuse(proto.BadRequest, "accounts.badLimit", "max", proto.MaxPageSize)
	}
	var args db.Args
	conditions, err := filterConditions(&args, filter)
	if err != nil {
		return nil, "", err
	}
	conditions = append(conditions, "player = "+args.Add(player), "NOT extra")
	if viewer != player {
		conditions = append(conditions, "listed")
	}
	if filter.Opponent != "" {
		opponent, err := a.opponentID(ctx, filter.Opponent, viewer)
		if err != nil {
			return nil, "", err
		}
		conditions = append(conditions, "opponent = "+args.Add(opponent))
	}
	games, err = readGames(ctx, a.db, fmt.Sprintf(`SELECT %s FROM (SELECT game FROM seats WHERE %s ORDER BY ended_at DESC, game DESC LIMIT %d) s
		JOIN games g ON g.id = s.game ORDER BY g.ended_at DESC, g.id DESC`, columns, strings.Join(conditions, " AND "), limit+1), args...)
	if len(games) > limit {
		games = games[:limit]
		next = fmt.Sprintf("%d_%s", games[limit-1].endedAt, games[limit-1].id)
	}
	return games, next, err
}

var cursorForm = regexp.MustCompile(`^(\d{1,18})_([[:graph:]]+)$`)

func filterConditions(args *db.Args, filter proto.GameFilter) (conditions []string, err error) {
	switch kind := strings.ToLower(filter.Kind); kind {
	case "":
	case "rated", "casual":
		conditions = append(conditions, "rated = "+args.Add(kind == "rated"))
	default:
		return nil, proto.Refuse(proto.BadRequest, "accounts.badKind")
	}
	switch result := strings.ToLower(filter.Result); result {
	case "":
	case win, draw, loss:
		conditions = append(conditions, "result = "+args.Add(result))
	default:
		return nil, proto.Refuse(proto.BadRequest, "accounts.badResult")
	}
	if filter.Size != "" {
		size, err := game.ParseSize(filter.Size)
		if err != nil {
			return nil, proto.Refuse(proto.BadRequest, "accounts.badSize")
		}
		conditions = append(conditions, "size = "+args.Add(sizeKey(size)))
	}
	if filter.Cursor != "" {
		parts := cursorForm.FindStringSubmatch(filter.Cursor)
		if parts == nil {
			return nil, proto.Refuse(proto.BadRequest, "accounts.badCursor")
		}
		endedAt, _ := strconv.ParseInt(parts[1], 10, 64) // Eighteen digits fit.
		conditions = append(conditions, "(ended_at, game) < "+args.Add(endedAt, parts[2]))
	}
	return conditions, nil
}

// opponentID returns what seats.opponent holds for a handle or a built-in level.
func (a Reader) opponentID(ctx context.Context, name, viewer string) (string, error) {
	if level, isBot := strings.CutPrefix(strings.ToLower(name), botPrefix); isBot && proto.Rank(level) > 0 {
		return botID(level), nil
	}
	account, err := players.ByHandle(ctx, a.db, name, viewer)
	if refused, ok := errors.AsType[*proto.Error](err); ok {
		refused.Code = proto.BadRequest // The player whose games these are was found.
	}
	return account.ID, err
}
