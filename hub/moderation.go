package hub

import (
	"cmp"
	"context"
	"net/http"
	"regexp"

	"github.com/doublecross/doublecross/internal/community/moderation"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// moderationRoutes are the routes for reports, notices and moderators.
type moderationRoutes struct{ *Hub }

func (h *Hub) routeModeration() {
	m := moderationRoutes{h}
	h.handle("POST /api/reports", h.needDatabase(h.asPlayer(m.report)))
	h.handle("GET /api/me/notices", h.needDatabase(h.asPlayer(m.notices)))
	h.handle("DELETE /api/me/notices/{id}", h.needDatabase(h.asPlayer(m.markRead)))
	h.handle("/api/mod/", h.needDatabase(h.asModerator(func(w http.ResponseWriter, r *http.Request, _ table.Person) error { return h.unknownRoute(w, r) })))
	h.handle("GET /api/mod/reports", h.needDatabase(h.asModerator(m.reports)))
	h.handle("POST /api/mod/actions", h.needDatabase(h.asModerator(m.act)))
	h.handle("GET /api/mod/log", h.needDatabase(h.asModerator(m.actions)))
	h.handle("GET /api/mod/search", h.needDatabase(h.asModerator(m.search)))
	h.handle("GET /api/mod/players/{who}", h.needDatabase(h.asModerator(m.file)))
	h.handle("GET /api/mod/players/{who}/suspicion", h.needDatabaseFor(moderation.SuspicionTimeout, h.asModerator(m.suspicion)))
}

func (h *Hub) asModerator(handler callerFunc) apiFunc {
	return h.asAnyone(func(w http.ResponseWriter, r *http.Request, by table.Person) error {
		if err := h.Community.Moderation.CheckModerator(r.Context(), by); err != nil {
			return err
		}
		return handler(w, r, by)
	})
}

// openToTheBanned has the requests that reach nobody else. A new route that writes is closed to them until it is added.
var openToTheBanned = regexp.MustCompile(`^(GET |DELETE |\w+ /api/(me/|sessions|analysis|exercise|explorer))`)

// checkBan refuses a banned person whatever could reach other people.
func checkBan(r *http.Request, by table.Person) error {
	if by.Closed && !openToTheBanned.MatchString(r.Pattern) {
		return table.Allow(table.Meet, by, table.Person{})
	}
	return nil
}

func (m moderationRoutes) report(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var wish proto.ReportRequest
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	if err := m.checkScene(r.Context(), wish.Scene, by); err != nil {
		return err
	}
	receipt, err := m.Community.Moderation.Report(r.Context(), wish, by)
	return answerMade(w, receipt, err)
}

// checkScene refuses a place that does not exist for a reporter.
func (m moderationRoutes) checkScene(ctx context.Context, scene proto.Scene, by table.Person) error {
	given := cmp.Or(scene.Group, scene.Tournament, scene.Room)
	if given == "" {
		return nil
	}
	return m.withCode(by.Address, given, func(code string) (err error) {
		switch {
		case scene.Group != "":
			_, err = m.Community.Groups.Group(ctx, code, by)
		case scene.Tournament != "":
			err = m.checkTournament(ctx, code, by)
		default:
			if err = m.checkRoomCode(ctx, code, by); proto.IsRefusal(err, proto.RoomClosed) {
				return nil // Closing a room does not escape a report.
			}
		}
		return err
	})
}

func (m moderationRoutes) notices(w http.ResponseWriter, r *http.Request, by table.Person) error {
	notices, err := m.Community.Moderation.Notices(r.Context(), by)
	return answer(w, notices, err)
}

func (m moderationRoutes) markRead(w http.ResponseWriter, r *http.Request, by table.Person) error {
	return answerDone(w, m.Community.Moderation.MarkRead(r.Context(), by, r.PathValue("id")))
}

func (m moderationRoutes) reports(w http.ResponseWriter, r *http.Request, _ table.Person) error {
	list, err := m.Community.Moderation.Reports(r.Context(), r.URL.Query().Get("cursor"))
	return answer(w, list, err)
}

func (m moderationRoutes) act(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var wish proto.ActionRequest
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	action, err := m.Community.Moderation.Act(r.Context(), wish, by)
	return answerMade(w, action, err)
}

func (m moderationRoutes) actions(w http.ResponseWriter, r *http.Request, _ table.Person) error {
	list, err := m.Community.Moderation.Log(r.Context(), r.URL.Query().Get("cursor"))
	return answer(w, list, err)
}

func (m moderationRoutes) search(w http.ResponseWriter, r *http.Request, by table.Person) error {
	found, err := m.Community.Moderation.Search(r.Context(), r.URL.Query().Get("q"), by)
	return answer(w, found, err)
}

func (m moderationRoutes) file(w http.ResponseWriter, r *http.Request, _ table.Person) error {
	file, err := m.Community.Moderation.File(r.Context(), r.PathValue("who"))
	return answer(w, file, err)
}

func (m moderationRoutes) suspicion(w http.ResponseWriter, r *http.Request, by table.Person) error {
	found, err := m.Community.Moderation.Suspicion(r.Context(), r.PathValue("who"), by)
	return answer(w, found, err)
}
