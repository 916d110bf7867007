package hub

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/doublecross/doublecross/game/record"
	"github.com/doublecross/doublecross/internal/community"
	"github.com/doublecross/doublecross/internal/community/tournaments"
	"github.com/doublecross/doublecross/internal/learn/review"
	"github.com/doublecross/doublecross/internal/limit"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// tournamentRoutes are the routes under /api/tournaments, with their limits for each address.
type tournamentRoutes struct {
	*Hub
	downloads *limit.Rate
}

// tournamentRequest is a request to one of those routes.
type tournamentRequest struct {
	w       http.ResponseWriter
	r       *http.Request
	by      table.Person
	service *tournaments.Service
	code    string // of the tournament that the path names, if it names one
}

func (h *Hub) routeTournaments() {
	t := tournamentRoutes{
		Hub:       h,
		downloads: h.Limits.Rate("tournament_records_per_address", 120, 30*time.Second, "tournaments.tooManyDownloads"),
	}
	get := func(path string, handler func(tournamentRequest) error) {
		h.handle("GET /api/tournaments"+path, t.serve(h.asAnyone, t.ifShown(handler)))
	}
	post := func(path string, handler func(tournamentRequest) error) {
		h.handle("POST /api/tournaments"+path, t.serve(h.asPlayer, t.ifShown(handler)))
	}
	get("", t.list)
	post("", t.create)
	get("/{code}", t.show)
	get("/{code}/me", t.place)
	get("/{code}/games", t.games)
	get("/{code}/results.csv", t.results)
	get("/{code}/records.zip", t.records)
	post("/{code}/join", t.join)
	post("/{code}/withdraw", t.withdraw)
	post("/{code}/pass", t.pass)
	h.handle("POST /api/tournaments/{code}/claim", t.serve(h.asPlayer, t.claim))
	for _, action := range tournaments.Actions() {
		post("/{code}/"+string(action), func(q tournamentRequest) error { return t.organise(q, action) })
	}
}

func (h *Hub) tournaments() (*tournaments.Service, error) {
	if h.Community == nil {
		return nil, proto.Refuse(proto.NoDatabase, "tournaments.noDatabase")
	}
	return h.Community.Tournaments, nil
}

// serve does what the routes share. A wrong code, or a wrong pass, counts as a guess.
func (t tournamentRoutes) serve(identify func(callerFunc) apiFunc, handler func(tournamentRequest) error) apiFunc {
	return func(w http.ResponseWriter, r *http.Request) error {
		service, err := t.tournaments()
		if err != nil {
			return err
		}
		return identify(func(w http.ResponseWriter, r *http.Request, by table.Person) error {
			q := tournamentRequest{w: w, r: r, by: by, service: service}
			if r.PathValue("code") == "" {
				return handler(q)
			}
			return t.withCode(t.address(r), r.PathValue("code"), func(code string) error {
				q.code = code
				return handler(q)
			})
		})(w, r)
	}
}

// ifShown runs a handler unless the path names a tournament that does not exist for the caller.
func (t tournamentRoutes) ifShown(handler func(tournamentRequest) error) func(tournamentRequest) error {
	return func(q tournamentRequest) error {
		if q.code != "" {
			if err := t.checkTournament(q.r.Context(), q.code, q.by); err != nil {
				return err
			}
		}
		return handler(q)
	}
}

func (tournamentRoutes) list(q tournamentRequest) error {
	list, err := q.service.List(q.r.Context(), q.by)
	return answer(q.w, list, err)
}

func (t tournamentRoutes) create(q tournamentRequest) error {
	settings := proto.DefaultTournament()
	if err := readJSON(q.w, q.r, &settings); err != nil {
		return err
	}
	view, err := q.service.Create(q.r.Context(), settings, q.by)
	if err != nil {
		return err
	}
	writeJSON(q.w, http.StatusCreated, view.Tournament)
	return nil
}

func (q tournamentRequest) answerView(view *tournaments.View, err error) error {
	if err == nil {
		writeJSON(q.w, http.StatusOK, view.Tournament)
	}
	return err
}

func (tournamentRoutes) show(q tournamentRequest) error {
	return q.answerView(q.service.View(q.r.Context(), q.code))
}

func (tournamentRoutes) place(q tournamentRequest) error {
	view, err := q.service.View(q.r.Context(), q.code)
	if err != nil {
		return err
	}
	return answer(q.w, view.Place(q.by.Player), nil)
}

func (tournamentRoutes) games(q tournamentRequest) (err error) {
	query, round := q.r.URL.Query(), 0
	if given := query.Get("round"); given != "" {
		if round, err = strconv.Atoi(given); err != nil || round < 1 {
			return proto.Refuse(proto.BadRequest, "tournaments.badRound", "given", fmt.Sprintf("%.40q", given))
		}
	}
	games, err := q.service.Games(q.r.Context(), q.code, round, query.Get("player"))
	return answer(q.w, games, err)
}

