package hub

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/learn/analysis"
	"github.com/doublecross/doublecross/internal/learn/lessons"
	"github.com/doublecross/doublecross/internal/learn/position"
	"github.com/doublecross/doublecross/internal/learn/puzzles"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	// An address may use a minute of the solver's work at once, and then half of the time. A request
	// costs a token, and another for each workPerToken.
	workPerToken = 10 * time.Millisecond
	workBurst    = int(time.Minute / workPerToken)

	// analysisWriteTimeout is short, because a reader that stalls keeps the work going.
	analysisWriteTimeout = 3 * time.Second
)

// solverRoutes are the routes that work out a position of the caller's choosing.
type solverRoutes struct {
	hub     *Hub
	service *analysis.Service
	work    *limit.Rate
}

func (h *Hub) routeAnalysis() {
	s := solverRoutes{h, analysis.NewService(h.Rooms.Busy), h.Limits.Rate("analysis_per_address", workBurst, 2*workPerToken, "coach.tooMuch")}
	h.handle("POST /api/analysis", h.asAnyone(s.analyse))
	h.handle("POST /api/exercise", h.asAnyone(s.judge))
}

// refuseDuringPlay refuses a player whose rated or tournament game is running, unless it is a slow one.
func (h *Hub) refuseDuringPlay(by table.Person) error {
	if by.Player == "" {
		return nil
	}
	games, err := h.Rooms.Unfinished(by)
	if err != nil {
		return err
	}
	seated := func(seat proto.Seat) bool { return seat.Player == by.Player && !seat.Resigned }
	for _, g := range games {
		if (g.Rated || g.Tournament != "") && g.Days == 0 && slices.ContainsFunc(g.Seats, seated) {
			return proto.Refuse(proto.NotAllowed, "coach.duringPlay", "code", g.Code)
		}
	}
	return nil
}

func (s solverRoutes) analyse(w http.ResponseWriter, r *http.Request, by table.Person) error {
	address := s.hub.address(r)
	if err := s.work.Take(address, 1); err != nil {
		return err
	}
	g, err := readVariation(w, r)
	if err != nil {
		return err
	}
	if err := cmp.Or(s.hub.refuseDuringPlay(by), s.hub.refuseOwnPosition(by, g)); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(s.hub.ctx, cancel)()
	stream := &lineStream{w: w, timeout: analysisWriteTimeout}
	emit := func(line proto.AnalysisLine) {
		data, _ := json.Marshal(line) // it holds only numbers and text
		if stream.send(append(data, '\n')) != nil {
			cancel()
		}
	}
	worked, err := s.service.Analyse(ctx, address, g, emit)
	s.work.Charge(address, int(worked/workPerToken))
	if err != nil && ctx.Err() != nil { // the server is shutting down, or the reader has gone and hears nothing
		emit(proto.AnalysisLine{Error: proto.Refuse(proto.Unavailable, "coach.closing")})
		return nil
	}
	return err
}

func (s solverRoutes) judge(w http.ResponseWriter, r *http.Request, by table.Person) error {
	address := s.hub.address(r)
	if err := s.work.Take(address, 1); err != nil {
		return err
	}
	var attempt proto.Attempt
	if err := readJSON(w, r, &attempt); err != nil {
		return err
	}
	if !ships(attempt.Board) {
		start, err := position.Game(proto.Variation{Board: attempt.Board})
		if err != nil {
			return err
		}
		if err := cmp.Or(s.hub.refuseDuringPlay(by), s.hub.refuseOwnPosition(by, start)); err != nil {
			return err
		}
	}
	judgement, worked, err := s.service.Judge(r.Context(), address, attempt)
	s.work.Charge(address, int(worked/workPerToken))
	return answer(w, judgement, err)
}

// ships reports whether a board has the edges of a lesson's or a puzzle's, and so is nobody's live game.
func ships(board proto.Board) bool {
	same := func(b proto.Board) bool {
		return b.Cols == board.Cols && b.Rows == board.Rows && slices.Equal(b.Drawn, board.Drawn)
	}
	for _, lesson := range lessons.Course().Lessons {
		if slices.ContainsFunc(lesson.Exercises, func(e proto.LessonExercise) bool { return same(e.Board) }) {
			return true
		}
	}
	return slices.ContainsFunc(puzzles.All(), func(p proto.Puzzle) bool { return same(p.Board) })
}
