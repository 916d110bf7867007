package proto

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/doublecross/doublecross/game"
)

// minRatedSide is the fewest boxes each way on the board of a rated game.
const minRatedSide = 4

// quote shortens what a client sent, for repeating it in a refusal.
func quote[S ~string](text S) string { return fmt.Sprintf("%.40q", string(text)) }

// Validate returns a [BadRequest] if the type is unknown or a field that it needs is missing.
func (c *Command) Validate() error {
	if utf8.RuneCountInString(c.ID) > MaxIDLength {
		return Refuse(BadRequest, "invalid.id", "most", MaxIDLength)
	}
	need := func(holds bool, fields string) error {
		if holds {
			return nil
		}
		return Refuse(BadRequest, "invalid.missing_fields", "type", c.Type, "fields", fields)
	}
	switch c.Type {
	case CmdHello:
		if c.Token != "" {
			return ValidateToken(strings.Replace(c.Token, ".", "_", 1)) // a session's token has one dot
		}
	case CmdSit, CmdStand, CmdPing, CmdStart, CmdShuffle, CmdWatchers, CmdClose:
	case CmdMove:
		return need(c.Game != nil && c.Ply != nil && c.Edge != nil, "game, ply and edge")
	case CmdHint:
		return need(c.Game != nil && c.Ply != nil, "game and ply")
	case CmdResign, CmdRematch, CmdTakeback:
		return need(c.Game != nil, "game")
	case CmdChat:
		if length := utf8.RuneCountInString(CleanText(c.Text)); length < 1 || length > MaxChatLength {
			return Refuse(BadRequest, "invalid.chat", "most", MaxChatLength)
		}
	case CmdName:
		if CleanName(c.Name) == "" {
			return Refuse(BadRequest, "invalid.name")
		}
	case CmdSettings:
		return need(len(c.Settings) > 0, "settings")
	case CmdBot:
		if c.Seat == nil || c.Level != Open && Rank(c.Level) == 0 {
			return Refuse(BadRequest, "invalid.bot")
		}
	case CmdReorder:
		return need(len(c.Order) > 0, "order")
	case CmdRemove, CmdReadmit, CmdHandOver:
		if !isPlayerID(c.Player) {
			return Refuse(BadRequest, "invalid.player", "type", c.Type)
		}
	case "":
		return Refuse(BadRequest, "invalid.no_type")
	default:
		return Refuse(BadRequest, "invalid.type", "type", quote(c.Type))
	}
	return nil
}

// Validate returns a [BadRequest] that names the first thing wrong with s, or nil.
func (s Settings) Validate() error {
	if err := s.validate(); err != nil {
		return err
	}
	if len(s.Seats) < game.MinSeats || len(s.Seats) > game.MaxSeats {
		return Refuse(BadRequest, "invalid.seat_count", "least", game.MinSeats, "most", game.MaxSeats)
	}
	for _, seat := range s.Seats {
		if seat != Open && Rank(seat) == 0 {
			return Refuse(BadRequest, "invalid.seat", "value", quote(seat))
		}
	}
	if p := s.Position; p != nil {
		g, err := game.New(game.Setup{Size: s.Size(), Seats: len(s.Seats), First: p.First, Drawn: p.Drawn}, p.Moves...)
		if err != nil {
			return Refuse(BadRequest, "invalid.position", "cause", err.Error())
		}
		if g.Over() {
			return Refuse(BadRequest, "invalid.position_over")
		}
	}
	if s.Rated {
		return s.validateRated()
	}
	return nil
}

func (s Settings) validateRated() error {
	switch {
	case len(s.Seats) != 2 || !slices.Contains(s.Seats, Open):
		return Refuse(BadRequest, "invalid.rated_seats")
	case s.Cols < minRatedSide || s.Rows < minRatedSide:
		return Refuse(BadRequest, "invalid.rated_size", "side", minRatedSide)
	case s.Clock == nil && s.Days == 0:
		return Refuse(BadRequest, "invalid.rated_clock")
	case s.Position != nil:
		return Refuse(BadRequest, "invalid.rated_position")
	}
	return nil
}

func (o Options) validate() error {
	if err := o.Size().Validate(); err != nil {
		return Refuse(BadRequest, "invalid.size", "cause", err.Error())
	}
	// The quick opening fits every board, and is the only one that needs randomness.
	if o.Opening != game.Quick {
		if _, err := o.Opening.Edges(o.Size(), nil); err != nil {
			return Refuse(BadRequest, "invalid.opening", "cause", fmt.Sprintf("%.200v", err))
		}
	}
	outside := func(seconds, least int) bool { return seconds < least || seconds > MaxSeconds }
	badTime := func(field string, least int) error {
		return Refuse(BadRequest, "invalid.seconds", "field", field, "least", least, "most", MaxSeconds)
	}
	switch {
	case Rank(o.FillWith) == 0:
		return Refuse(BadRequest, "invalid.fill_with", "value", quote(o.FillWith))
	case o.Chat != ChatEveryone && o.Chat != ChatPlayers && o.Chat != ChatOff:
		return Refuse(BadRequest, "invalid.chat_mode", "value", quote(o.Chat))
	case outside(o.FillAfter, 0):
		return badTime("fillAfter", 0)
	case outside(o.AwayAfter, 0):
		return badTime("awayAfter", 0)
	case o.Clock != nil && outside(o.Clock.Initial, 1):
		return badTime("clock.initial", 1)
	case o.Clock != nil && outside(o.Clock.Increment, 0):
		return badTime("clock.increment", 0)
	case o.Days < 0 || o.Days > MaxDays:
		return Refuse(BadRequest, "invalid.days", "most", MaxDays)
	case o.Days > 0 && o.Clock != nil:
		return Refuse(BadRequest, "invalid.days_and_clock")
	}
	return nil
}