func (t tournamentRoutes) join(q tournamentRequest) error {
	var entry proto.Entry
	if err := readJSON(q.w, q.r, &entry); err != nil {
		return err
	}
	place, err := q.service.Join(q.r.Context(), q.code, entry, q.by)
	return answer(q.w, place, err)
}

func (tournamentRoutes) withdraw(q tournamentRequest) error {
	place, err := q.service.Withdraw(q.r.Context(), q.code, q.by)
	return answer(q.w, place, err)
}

func (tournamentRoutes) organise(q tournamentRequest, action proto.TournamentAction) error {
	var order proto.Order
	if err := readJSON(q.w, q.r, &order); err != nil {
		return err
	}
	return q.answerView(q.service.Organise(q.r.Context(), q.code, action, order, q.by))
}

func (tournamentRoutes) pass(q tournamentRequest) error {
	var order proto.Order
	if err := readJSON(q.w, q.r, &order); err != nil {
		return err
	}
	if err := checkPage(order.Page); err != nil {
		return err
	}
	pass, err := q.service.Pass(q.r.Context(), q.code, order, q.by)
	issued := proto.IssuedPass{Pass: pass}
	if err == nil && order.Page != "" {
		issued.QR, err = qrRows(order.Page + "#pass=" + pass.Pass)
	}
	return answer(q.w, issued, err)
}

// claim is open to those outside a class, such as its teacher's phone, but only the right pass tells them anything.
func (t tournamentRoutes) claim(q tournamentRequest) error {
	var pass proto.Pass
	if err := readJSON(q.w, q.r, &pass); err != nil {
		return err
	}
	place, err := q.service.Claim(q.r.Context(), q.code, pass.Pass, q.by)
	if err != nil {
		return cmp.Or(t.checkTournament(q.r.Context(), q.code, q.by), err)
	}
	return answer(q.w, place, nil)
}

func (t tournamentRoutes) results(q tournamentRequest) error {
	view, err := q.service.View(q.r.Context(), q.code)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(q.r.Context(), databaseTimeout)
	defer cancel()
	names, err := t.Community.Groups.RealNames(ctx, view.Group, q.by)
	return answerSheet(q.w, q.code+"-results.csv", view.Sheet(names), t.databaseRefusal(err))
}

// records streams a record of each game that is over.
func (t tournamentRoutes) records(q tournamentRequest) error {
	if err := t.downloads.Take(q.by.Address, 1); err != nil {
		return err
	}
	var games []proto.Pairing
	return t.download(q.w, q.r, q.code+"-records", func(ctx context.Context, files *zip.Writer) (more bool, err error) {
		if games == nil {
			games, err = q.service.Finished(ctx, q.code)
			return true, err
		}
		for i := 0; i < gamesPerTurn && len(games) > 0 && err == nil; i++ {
			err, games = t.addRecord(ctx, q, files, games[0]), games[1:]
		}
		return len(games) > 0, err
	})
}

func (t tournamentRoutes) addRecord(ctx context.Context, q tournamentRequest, files *zip.Writer, pairing proto.Pairing) error {
	played, err := t.Community.Archive.Game(ctx, pairing.Room, 1)
	if played == nil || played.Tournament != q.code {
		return err // with no error, it was a game between guests and has expired, or a later room has its code
	}
	rec, err := review.RecordOf(played)
	if err != nil {
		return err
	}
	rec.Players = pairing.Names // as the organiser has left them
	name := fmt.Sprintf("round-%02d-%s%s", pairing.Round, pairing.Room, record.Extension)
	return community.ZipFile(files, name, played.EndedAt, func(w io.Writer) error { return record.Write(w, rec) })
}

func (t *topicHandler) openTournament(code string) (func(), error) {
	return t.watchTournament(code, "", func(view *tournaments.View) { t.Send([][]byte{view.Frame()}) })
}

func (t *topicHandler) openPlace(code string) (func(), error) {
	var last []byte
	return t.watchTournament(code, t.by.Player, func(view *tournaments.View) {
		if frame := proto.EncodeEvent(&proto.PlaceUpdate{Place: *view.Place(t.by.Player)}); !bytes.Equal(frame, last) {
			last = frame
			t.Send([][]byte{proto.OnTopic(proto.PlaceTopic+code, frame)})
		}
	})
}

func (t *topicHandler) watchTournament(code, player string, show func(*tournaments.View)) (func(), error) {
	if err := t.hub.checkTournament(t.hub.ctx, code, t.by); err != nil {
		return nil, err
	}
	var wasShown bool // It never is to a moderator.
	return t.hub.Community.Tournaments.Watch(t.hub.ctx, code, player, func(view *tournaments.View) {
		shown := view.ShownTo(t.by)
		if wasShown && !shown { // They no longer teach the class, as their client finds out when it reconnects.
			t.Dismiss(proto.Refuse(proto.Unavailable, "accounts.changed"))
			return
		}
		wasShown = shown
		show(view)
	})
}
