package slash

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func seatBot(s *live.State, args string) (proto.Command, error) {
	words := setting.Words(strings.ToLower(args))
	if len(words) != 2 {
		return proto.Command{}, errors.New("type a seat and a level, as in /bot 2 master")
	}
	seat, err := parseSeat(s, words[0])
	return proto.Command{Type: proto.CmdBot, Seat: &seat, Level: words[1], Wait: true}, err
}

func reorder(s *live.State, args string) (proto.Command, error) {
	command := proto.Command{Type: proto.CmdReorder}
	for _, word := range setting.Words(args) {
		seat, err := parseSeat(s, word)
		if err != nil {
			return command, err
		}
		command.Order = append(command.Order, seat)
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(command.Order))); len(distinct) != len(s.Room.Seats) || len(distinct) != len(command.Order) {
		return command, fmt.Errorf("name each of the seats 1 to %d once", len(s.Room.Seats))
	}
	return command, nil
}

func set(s *live.State, args string) (proto.Command, error) {
	name, value, _ := strings.Cut(args, " ")
	which, err := setting.Find(name)
	if err != nil {
		return proto.Command{}, err
	}
	settings := setting.Of(&s.Room)
	if err := which.Set(&settings, value); err != nil {
		return proto.Command{}, err
	}
	return which.Command(settings), nil
}

func setChat(s *live.State, who string) (proto.Command, error) { return set(s, "chat "+who) }

// aimed builds a command that is about another person.
func aimed(kind proto.CommandType) builder {
	return func(s *live.State, who string) (proto.Command, error) {
		player, err := findPerson(s, who)
		return proto.Command{Type: kind, Player: player}, err
	}
}

// findPerson finds a player by seat or label, and a spectator by the name in the chat or in the
// latest list of them. The start of a player id, which that list shows, tells twins apart.
func findPerson(s *live.State, who string) (string, error) {
	var players []string
	consider := func(player string, matches bool) {
		if matches && player != "" && !slices.Contains(players, player) {
			players = append(players, player)
		}
	}
	if seat := findSeat(s, who); seat >= 0 {
		consider(s.Room.Seats[seat].Player, true)
	}
	if _, err := parseSeat(s, who); err != nil {
		for _, watcher := range slices.Concat(s.Watchers, s.Removed, s.Dismissed) {
			consider(watcher.Player, strings.EqualFold(watcher.Name, who) || who == ShortID(watcher.Player))
		}
		for _, line := range s.Chat {
			consider(line.Player, strings.EqualFold(line.Name, who))
		}
	}
	switch len(players) {
	case 0:
		return "", fmt.Errorf("%q is no person in a seat or in the chat: /watchers lists the spectators", who)
	case 1:
		return players[0], nil
	}
	return "", fmt.Errorf("several people are called %q: give a seat's number, or a spectator's #id from /watchers", who)
}

// ShortID is enough of a player's id to pick out one of a room's spectators.
func ShortID(player string) string { return fmt.Sprintf("#%.6s", proto.CleanText(player)) }
