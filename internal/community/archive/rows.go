package archive

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/ratings"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// The values of seats.result. A game that does not count has none.
const win, draw, loss = "win", "draw", "loss"

// countResults selects the three members of a proto.Totals from seats.
const countResults = `COUNT(*) FILTER (WHERE result = 'win'), COUNT(*) FILTER (WHERE result = 'draw'), COUNT(*) FILTER (WHERE result = 'loss')`

// botPrefix marks a built-in level in seats.opponent. No player's id or handle has a colon.
const botPrefix = "bot:"

// botID is the same for a level's name and its number.
func botID(level string) string { return botPrefix + strconv.Itoa(proto.Rank(level)) }

// sizeKey is the value of seats.size.
func sizeKey(size game.Size) string { return fmt.Sprintf("%dx%d", size.Cols, size.Rows) }

func count(totals *proto.Totals, result string, times int) {
	switch result {
	case win:
		totals.Wins += times
	case draw:
		totals.Draws += times
	case loss:
		totals.Losses += times
	}
}

// board is the part of a room that grows with its size, and that lists of games do without.
type board struct {
	Drawn        []int `json:"drawn"`
	Moves        []int `json:"moves"`
	Movers       []int `json:"movers"`
	Owners       []int `json:"owners"`
	StandInPlies []int `json:"standInPlies"`
	MoveTimes    []int `json:"moveTimes,omitempty"`
}

// encode returns the columns room and board. Reading both into one proto.Room gives the game back,
// without its people's names.
func encode(game proto.Room) (room, lists string) {
	lists = toJSON(board{game.Drawn, game.Moves, game.Movers, game.Owners, game.StandInPlies, game.MoveTimes})
	game.Drawn, game.Moves, game.Movers, game.Owners, game.StandInPlies, game.MoveTimes = nil, nil, nil, nil, nil, nil
	game.Spectators, game.Result, game.Seats = 0, nil, slices.Clone(game.Seats)
	for i := range game.Seats {
		seat := &game.Seats[i]
		seat.Label, seat.Mark, seat.Given, seat.Connected, seat.RatingChange = "", "", nil, false, nil
		if seat.Player != "" {
			seat.Name, seat.Handle = "", ""
		}
	}
	return toJSON(game), lists
}

func toJSON(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // Rooms hold only strings, numbers, times and lists of them.
	}
	return string(data)
}

// seatRow is a row of seats.
type seatRow struct {
	game, player, alias, name string
	seat                      int
	extra                     bool
	opponent, result          string
	kind                      proto.RatingKind
	provisional               bool
	before, after             sql.NullFloat64 // the rating, if the game counted towards it
}

func (r seatRow) showRating(seat *proto.Seat) {
	if r.after.Valid {
		seat.Rating, seat.Provisional = ratings.Round(r.before.Float64), r.provisional
		seat.RatingChange = new(ratings.Round(r.after.Float64) - seat.Rating)
	}
}

// stored is a game as it is read.
type stored struct {
	id      string
	endedAt int64
	proto.Room
}

const (
	summaryColumns = "g.id, g.ended_at, g.voided, g.room, '{}'"
	gameColumns    = "g.id, g.ended_at, g.voided, g.room, g.board"
)

// readGames runs a query for summaryColumns or gameColumns, and fills in who the players are today.
func readGames(ctx context.Context, q db.Querier, query string, args ...any) ([]stored, error) {
	games, err := db.All(ctx, q, func(rows *sql.Rows, game *stored) error {
		var room, lists []byte
		var voided bool
		if err := rows.Scan(&game.id, &game.endedAt, &voided, &room, &lists); err != nil {
			return err
		}
		if err := json.Unmarshal(room, &game.Room); err != nil {
			return fmt.Errorf("reading game %s: %w", game.id, err)
		}
		game.Voided, game.Rated = voided, game.Rated && !voided
		return json.Unmarshal(lists, &game.Room)
	}, query, args...)
	if len(games) == 0 {
		return games, err
	}
	byID, ids := map[string]*proto.Room{}, make([]string, len(games))
	for i := range games {
		byID[games[i].id], ids[i] = &games[i].Room, games[i].id
	}
	var listed db.Args
	in := listed.List(ids)
	_, err = db.All(ctx, q, func(rows *sql.Rows, r *seatRow) error {
		var handle, class string
		err := rows.Scan(&r.game, &r.seat, &r.player, &r.alias, &r.name, &r.provisional, &r.before, &r.after, &handle, &class)
		if err == nil {
			game := byID[r.game]
			r.seatIn(game, handle)
			game.Class = cmp.Or(game.Class, class)
		}
		return err
	}, `SELECT game, seat, player, alias, name, provisional, rating_before, rating_after, COALESCE(handle, ''), COALESCE(class, '')
		FROM seats LEFT JOIN players ON id = player WHERE game IN `+in, listed...)
	for _, game := range byID {
		table.LabelSeats(game.Seats)
		game.Result = game.Tell()
	}
	return games, err
}

// seatIn puts a person into their seat, under the id and handle that they have today.
func (r seatRow) seatIn(game *proto.Room, handle string) {
	switch {
	case r.player == "":
		r.player, r.name = table.DeletedPlayer(r.seat), cmp.Or(r.name, table.DeletedName()) // A tournament makes one up.
	case r.name == "":
		r.name = handle
	case game.Tournament != "" && !game.Rated:
		handle = "" // The tournament gave them another name, which may be meant to hide it.
	}
	seat := &game.Seats[r.seat]
	for _, id := range []*string{&game.Host, &game.Owner} {
		if *id == seat.Player {
			*id = r.player
		}
	}
	seat.Player, seat.Alias, seat.Name, seat.Handle = r.player, r.alias, r.name, handle
	r.showRating(seat)
}
