package screen

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

const (
	chatPage = 5                // lines that a page key scrolls
	lowTime  = 10 * time.Second // a clock below this stands out
)

// drawPanel draws the seats, and the chat below them.
func (r *room) drawPanel(c paint.Canvas) {
	names := describe.Names(r.Room.Seats)
	rows := 2
	if 2*len(names) > c.H*2/3 {
		rows = 1
	}
	for seat := range names {
		r.drawSeat(c.Part(0, seat*rows, c.W, rows), seat)
	}
	if top := len(names)*rows + rows - 1; r.Kind == live.InRoom || r.Kind == live.OnTV {
		r.drawChat(c.Part(0, top, c.W, c.H-top))
	}
}

func (r *room) drawSeat(c paint.Canvas, seat int) {
	const nameColumn = 6
	sitter := r.Room.Seats[seat]
	if sitter.Empty() {
		c.Text(3, 0, paint.Faint, strconv.Itoa(seat+1))
		c.Text(nameColumn, 0, paint.Faint, "open seat")
		return
	}
	style := paint.Plain
	if seat == r.Room.Turn || slices.Contains(r.Room.Winners, seat) {
		style = paint.Ink(seat)
		c.Text(0, 0, style, map[bool]string{true: "▸", false: "★"}[seat == r.Room.Turn])
	}
	badge := c.Part(2, 0, 3, 1)
	badge.Clear(paint.Fill(seat))
	badge.Center(0, paint.Fill(seat), sitter.Mark)

	end := c.W
	if r.Room.Status != proto.Waiting {
		end = min(c.Right(c.W, 0, paint.Bold, strconv.Itoa(r.Room.Scores[seat])), c.W-3) - 1
	}
	if len(r.Room.Clocks) > 0 && sitter.Bot == "" {
		left, clockStyle := r.Clock(seat, time.Now()), paint.Faint
		if r.ClockRuns(seat) {
			r.ticking.Store(true)
			clockStyle = map[bool]paint.Style{false: paint.Bold, true: paint.Warning}[left < lowTime]
		}
		end = c.Right(end, 0, clockStyle, describe.TimeLeft(left)) - 1
	}
	x, y := c.Text(nameColumn, 0, style, paint.Fit(sitter.Label, end-nameColumn))+1, 0
	tags := strings.Join(describe.Tags(&r.State, seat), ", ")
	if c.H > 1 {
		x, y, end = nameColumn, 1, c.W
	} else if tags != "" {
		tags = "(" + tags + ")"
	}
	c.Text(x, y, paint.Faint, paint.Fit(tags, end-x))
}

func (r *room) drawChat(c paint.Canvas) {
	type row struct {
		name, text string
		style      paint.Style
	}
	var rows []row
	for _, line := range r.Chat {
		if r.muted && r.isSpectators(line) {
			continue
		}
		// Only a seat has a colour, so a spectator cannot pass for a player by taking their name.
		name, style := paint.Fit(line.Name, c.W/2)+":", paint.Faint
		seat := slices.IndexFunc(r.Room.Seats, func(s proto.Seat) bool { return s.Player == line.Player && s.Label == line.Name })
		if line.Spectator {
			name = "(spectator) " + name
		} else if seat >= 0 {
			style = paint.Ink(seat)
		}
		for _, text := range paint.Wrap(name+" "+line.Text, c.W) {
			if !strings.HasPrefix(text, name) {
				name = ""
			}
			rows, name = append(rows, row{name, text, style}), ""
		}
	}
	for _, command := range r.unsent {
		if command.Type == proto.CmdChat && r.Down != nil {
			for _, text := range paint.Wrap("(not sent yet) "+proto.CleanText(command.Text), c.W) {
				rows = append(rows, row{text, text, paint.Faint})
			}
		}
	}

	height := max(c.H-1, 0)
	r.chatBack = max(min(r.chatBack, len(rows)-height), 0)
	heading := map[proto.ChatMode]string{proto.ChatOff: " is off", proto.ChatPlayers: ", players only"}[r.Room.Chat]
	if r.muted {
		heading += ", no spectators"
	}
	if r.chatBack > 0 {
		heading += " ▾"
	}
	c.Text(0, 0, paint.Faint, "─ chat"+heading+" "+strings.Repeat("─", c.W))
	rows = rows[:len(rows)-r.chatBack]
	for y, l := range rows[max(len(rows)-height, 0):] {
		c.Text(0, y+1, paint.Plain, l.text)
		c.Text(0, y+1, l.style, l.name)
	}
	r.zones = append(r.zones, zone{bounds: c.Bounds(), wheel: func(_, dy int) { r.chatBack -= dy }})
}
