package groups

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// pupils returns a class's pupils in the order in which they were added.
func (c *change) pupils() ([]proto.Pupil, error) {
	return db.All(c.ctx, c.tx, func(rows *sql.Rows, p *proto.Pupil) error { return rows.Scan(&p.Player, &p.Name, &p.Handle) },
		"SELECT player, name, handle FROM members JOIN players ON id = player WHERE group_code = $1 AND role = 'member' ORDER BY joined_at", c.Code)
}

// sortByName puts accented letters and numbers where a register has them.
func sortByName[T any](all []T, name func(T) string) {
	order := collate.New(language.Und, collate.Numeric)
	slices.SortStableFunc(all, func(a, b T) int { return order.CompareString(name(a), name(b)) })
}

// AddPupils returns a pupil, with a new card, for each name in a register. A name that the class has is
// the pupil who has it, and the second of two equal names is the second such pupil. So a request can be
// repeated, and a register pasted again when it has grown.
func (s *Service) AddPupils(ctx context.Context, code string, register []string, by table.Person) (named []proto.Pupil, err error) {
	err = s.update(ctx, code, by, mayTeach, func(c *change) error {
		names, err := readRegister(register)
		if err != nil {
			return err
		}
		known, err := c.pupils()
		if err != nil {
			return err
		}
		size := len(known)
		var added []int
		named = make([]proto.Pupil, len(names))
		for i, name := range names {
			if at := slices.IndexFunc(known, func(p proto.Pupil) bool { return strings.EqualFold(p.Name, name) }); at >= 0 {
				named[i] = known[at]
				known = slices.Delete(known, at, at+1)
			} else {
				named[i].Name, added = name, append(added, i)
			}
		}
		if size+len(added) > proto.MaxPupils {
			return proto.Refuse(proto.BadRequest, "groups.tooManyPupils", "limit", proto.MaxPupils, "size", size+len(added))
		}
		if err := s.cards.Take(by.Address, len(named)); err != nil {
			return err
		}
		for _, i := range added {
			if err := s.enrol(c, &named[i]); err != nil {
				return err
			}
		}
		return s.giveCards(c, named)
	})
	return named, err
}

func (s *Service) enrol(c *change, p *proto.Pupil) error {
	account, err := s.players.AddPupil(c.ctx, c.tx, c.Code)
	if err != nil {
		return err
	}
	p.Player, p.Handle = account.ID, account.Handle
	return c.exec(`INSERT INTO members (group_code, player, role, name, joined_at)
		SELECT $1, CAST($2 AS TEXT), 'member', CAST($3 AS TEXT), MAX(joined_at) + 1 FROM members WHERE group_code = $1`, p.Player, p.Name)
}

func (s *Service) giveCards(c *change, pupils []proto.Pupil) (err error) {
	for i := range pupils {
		if pupils[i].Card, err = s.players.NewCard(c.ctx, c.tx, pupils[i].Player); err != nil {
			return err
		}
	}
	return nil
}

// Cards gives every pupil one more card. If a pupil is named, it ends that pupil's cards and sessions
// instead, and gives them alone a new one.
func (s *Service) Cards(ctx context.Context, code, replace string, by table.Person) (pupils []proto.Pupil, err error) {
	err = s.update(ctx, code, by, mayTeach, func(c *change) error {
		if pupils, err = c.pupils(); err != nil {
			return err
		}
		if replace != "" {
			pupils = slices.DeleteFunc(pupils, func(p proto.Pupil) bool { return p.Player != replace && !strings.EqualFold(p.Handle, replace) })
			if len(pupils) == 0 {
				return proto.Refuse(proto.BadRequest, "groups.notAMember")
			}
			if err := s.players.EndCards(ctx, c.tx, pupils[0].Player); err != nil {
				return err
			}
		}
		if err := s.cards.Take(by.Address, len(pupils)); err != nil {
			return err
		}
		sortByName(pupils, func(p proto.Pupil) string { return p.Name })
		return s.giveCards(c, pupils)
	})
	return pupils, err
}

func (c *change) changePupil(player string, wish proto.MemberChange) error {
	name := tidyName(wish.Name)
	if err := checkName(name); err != nil && wish.Name != "" {
		return err
	}
	return c.exec("UPDATE members SET name = COALESCE(NULLIF($3, ''), name), released = COALESCE($4, released) WHERE group_code = $1 AND player = $2",
		player, name, wish.Released)
}

// TakeOver makes a released pupil's account an ordinary one, with a password that only they know. It
// leaves the class, and its real name is forgotten. The result is its recovery code.
func (s *Service) TakeOver(ctx context.Context, password, token string, by table.Person) (recovery string, err error) {
	if by.Class == "" {
		return "", proto.Refuse(proto.NotFound, "groups.noClass")
	}
	secrets, err := s.players.NewSecrets(ctx, by.Handle, password, players.Origin{Address: by.Address})
	if err != nil {
		return "", err
	}
	return secrets.Recovery, s.update(ctx, by.Class, by, anyone, func(c *change) error {
		released, err := c.members("player = $2 AND released", by.Player)
		if err != nil {
			return err
		}
		if len(released) == 0 {
			return proto.Refuse(proto.NotAllowed, "groups.notReleased")
		}
		if err := c.setRole(by.Player, ""); err != nil {
			return err
		}
		if _, err := c.tx.ExecContext(ctx, "DELETE FROM assignment_steps WHERE player = $1", by.Player); err != nil {
			return err
		}
		return s.players.Graduate(ctx, c.tx, by.Player, token, secrets)
	})
}

func (s *Service) teaches(ctx context.Context, code string, by table.Person) (bool, error) {
	found, err := summaries(ctx, s.db, "WHERE g.code = $2", by.Player, code)
	return len(found) > 0 && mayTeach(found[0]) == nil && !by.Closed, err
}

// RealNames returns the names of a class's pupils by their ids, or none if the caller does not teach it.
func (s *Service) RealNames(ctx context.Context, code string, by table.Person) (map[string]string, error) {
	names := map[string]string{}
	if teaches, err := s.teaches(ctx, code, by); !teaches {
		return names, err
	}
	_, err := db.All(ctx, s.db, func(rows *sql.Rows, player *string) error {
		var name string
		err := rows.Scan(player, &name)
		names[*player] = name
		return err
	}, "SELECT player, name FROM members WHERE group_code = $1 AND name <> ''", code)
	return names, err
}

// Viewer returns as whom a caller sees an account's profile and games: "" for a guest. A pupil's do not
// exist outside their class, and its teachers see them as the pupil does.
func (s *Service) Viewer(ctx context.Context, account players.Account, by table.Person) (string, error) {
	switch {
	case account.Class == "" && by.Handle == "":
		return "", nil
	case account.Class == "" || account.Class == by.Class:
		return by.Player, nil
	}
	teaches, err := s.teaches(ctx, account.Class, by)
	if err == nil && !teaches {
		err = players.NoSuchPlayer(account.Handle)
	}
	return account.ID, err
}
