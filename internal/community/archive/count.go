package archive

import (
	"cmp"
	"context"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// count makes a new game's rows of seats, and adds it to its owners' totals and ratings.
func (e *entry) count(ctx context.Context, tx *db.Tx, met meetings) error {
	ids := make([]string, len(e.game.Seats))
	for i := range ids {
		ids[i] = e.identity(i)
	}
	e.seats = nil
	for i, seat := range e.game.Seats {
		if seat.Player == "" {
			continue
		}
		row := seatRow{seat: i, player: ids[i], alias: seat.Alias, name: seat.Name, extra: slices.Index(ids, ids[i]) < i}
		signedUpSince := e.owners[i] != nil && e.owners[i].ID != seat.Player && !row.extra && e.game.Tournament == ""
		if signedUpSince || seat.Handle != "" && (seat.Name == seat.Handle || e.owners[i] == nil) {
			row.name = ""
		}
		// Someone who held several seats, as on a shared device, neither won nor lost.
		if alone := !row.extra && !slices.Contains(ids[i+1:], ids[i]); alone {
			row.result = resultOf(&e.game, i)
			if len(ids) == 2 {
				row.opponent = cmp.Or(e.game.Seats[1-i].Alias, ids[1-i])
			}
		}
		e.seats = append(e.seats, row)
	}
	if err := e.rate(ctx, tx, met); err != nil {
		return err
	}
	for _, row := range e.seats {
		switch owner := e.owners[row.seat]; {
		case row.after.Valid:
			count(&owner.Rated, row.result, 1)
		case owner != nil:
			count(&owner.Casual, row.result, 1)
		}
	}
	e.showRatings()
	return nil
}

// identity returns who holds a seat today: an account, a guest, a built-in level, or "" for a deleted account.
func (e *entry) identity(i int) string {
	switch seat := e.game.Seats[i]; {
	case e.owners[i] != nil:
		return e.owners[i].ID
	case seat.Player == "":
		return botID(seat.Bot)
	case seat.Handle != "":
		return ""
	default:
		return seat.Player
	}
}

func resultOf(game *proto.Room, seat int) string {
	switch {
	case game.Offline || len(game.Winners) == 0 || game.Reason == proto.Aborted || game.Reason == proto.NoShow:
		return ""
	case !slices.Contains(game.Winners, seat):
		return loss
	case len(game.Winners) > 1:
		return draw
	default:
		return win
	}
}

func (e *entry) showRatings() {
	rated := e.game
	rated.Seats = slices.Clone(rated.Seats)
	for _, row := range e.seats {
		row.showRating(&rated.Seats[row.seat])
	}
	e.rated = &rated
}

// claimed returns the rated game, with the accounts that its guests have since made.
func (e *entry) claimed() *proto.Room {
	game := *e.rated
	game.Seats = slices.Clone(game.Seats)
	for i, owner := range e.owners {
		if seat := game.Seats[i]; owner != nil {
			if seat.Name == seat.Handle {
				game.Seats[i].Name = owner.Handle
			}
			game.Seats[i].Player, game.Seats[i].Handle = owner.ID, owner.Handle
		}
	}
	return &game
}
