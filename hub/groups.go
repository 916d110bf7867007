package hub

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/doublecross/doublecross/internal/community/groups"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// groupRequest is a request to a route under /api/groups, or to one of a pupil's own.
type groupRequest struct {
	w       http.ResponseWriter
	r       *http.Request
	by      table.Person
	service *groups.Service
	code    string // of the group that the path names, if it names one
}

func (h *Hub) routeGroups() {
	route := func(pattern string, identify func(callerFunc) apiFunc, handler func(groupRequest) error) {
		// A whole class takes as long to make or delete as a password may take to hash.
		h.handle(pattern, h.needDatabaseFor(passwordTimeout, identify(func(w http.ResponseWriter, r *http.Request, by table.Person) error {
			q := groupRequest{w: w, r: r, by: by, service: h.Community.Groups}
			if r.PathValue("code") == "" {
				return handler(q)
			}
			return h.withCode(by.Address, r.PathValue("code"), func(code string) error {
				q.code = code
				return handler(q)
			})
		})))
	}
	route("POST /api/groups", h.asAccount, groupRequest.create)
	route("GET /api/groups", h.asAccount, groupRequest.list)
	route("GET /api/groups/{code}", h.asAnyone, groupRequest.show)
	route("PATCH /api/groups/{code}", h.asAccount, groupRequest.configure)
	route("DELETE /api/groups/{code}", h.asAccount, groupRequest.dissolve)
	route("POST /api/groups/{code}/join", h.asAccount, groupRequest.join)
	route("POST /api/groups/{code}/leave", h.asAccount, groupRequest.leave)
	route("GET /api/groups/{code}/members", h.asAnyone, groupRequest.members)
	route("PATCH /api/groups/{code}/members/{who}", h.asAccount, groupRequest.changeMember)
	route("DELETE /api/groups/{code}/members/{who}", h.asAccount, groupRequest.removeMember)
	route("GET /api/groups/{code}/tournaments", h.asAnyone, groupRequest.tournaments)
	route("GET /api/groups/{code}/season.csv", h.asAnyone, groupRequest.seasonSheet)
	route("POST /api/groups/{code}/pupils", h.asAccount, groupRequest.addPupils)
	route("POST /api/groups/{code}/cards", h.asAccount, groupRequest.cards)
	route("POST /api/groups/{code}/assignments", h.asAccount, groupRequest.assign)
	route("DELETE /api/groups/{code}/assignments/{id}", h.asAccount, groupRequest.unassign)
	route("GET /api/groups/{code}/progress", h.asAccount, groupRequest.progress)
	route("GET /api/groups/{code}/progress.csv", h.asAccount, groupRequest.progressSheet)
	route("GET /api/groups/{code}/mistakes", h.asAccount, h.classMistakes)
	route("GET /api/me/class", h.asAccount, groupRequest.homework)
	route("POST /api/me/class/leave", h.asAccount, groupRequest.takeOver)
}

func (q groupRequest) create() error {
	var settings proto.GroupSettings
	if err := readJSON(q.w, q.r, &settings); err != nil {
		return err
	}
	group, err := q.service.Create(q.r.Context(), settings, q.by)
	return answerMade(q.w, group, err)
}

func (q groupRequest) list() error {
	list, err := q.service.List(q.r.Context(), q.by)
	return answer(q.w, list, err)
}

func (q groupRequest) show() error {
	group, err := q.service.Group(q.r.Context(), q.code, q.by)
	return answer(q.w, group, err)
}

func (q groupRequest) configure() error {
	body, err := readBody(q.w, q.r, proto.MaxBodyBytes)
	if err != nil {
		return err
	}
	group, err := q.service.Configure(q.r.Context(), q.code, func(s *proto.GroupSettings) error { return proto.Decode(body, s) }, q.by)
	return answer(q.w, group, err)
}

func (q groupRequest) dissolve() error {
	return answerDone(q.w, q.service.Delete(q.r.Context(), q.code, q.by))
}

func (q groupRequest) join() error {
	group, err := q.service.Join(q.r.Context(), q.code, q.by)
	return answer(q.w, group, err)
}

func (q groupRequest) leave() error {
	return answerDone(q.w, q.service.Leave(q.r.Context(), q.code, q.by))
}

