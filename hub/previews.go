package hub

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/internal/web"
	"github.com/doublecross/doublecross/internal/web/picture"
	"github.com/doublecross/doublecross/proto"
)

// previewPatience is how long a page waits for its preview. Pages load while a store is down.
const previewPatience = time.Second

// previews makes links unfold in chat apps, and saves pages their first requests.
type previews struct {
	*Hub
	drawings *limit.Rate // for each address
	pictures picture.Cache
}

func (h *Hub) routePreviews() {
	p := &previews{Hub: h, drawings: h.Limits.Rate("pictures_per_address", 100, time.Second/2, "share.tooManyPictures")}
	h.routes.Handle("GET /r/{code}", p.page(p.invitation))
	h.routes.Handle("GET /r/{code}/{game}", p.page(p.replay))
	h.routes.Handle("GET /puzzles/{id}", p.page(puzzlePreview))
	for _, pattern := range []string{"GET /learn", "GET /learn/{lesson}"} {
		h.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			h.servePage(w, r, web.Preview{Answers: map[string]any{"api/lessons": lessons.Course()}})
		})
	}
	h.routes.HandleFunc("GET /t/new", p.newTournament)
	h.routes.Handle("GET /t/{code}", p.page(p.tournament))
	h.handle("GET /r/{code}/{game}/board.png", p.gamePicture)
	h.handle("GET /puzzles/{id}/board.png", p.puzzlePicture)
}

// errClassOnly keeps a class's tournament and its games out of previews. A request for a page has no token, and may
// well be a pupil's, so it is not charged as a wrong code.
var errClassOnly = proto.Refuse(proto.NotAllowed, "groups.pupilsOnly")

func checkPreview(room *proto.Room) error {
	if table.ClassOnly(room.Tournament, room.Class, table.Person{}) {
		return errClassOnly
	}
	return nil
}

// page serves the app with what describe finds, and with no preview if that fails or is slow.
func (p *previews) page(describe func(*http.Request) (web.Preview, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), previewPatience)
		defer cancel()
		found := make(chan web.Preview, 1)
		go func(r *http.Request) {
			defer close(found)
			if p.limits.requests.Take(p.address(r), 1) != nil {
				return
			}
			if preview, err := describe(r); err == nil {
				preview.Picture = p.site(r) + preview.Picture
				found <- preview
			}
		}(r.Clone(ctx))
		var preview web.Preview
		select {
		case preview = <-found:
		case <-ctx.Done():
		}
		p.servePage(w, r, preview)
	})
}

// servePage serves the app. Only a browser gets the first answers, so that a chat app learns nothing of a private game.
func (h *Hub) servePage(w http.ResponseWriter, r *http.Request, preview web.Preview) {
	answers := map[string]any{"api/info": h.describe()}
	if r.Header.Get("Upgrade-Insecure-Requests") != "" {
		maps.Copy(answers, preview.Answers)
	}
	preview.Answers = answers
	web.Handler().ServeHTTP(w, web.WithPreview(r, preview))
}

// newTournament serves the form, which reads only the list's presets.
func (p *previews) newTournament(w http.ResponseWriter, r *http.Request) {
	var preview web.Preview
	if _, err := p.tournaments(); err == nil {
		preview.Answers = map[string]any{"api/tournaments": proto.TournamentList{Presets: tournaments.Presets()}}
	}
	p.servePage(w, r, preview)
}

// site returns the home page's address, since Open Graph takes no relative one.
func (p *previews) site(r *http.Request) string {
	switch {
	case p.options.PublicURL != nil:
		return strings.TrimSuffix(p.options.PublicURL.String(), "/") + "/"
	case r.TLS != nil:
		return "https://" + r.Host + "/"
	default:
		return "http://" + r.Host + "/"
	}
}

// iconPath is the picture of a link that has no board to show.
const iconPath = "assets/icons/512.png"

func (p *previews) invitation(r *http.Request) (preview web.Preview, err error) {
	err = p.withCode(p.address(r), r.PathValue("code"), func(code string) error {
		room, err := p.Rooms.Room(code)
		if err != nil {
			return err
		}
		preview = gamePreview(room)
		if room.Tournament == "" { // There a player may go by an alias, and cannot tell which seat is theirs.
			preview.Answers = map[string]any{"api/rooms/" + code: room}
		}
		return checkPreview(room)
	})
	return preview, err
}

