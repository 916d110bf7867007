// Package setting reads and writes a room's settings as people type them. Flags, the /set command
// and the full-screen forms all draw on its one list.
package setting

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/proto"
)

// Setting is one thing that a host decides.
type Setting struct {
	Name    string   // of its flag
	Label   string   // in forms
	Help    string   // a word in backquotes names the flag's value
	Choices []string // the usual values, for forms and completion
	Show    func(proto.Settings) string

	Switch bool // it is yes or no, so its flag needs no value

	parse  func(*proto.Settings, string) error
	fields []string // on the wire
}

// Set reads a value into s. Whether it suits the other settings is left to [proto.Settings.Validate].
func (t Setting) Set(s *proto.Settings, text string) error {
	changed := *s
	if err := t.parse(&changed, strings.ToLower(strings.TrimSpace(text))); err != nil {
		return err
	}
	*s = changed
	return nil
}

// Command returns the command that gives a room this setting's value in s, and changes no other.
// It never starts the game, so that the host can go on arranging.
func (t Setting) Command(s proto.Settings) proto.Command {
	// A field that JSON leaves out would not change, so these start at the values that stand for none.
	all := map[string]json.RawMessage{"clock": []byte("null"), "days": []byte("0"), "rated": []byte("false")}
	whole, _ := json.Marshal(s) // settings are plain data, so none of this fails
	_ = json.Unmarshal(whole, &all)
	changes := map[string]json.RawMessage{}
	for _, field := range t.fields {
		changes[field] = all[field]
	}
	patch, _ := json.Marshal(changes)
	return proto.Command{Type: proto.CmdSettings, Settings: patch, Wait: true}
}

// Find returns the setting of a name.
func Find(name string) (Setting, error) {
	var names []string
	for _, setting := range All() {
		if strings.EqualFold(strings.ReplaceAll(setting.Name, "-", ""), strings.ReplaceAll(name, "-", "")) {
			return setting, nil
		}
		names = append(names, setting.Name)
	}
	return Setting{}, fmt.Errorf("%q is not a setting: choose %s", name, messages.List(names, "or"))
}

// Of returns the settings that a room has now.
func Of(room *proto.Room) proto.Settings {
	s := proto.Settings{Options: room.Options, Rated: room.Rated}
	for _, seat := range room.Seats {
		s.Seats = append(s.Seats, cmp.Or(seat.Bot, proto.Open))
	}
	return s
}

// All returns every setting, in the order that forms show them.
func All() []Setting {
	return []Setting{Size, Seats, Clock, Days, Opening, Rated, Public, Chat, FillAfter, FillWith, AwayAfter}
}

// ForChallenges returns the settings that a challenge can have.
func ForChallenges() []Setting { return []Setting{Size, Clock, Days, Opening, Rated, Public} }

