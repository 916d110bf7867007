package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/doublecross/doublecross/proto"
)

func (s *State) fixedNames() bool { return s.Reserved != nil && s.Reserved.FixedNames }

func (d *draft) rename(by Person, cmd *proto.Command) error {
	i, name := d.SeatOf(by.Player), proto.CleanName(cmd.Name)
	if cmd.Seat != nil {
		if i = *cmd.Seat; !d.Seats[i].heldBy(by.Player) {
			return proto.Refuse(proto.NotSeated, "rules.not_your_seat", "seat", i)
		}
	}
	switch offensive := CheckName(name); {
	case offensive != nil:
		return offensive
	case i < 0 || d.Seats[i].Name == name:
	case d.Seats[i].Handle != "":
		return proto.Refuse(proto.NotAllowed, "rules.name_is_handle")
	case d.fixedNames():
		return proto.Refuse(proto.NotAllowed, "rules.names_fixed")
	default:
		d.Seats[i].Name = name
	}
	return nil
}

// NameOf returns the name that someone goes by in the room: for a player, that on one of their seats.
func (s *State) NameOf(by Person) string {
	first := s.SeatOf(by.Player)
	if first < 0 || slices.ContainsFunc(s.Seats, func(one seat) bool { return one.heldBy(by.Player) && one.Name == by.Name }) {
		return by.Name
	}
	return s.Seats[first].Name
}

func (s *State) label(i int) string { return seatLabels(s.Seats)[i] }

// Labels tells seats apart by their names. A label is the name, with a number if an earlier seat has
// the same one. A mark is a label's initial, with its number or with what else makes it unique. An
// empty name has neither.
func Labels(names []string) (labels, marks []string) {
	seats := make([]seat, len(names))
	for i, name := range names {
		seats[i].Name = name
	}
	labels = seatLabels(seats)
	return labels, marksOf(labels)
}

// LabelSeats sets each seat's Label, Mark and Given, as a room does.
func LabelSeats(views []proto.Seat) {
	seats := make([]seat, len(views))
	for i, view := range views {
		seats[i] = seat{Name: view.Name, Handle: view.Handle}
	}
	labels := seatLabels(seats)
	for i, mark := range marksOf(labels) {
		views[i].Label, views[i].Mark = labels[i], mark
		if views[i].Bot != "" {
			views[i].Given = proto.BotName(views[i].Bot)
		} else if IsDeleted(views[i].Player) && views[i].Name == DeletedName() {
			views[i].Given = &proto.Sentence{Text: views[i].Name, Phrase: &proto.Phrase{Key: "app.anonymous"}}
		}
	}
}

// seatLabels numbers the seats that share a name. A signed-in player keeps theirs as it is.
func seatLabels(seats []seat) []string {
	labels := make([]string, len(seats))
	for _, signedIn := range []bool{true, false} {
		for i, s := range seats {
			if (s.Handle != "") == signedIn && !hasName(labels, s.Name) {
				labels[i] = s.Name
			}
		}
	}
	for i, s := range seats {
		for n := 2; labels[i] == "" && s.Name != ""; n++ {
			if label := s.Name + " " + strconv.Itoa(n); !hasName(labels, label) {
				labels[i] = label
			}
		}
	}
	return labels
}

// hasName compares names as they look: letter case and invisible characters make no difference.
func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return other != "" && strings.EqualFold(looks(other), looks(name)) })
}

func looks(name string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII && unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name)
}

func marksOf(labels []string) []string {
	short, long := make([]string, len(labels)), make([]string, len(labels))
	for i, label := range labels {
		short[i], long[i] = marksFor(label)
	}
	unique := func(marks []string, i int) bool {
		return slices.Index(marks, marks[i]) == i && !slices.Contains(marks[i+1:], marks[i])
	}
	marks := slices.Clone(short)
	for i := range marks {
		if !unique(short, i) && unique(long, i) {
			marks[i] = long[i]
		}
	}
	for i, mark := range marks {
		for n := 2; mark != "" && slices.Contains(marks[:i], marks[i]); n++ {
			if next := string([]rune(mark)[:1]) + strconv.Itoa(n); !slices.Contains(marks, next) {
				marks[i] = next
			}
		}
	}
	return marks
}

// marksFor returns a label's usual mark, and a longer one for when another seat shares that.
func marksFor(label string) (short, long string) {
	words := strings.Fields(looks(label))
	if len(words) == 0 {
		return "", ""
	}
	first, last := []rune(words[0]), words[len(words)-1]
	initial := string(unicode.ToUpper(first[0]))
	if len(words) > 1 && len(last) <= 2 && strings.Trim(last, "0123456789") == "" {
		return initial + last, initial + last
	}
	return initial, initial + string(first[1:min(2, len(first))])
}
