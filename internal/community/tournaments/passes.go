package tournaments

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	passLife      = 15 * time.Minute // of a guest's pass
	maxOrganisers = 20
	maxOwnPasses  = 20 // how many of the organiser's latest passes work
)

// digest hashes a text. The salt keeps one table of guesses from serving for every tournament.
func digest(salt, text string) string {
	sum := sha256.Sum256([]byte(salt + " " + text))
	return base64.RawStdEncoding.EncodeToString(sum[:])
}

// Pass gives the organiser a new pass for a guest's place, in place of any before. With no player it
// gives one for control, which outlasts the next few, so that it can be noted down before a device is
// lost. Only hashes are stored, so no pass can be shown twice.
func (s *Service) Pass(ctx context.Context, code string, order proto.Order, by table.Person) (pass proto.Pass, err error) {
	err = s.asOrganiser(ctx, code, by, func(c *change) error {
		pass.Pass = proto.NewSecretCode()
		hash := digest(c.Code, proto.PlainCode(pass.Pass))
		if order.Player == "" {
			c.PassHashes = append(c.PassHashes, hash)
			c.PassHashes = c.PassHashes[max(0, len(c.PassHashes)-maxOwnPasses):]
			return nil
		}
		e, err := c.named(order)
		switch {
		case err != nil:
			return err
		case e.Handle != "" || e.Removed:
			return proto.Refuse(proto.NotAllowed, "tournaments.notAGuest")
		}
		e.PassHash, e.PassUntil = hash, c.now.Add(passLife)
		return c.saveEntrants(e)
	})
	return pass, err
}

// Claim gives the caller what a pass stands for. A wrong pass is a proto.NotFound. By the time it
// returns, the seat of a game under way is the caller's, if its room can be reached.
func (s *Service) Claim(ctx context.Context, code, given string, by table.Person) (*proto.Place, error) {
	wrong := proto.Refuse(proto.NotFound, "tournaments.wrongPass")
	place, err := s.asEntrant(ctx, code, by, func(c *change, own *entrant) error {
		if by.Class != "" {
			return proto.Refuse(proto.NotAllowed, "groups.notForPupils")
		}
		hash := digest(c.Code, proto.PlainCode(given))
		if slices.Contains(c.PassHashes, hash) {
			return c.shareControl(by.Player)
		}
		if own != nil && own.PassHash == hash {
			return nil
		}
		all, err := c.allEntrants()
		if err != nil {
			return err
		}
		at := slices.IndexFunc(all, func(e *entrant) bool { return e.PassHash == hash && e.PassUntil.After(c.now) })
		if at < 0 {
			return wrong
		}
		if err := c.release(own); err != nil {
			return err
		}
		e := all[at]
		e.Player, e.Handle, e.PassUntil = by.Player, by.Handle, time.Time{}
		if e.Missed >= maxMissed {
			if err := c.charge(e.Missed); err != nil {
				return err
			}
			e.Withdrawn, e.Missed = false, 0 // the lost device is why they missed their games
			c.fieldChanged()
		}
		return c.reseat(e)
	})
	if err == nil {
		s.advanceNow(ctx, code)
	}
	return place, err
}

func (c *change) shareControl(player string) error {
	organisers, err := c.organisers()
	if err != nil || slices.Contains(organisers, player) {
		return err
	}
	if len(organisers) >= maxOrganisers {
		return proto.Refuse(proto.RoomFull, "tournaments.tooManyOrganisers", "limit", maxOrganisers)
	}
	c.visible = true
	return addOrganiser(c.ctx, c.tx, c.Code, player)
}

// release frees a player to take another place. Someone on a new device has often joined afresh
// before they ask for help.
func (c *change) release(own *entrant) error {
	if own == nil {
		return nil
	}
	if !own.Removed && own.Games > 0 {
		return proto.Refuse(proto.SeatTaken, "tournaments.alreadyPlaying", "name", own.Name)
	}
	own.Player, own.Removed, own.PassHash = formerPlayer(own), true, ""
	return c.saveEntrants(own)
}