// The settings.
var (
	Size = Setting{
		Name: "size", Label: "Board", Help: "the board in boxes, as `COLSxROWS`; each 1 to 50", fields: []string{"cols", "rows"},
		Choices: []string{"2x2", "3x3", "4x4", "5x5", "6x6", "7x7", "9x9", "12x8", "20x20"},
		Show:    func(s proto.Settings) string { return fmt.Sprintf("%dx%d", s.Cols, s.Rows) },
		parse: func(s *proto.Settings, text string) error {
			size, err := game.ParseSize(text)
			s.Cols, s.Rows = size.Cols, size.Rows
			return err
		},
	}
	Seats = Setting{
		Name: "seats", Label: "Seats", Help: "a number of seats, or a `LIST` in which each is open or a bot's level: " + LevelHelp, fields: []string{"seats"},
		Choices: []string{"2", "3", "4", "5", "6", "7", "8"},
		Show:    func(s proto.Settings) string { return strings.Join(s.Seats, ",") },
		parse:   parseSeats,
	}
	Clock = Setting{
		Name: "clock", Label: "Clock", Help: "each player's time and what a turn adds, as `TIME+TIME`, such as 3m+2s", fields: []string{"clock"},
		Choices: []string{"none", "1m+1s", "3m+2s", "5m+3s", "10m+5s", "30m+20s"},
		Show:    func(s proto.Settings) string { return describe.Clock(s.Clock) },
		parse:   parseClock,
	}
	Days = Setting{
		Name: "days", Label: "Days a turn", Help: "a slow game: `N` days for each turn, 1 to 14, in place of a clock", fields: []string{"days"},
		Choices: []string{"none", "1", "2", "3", "7", "14"},
		Show:    showDays,
		parse:   parseDays,
	}
	Opening = oneOf("opening", "Opening", "edges drawn before the first move", "opening",
		[]string{string(game.Empty), string(game.Swedish), string(game.Icelandic), string(game.Quick)},
		func(s *proto.Settings) *game.Opening { return &s.Opening })
	Rated = yesOrNo("rated", "Rated", "count the game towards ratings; it needs accounts, two seats, a clock and 4x4 or more",
		func(s *proto.Settings) *bool { return &s.Rated })
	Public = yesOrNo("public", "Public", "list the room in the lobby", func(s *proto.Settings) *bool { return &s.Public })
	Chat   = oneOf("chat", "Chat", "who may chat", "chat",
		[]string{string(proto.ChatEveryone), string(proto.ChatPlayers), string(proto.ChatOff)},
		func(s *proto.Settings) *proto.ChatMode { return &s.Chat })
	FillAfter = delay("fill-after", "Bots fill after", "bots fill the empty seats this `TIME` after the first person sits", "fillAfter",
		func(s *proto.Settings) *int { return &s.FillAfter })
	FillWith = Setting{
		Name: "fill-with", Label: "Bots play as", Help: "the `LEVEL` of bots that fill seats or stand in: " + LevelHelp, fields: []string{"fillWith"},
		Choices: Levels(),
		Show:    func(s proto.Settings) string { return s.FillWith },
		parse:   parseFillWith,
	}
	AwayAfter = delay("away-after", "Away after", "a bot stands in for a player who has been gone this `TIME`", "awayAfter",
		func(s *proto.Settings) *int { return &s.AwayAfter })
)

func oneOf[T ~string](name, label, help, field string, choices []string, value func(*proto.Settings) *T) Setting {
	return Setting{
		Name: name, Label: label, Help: help + ": " + messages.List(choices, "or"), Choices: choices, fields: []string{field},
		Show: func(s proto.Settings) string { return string(*value(&s)) },
		parse: func(s *proto.Settings, text string) error {
			if !slices.Contains(choices, text) {
				return fmt.Errorf("%s must be %s, not %q", name, messages.List(choices, "or"), text)
			}
			*value(s) = T(text)
			return nil
		},
	}
}

func yesOrNo(name, label, help string, value func(*proto.Settings) *bool) Setting {
	return Setting{
		Name: name, Label: label, Help: help, Choices: []string{"no", "yes"}, Switch: true, fields: []string{name},
		Show: func(s proto.Settings) string { return map[bool]string{false: "no", true: "yes"}[*value(&s)] },
		parse: func(s *proto.Settings, text string) error {
			*value(s) = slices.Contains([]string{"yes", "true", "on", "1"}, text)
			if !*value(s) && !slices.Contains([]string{"no", "false", "off", "0"}, text) {
				return fmt.Errorf("%s is yes or no, not %q", name, text)
			}
			return nil
		},
	}
}

func delay(name, label, help, field string, value func(*proto.Settings) *int) Setting {
	return Setting{
		Name: name, Label: label, Help: help, Choices: []string{"never", "10s", "30s", "1m", "5m"}, fields: []string{field},
		Show: func(s proto.Settings) string {
			if *value(&s) == 0 {
				return "never"
			}
			return describe.Seconds(*value(&s))
		},
		parse: func(s *proto.Settings, text string) (err error) {
			if *value(s) = 0; text != "never" {
				*value(s), err = ParseSeconds(text)
			}
			return err
		},
	}
}

// Summary lists a room's settings on one line.
func Summary(room *proto.Room) string {
	parts := []string{room.Size().String()}
	for _, s := range All() {
		if s.Name != Size.Name && s.Name != Seats.Name {
			parts = append(parts, s.Name+" "+proto.CleanText(s.Show(Of(room))))
		}
	}
	return strings.Join(parts, ", ")
}