func (p *previews) replay(r *http.Request) (web.Preview, error) {
	room, err := p.findGameIf(r, checkPreview)
	if err != nil {
		return web.Preview{}, err
	}
	preview := gamePreview(room)
	// The Back button may bring an old copy of the page, so a game that can still change is left out.
	if (room.Status == proto.Finished || room.Imported) && !table.HidesTournament(room) {
		preview.Answers = map[string]any{fmt.Sprintf("api/rooms/%s/games/%d", room.Code, room.Game): room}
	}
	return preview, nil
}

// hasPicture keeps a private game's board from chat apps until the game is over.
func hasPicture(room *proto.Room) bool { return room.Public || room.Status == proto.Finished }

// gamePreview names the players of a public game only.
func gamePreview(room *proto.Room) web.Preview {
	preview := web.Preview{Kind: "share.invitation", Facts: sizeText(room.Size()), Picture: iconPath}
	switch room.Status {
	case proto.Playing:
		preview.Kind = "share.playing"
	case proto.Finished:
		preview.Kind = "share.finished"
	default:
	}
	if !hasPicture(room) {
		return preview
	}
	// Chat apps keep a picture by its address, so each position has its own.
	preview.Picture, preview.Board = fmt.Sprintf("r/%s/%d/board.png?moves=%d", room.Code, room.Game, len(room.Moves)), true
	var names, scores []string
	for _, seat := range room.Seats {
		if room.Public && !seat.Empty() {
			names = append(names, seat.Label)
		}
	}
	preview.Name = strings.Join(names, " – ")
	if room.Status != proto.Waiting {
		for _, score := range room.Scores {
			scores = append(scores, strconv.Itoa(score))
		}
		preview.Facts += " · " + strings.Join(scores, "–")
	}
	return preview
}

func sizeText(size game.Size) string { return fmt.Sprintf("%d×%d", size.Cols, size.Rows) }

func findPuzzle(r *http.Request) (proto.Puzzle, error) {
	if r.PathValue("id") == "daily" {
		return puzzles.Daily(time.Now()), nil
	}
	return puzzles.ByID(r.PathValue("id"))
}

func puzzlePreview(r *http.Request) (web.Preview, error) {
	puzzle, err := findPuzzle(r)
	size := game.Size{Cols: puzzle.Cols, Rows: puzzle.Rows}
	return web.Preview{
		Kind: "share.puzzle", Facts: sizeText(size), Picture: "puzzles/" + puzzle.ID + "/board.png", Board: true,
		Answers: map[string]any{"api/puzzles/" + r.PathValue("id"): puzzle},
	}, err
}

func (p *previews) tournament(r *http.Request) (preview web.Preview, err error) {
	service, err := p.tournaments()
	if err != nil {
		return preview, err
	}
	err = p.withCode(p.address(r), r.PathValue("code"), func(code string) error {
		view, err := service.View(r.Context(), code)
		if err != nil {
			return err
		}
		if view.Class {
			return errClassOnly
		}
		preview = web.Preview{
			Kind: "share.tournament", Name: view.Name, Facts: sizeText(view.Game.Size()), Picture: iconPath,
			Answers: map[string]any{proto.TournamentTopic + code: json.RawMessage(view.Frame())},
		}
		return nil
	})
	return preview, err
}

func (p *previews) gamePicture(w http.ResponseWriter, r *http.Request) error {
	room, err := p.findGame(r)
	if err != nil {
		return err
	}
	if !hasPicture(room) {
		return proto.Refuse(proto.NotFound, "share.noPicture")
	}
	g, err := room.Replay()
	if err != nil {
		return err
	}
	return p.servePicture(w, r, g)
}

func (p *previews) puzzlePicture(w http.ResponseWriter, r *http.Request) error {
	puzzle, err := findPuzzle(r)
	if err != nil {
		return err
	}
	// The solver has the first colour, as on the puzzle's page.
	g := puzzles.Game(puzzle)
	setup := g.Setup()
	setup.First = g.Turn()
	if g, err = game.New(setup, g.Moves()...); err != nil {
		return err
	}
	return p.servePicture(w, r, g)
}

func (p *previews) servePicture(w http.ResponseWriter, r *http.Request, g *game.Game) error {
	var content []byte
	err := p.inTurn(r, func(context.Context) (err error) {
		content, err = p.pictures.Board(g, func() error { return p.drawings.Take(p.address(r), 1) })
		return err
	})
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Cache-Control", "private, no-cache")
	w.Header().Set("ETag", picture.Tag(g))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	return nil
}
