package moderation

import (
	"cmp"
	"context"
	"database/sql"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	leastQuery, mostQuery = 2, 200
	mostMatches           = 20 // of each kind
)

// link finds the code or the handle in a link to a room, a tournament, a group or a profile.
var link = regexp.MustCompile(`/(?:r|t|g|players)/([^/?#]+)`)

// Search finds rooms, tournaments and groups by their code or link, tournaments and groups by part of their
// name, accounts by part of their handle, guests by a name that they have used, and anyone by their id.
func (s *Service) Search(ctx context.Context, query string, by table.Person) (*proto.Matches, error) {
	query = strings.TrimPrefix(proto.CleanText(query), "@")
	if length := utf8.RuneCountInString(query); length < leastQuery || length > mostQuery {
		return nil, proto.Refuse(proto.BadRequest, "mod.badQuery", "least", leastQuery, "most", mostQuery)
	}
	if err := s.searches.Take(by.Player, 1); err != nil {
		return nil, err
	}
	if parts := link.FindStringSubmatch(query); parts != nil {
		query = parts[1]
	}
	all := &proto.Matches{Matches: []proto.Match{}}
	for _, find := range []func(context.Context, string) ([]proto.Match, error){s.findRoom, s.findPlayers, s.findVenues} {
		found, err := find(ctx, query)
		if err != nil {
			return nil, err
		}
		all.Matches = append(all.Matches, found...)
	}
	return all, nil
}

func (s *Service) findRoom(ctx context.Context, query string) ([]proto.Match, error) {
	var room *proto.Room
	var chat []proto.Chat
	code, err := proto.ParseCode(query)
	switch {
	case err != nil:
	case s.parts.Rooms == nil:
		room, err = s.parts.Archive.Game(ctx, code, 0)
	default:
		room, chat, err = s.parts.Rooms.Evidence(code)
	}
	if proto.IsRefusal(err, proto.NotFound) {
		return nil, nil
	}
	if room == nil {
		return nil, err
	}
	return []proto.Match{{Name: code, Scene: proto.Scene{Room: code, Game: room.Game}, Seats: room.Seats, Chat: chat}}, nil
}

func (s *Service) findPlayers(ctx context.Context, query string) ([]proto.Match, error) {
	id, err := s.parts.Players.Find(ctx, query, players.Staff)
	if err != nil && !proto.IsRefusal(err, proto.NotFound) {
		return nil, err
	}
	scan := func(rows *sql.Rows, m *proto.Match) error { return rows.Scan(&m.Player, &m.Name, &m.Guest) }
	accounts, err := db.All(ctx, s.db, scan, `SELECT id, handle, FALSE FROM players WHERE id = $1 OR handle_key LIKE $2 ESCAPE '\'
		ORDER BY id <> $1, handle_key LIMIT $3`, id, "%"+db.EscapeLike(strings.ToLower(query))+"%", mostMatches)
	if err != nil {
		return nil, err
	}
	if id != "" && len(accounts) == 0 {
		name, err := s.nameOf(ctx, id)
		return []proto.Match{{Player: id, Name: name, Guest: true}}, err
	}
	named, err := db.All(ctx, s.db, scan, `SELECT player, MAX(name), player NOT IN (SELECT id FROM players) FROM (
			SELECT player, name, ended_at AS at FROM seats WHERE name <> '' AND LOWER(name) = LOWER($1)
			UNION ALL SELECT player, name, made_at FROM reports WHERE LOWER(name) = LOWER($1) AND tournament || group_code = ''
			UNION ALL SELECT player, name, since FROM sanctions WHERE LOWER(name) = LOWER($1)) used
		WHERE player NOT IN ('', $2) GROUP BY player ORDER BY MAX(at) DESC LIMIT $3`, query, id, mostMatches)
	return append(accounts, named...), err
}

func (s *Service) findVenues(ctx context.Context, query string) (found []proto.Match, err error) {
	for _, venue := range []Venue{s.parts.Tournaments, s.parts.Groups} {
		if venue == nil {
			continue
		}
		codes, err := venue.Search(ctx, query, mostMatches)
		if err != nil {
			return nil, err
		}
		if code, err := proto.ParseCode(query); err == nil {
			codes = append(codes, code)
		}
		for _, code := range codes {
			if place, err := venue.Describe(ctx, code); err == nil {
				found = append(found, place)
			} else if !proto.IsRefusal(err, proto.NotFound) {
				return nil, err
			}
		}
	}
	return found, nil
}

// nameOf returns an account's handle, or the latest name that a guest is known by.
func (s *Service) nameOf(ctx context.Context, player string) (name string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT COALESCE((SELECT handle FROM players WHERE id = $1),
		(SELECT name FROM sanctions WHERE player = $1 AND action = 'rename'),
		(SELECT name FROM reports WHERE player = $1 AND room <> '' ORDER BY id DESC LIMIT 1),
		(SELECT name FROM seats WHERE player = $1 ORDER BY ended_at DESC LIMIT 1), '')`, player).Scan(&name)
	return cmp.Or(name, table.DeletedName()), err
}

// File returns the history of a guest or an account, who is named by a handle, an id or an alias.
func (s *Service) File(ctx context.Context, who string) (_ *proto.PlayerFile, err error) {
	f := &proto.PlayerFile{Sanctions: []proto.Sanction{}}
	if f.Player, err = s.parts.Players.Find(ctx, who, players.Staff); err != nil {
		return nil, err
	}
	if f.Name, err = s.nameOf(ctx, f.Player); err != nil {
		return nil, err
	}
	accounts, err := players.Select(ctx, s.db, "WHERE p.id = $1", f.Player)
	if len(accounts) > 0 {
		f.Profile, err = s.parts.Archive.Profile(ctx, accounts[0], "")
	}
	if err != nil {
		return nil, err
	}
	sanctions, err := players.Sanctions(ctx, s.db, "player = $1 ORDER BY action", f.Player)
	if err != nil {
		return nil, err
	}
	for _, one := range sanctions {
		f.Sanctions = append(f.Sanctions, one.Sanction)
	}
	if f.Reports, err = readReports(ctx, s.db, "player = $1 ORDER BY id DESC LIMIT $2", f.Player, mostMatches); err != nil {
		return nil, err
	}
	entries, err := readActions(ctx, s.db, "player = $1 ORDER BY id DESC LIMIT $2", f.Player, pageSize)
	if err != nil {
		return nil, err
	}
	games, err := s.parts.Archive.Games(ctx, f.Player, f.Player, proto.GameFilter{Limit: mostMatches})
	f.Actions, f.Games = actionsOf(entries), games.Games
	return f, err
}