func (q groupRequest) offset() (int, error) {
	given := q.r.URL.Query().Get("offset")
	offset, err := strconv.Atoi(given)
	if given != "" && (err != nil || offset < 0) {
		return 0, proto.Refuse(proto.BadRequest, "groups.badOffset")
	}
	return offset, nil
}

func (q groupRequest) members() error {
	offset, err := q.offset()
	if err != nil {
		return err
	}
	list, err := q.service.Members(q.r.Context(), q.code, q.r.URL.Query().Get("find"), offset, q.by)
	return answer(q.w, list, err)
}

func (q groupRequest) changeMember() error {
	var wish proto.MemberChange
	if err := readJSON(q.w, q.r, &wish); err != nil {
		return err
	}
	return answerDone(q.w, q.service.ChangeMember(q.r.Context(), q.code, q.r.PathValue("who"), wish, q.by))
}

func (q groupRequest) removeMember() error {
	return answerDone(q.w, q.service.RemoveMember(q.r.Context(), q.code, q.r.PathValue("who"), q.by))
}

func (q groupRequest) tournaments() error {
	offset, err := q.offset()
	if err != nil {
		return err
	}
	list, err := q.service.Tournaments(q.r.Context(), q.code, offset, q.by)
	return answer(q.w, list, err)
}

func (q groupRequest) seasonSheet() error {
	rows, err := q.service.SeasonSheet(q.r.Context(), q.code, q.by)
	return answerSheet(q.w, q.code+"-season.csv", rows, err)
}

func (q groupRequest) addPupils() error {
	var register proto.Register
	if err := readJSON(q.w, q.r, &register); err != nil {
		return err
	}
	return q.answerCards(register.Page, func() ([]proto.Pupil, error) {
		return q.service.AddPupils(q.r.Context(), q.code, register.Names, q.by)
	})
}

func (q groupRequest) cards() error {
	var order proto.CardOrder
	if err := readJSON(q.w, q.r, &order); err != nil {
		return err
	}
	return q.answerCards(order.Page, func() ([]proto.Pupil, error) { return q.service.Cards(q.r.Context(), q.code, order.Replace, q.by) })
}

// answerCards answers with the cards that issue makes, and with their QR codes if there is a page to lead to.
func (q groupRequest) answerCards(page string, issue func() ([]proto.Pupil, error)) error {
	if len(page) > maxPageBytes {
		return proto.Refuse(proto.BadRequest, "accounts.pageTooLong", "max", maxPageBytes)
	}
	pupils, err := issue()
	for i := 0; i < len(pupils) && page != "" && err == nil; i++ {
		pupils[i].QR, err = qrRows(fmt.Sprintf("%s#%s", page, pupils[i].Card))
	}
	return answerMade(q.w, proto.PupilList{Pupils: pupils}, err)
}

func (q groupRequest) assign() error {
	var task proto.Task
	if err := readJSON(q.w, q.r, &task); err != nil {
		return err
	}
	assignment, err := q.service.Assign(q.r.Context(), q.code, task, q.by)
	return answerMade(q.w, assignment, err)
}

func (q groupRequest) unassign() error {
	return answerDone(q.w, q.service.Unassign(q.r.Context(), q.code, q.r.PathValue("id"), q.by))
}

func (q groupRequest) progress() error {
	progress, err := q.service.Progress(q.r.Context(), q.code, q.by)
	return answer(q.w, progress, err)
}

func (q groupRequest) progressSheet() error {
	rows, err := q.service.ProgressSheet(q.r.Context(), q.code, q.by)
	return answerSheet(q.w, q.code+"-progress.csv", rows, err)
}

func (h *Hub) classMistakes(q groupRequest) error {
	var mistakes *proto.ClassMistakes
	err := h.inTurn(q.r, func(ctx context.Context) (err error) {
		mistakes, err = q.service.Mistakes(ctx, q.code, q.by)
		return err
	})
	return answer(q.w, mistakes, err)
}

func (q groupRequest) homework() error {
	work, err := q.service.Homework(q.r.Context(), q.by)
	return answer(q.w, work, err)
}

func (q groupRequest) takeOver() error {
	var wish proto.Takeover
	if err := readJSON(q.w, q.r, &wish); err != nil {
		return err
	}
	recovery, err := q.service.TakeOver(q.r.Context(), wish.Password, sessionToken(q.r), q.by)
	return answer(q.w, proto.RecoveryCode{Recovery: recovery}, err)
}
