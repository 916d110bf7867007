package screen

import (
	"fmt"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/terminal/address"
	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/paint"
	"github.com/doublecross/doublecross/proto"
)

// The panel of seats and chat is beside the board if the screen is this wide, and else below it.
const wideScreen = 64

func (r *room) draw(c paint.Canvas) {
	r.drawShortcuts(c, r.shortcuts())
	r.drawHeader(c)
	if r.Game == nil {
		r.drawBlank(c)
		return
	}
	body := c.Part(0, 2, c.W, c.H-5)
	panelWidth := min(max(c.W/3, 30), 44)
	main, panel := body.Part(1, 0, body.W-panelWidth-3, body.H), body.Part(body.W-panelWidth-1, 0, panelWidth, body.H)
	if c.W < wideScreen {
		below := min(max(len(r.Room.Seats), body.H/3), body.H/2)
		main, panel = body.Part(0, 0, body.W, body.H-below), body.Part(1, body.H-below, body.W-2, below)
	}
	if r.Room.Status == proto.Waiting {
		r.drawInvitation(main)
	} else {
		r.drawBoard(main)
	}
	r.drawPanel(panel)
	r.drawStatus(c.Part(1, c.H-2, c.W-2, 1))
	r.footer = 2
	if style, text := r.detail(); text != "" {
		c.Text(1, c.H-3, style, paint.Fit(text, c.W-2))
		r.footer++
	}
}

func (r *room) drawHeader(c paint.Canvas) {
	x := c.Text(1, 0, paint.Bold, "Doublecross")
	if r.Kind == live.OnTV {
		x = c.Text(x, 0, paint.Accent, " TV")
	}
	if r.Game == nil {
		return
	}
	end := c.W - 1
	if r.Room.Spectators > 0 {
		end = c.Right(end, 0, paint.Faint, fmt.Sprintf("%d watching", r.Room.Spectators)) - 2
	}
	if r.Room.Code != "" {
		x = c.Text(x+2, 0, paint.Plain, r.Room.Code)
	}
	rules := describe.RoomRules(&r.Room)
	if r.Room.Game > 1 {
		rules = fmt.Sprintf("game %d, %s", r.Room.Game, rules)
	}
	c.Text(x+2, 0, paint.Faint, paint.Fit(rules, end-x-2))
}

func (r *room) drawBlank(c paint.Canvas) {
	switch middle := c.H/2 - 1; {
	case r.game == nil:
		c.Center(middle, paint.Faint, r.opening)
	case r.Down != nil:
		c.Center(middle, paint.Warning, reconnecting)
	default:
		c.Center(middle, paint.Bold, "Nothing is on")
		c.Center(middle+2, paint.Plain, "Press b to start a match between two bots.")
	}
}

func (r *room) drawBoard(c paint.Canvas) {
	position := paint.Position{Game: r.Game, Marks: describe.Marks(r.Room.Seats), Cursor: game.None, Pending: r.pending}
	if r.canMove() {
		position.Cursor = r.cursorEdge()
	}
	r.board.Draw(c, position)
	r.zones = append(r.zones, r.boardZone(c.Bounds()))
}

func (r *room) drawInvitation(c paint.Canvas) {
	type line struct {
		style paint.Style
		text  string
	}
	var lines []line
	say := func(style paint.Style, text string) {
		for _, part := range paint.Wrap(text, c.W-2) {
			lines = append(lines, line{style, part})
		}
	}
	if r.Room.Quick {
		say(paint.Bold, map[bool]string{false: "Looking for other players", true: "Looking for a player near your rating"}[r.Room.Rated])
	} else {
		say(paint.Plain, "Invite others with the code")
		say(paint.Accent, r.Room.Code)
		say(paint.Plain, "")
		say(paint.Plain, "or the link")
		say(paint.Accent, r.Link)
	}
	if !r.Room.Quick && address.IsLoopback(r.Link) {
		say(paint.Plain, "")
		say(paint.Faint, "This link works on this machine only. To invite others, give --server an address that they can reach.")
	}
	if r.Room.FillIn > 0 {
		r.ticking.Store(true)
		say(paint.Plain, "")
		say(paint.Plain, "Bots fill the empty seats in "+describe.TimeLeft(r.Countdown(r.Room.FillIn, time.Now())))
	}
	for i, l := range lines {
		c.Center(max((c.H-len(lines))/2, 0)+i, l.style, l.text)
	}
}
