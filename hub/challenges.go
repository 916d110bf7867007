package hub

import (
	"encoding/json"
	"net/http"

	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// challengeRoutes are the routes by which players offer each other games.
type challengeRoutes struct{ *Hub }

func (h *Hub) routeChallenges() {
	c := challengeRoutes{h}
	h.handle("POST /api/challenges", h.needDatabase(h.asPlayer(c.create)))
	h.handle("POST /api/challenges/{id}/accept", h.needDatabase(h.asPlayer(c.accept)))
	h.handle("POST /api/challenges/{id}/decline", h.needDatabase(h.asPlayer(c.decline)))
	h.handle("DELETE /api/challenges/{id}", h.needDatabase(h.asPlayer(c.withdraw)))
	h.handle("GET /api/me/challenges", h.needDatabase(h.asPlayer(c.list)))
	h.handle("GET /api/me/challenges/choices", h.needDatabase(h.asAccount(c.preferences)))
	h.handle("PUT /api/me/challenges/choices", h.needDatabase(h.asAccount(c.choose)))
	h.handle("GET /api/programs", h.needDatabase(c.programs))
	h.routes.HandleFunc("GET /api/me/ws", h.acceptTopics((*topicHandler).followOwnTopics))
}

func (c challengeRoutes) create(w http.ResponseWriter, r *http.Request, by table.Person) error {
	wish := proto.ChallengeRequest{Game: proto.DefaultSettings()}
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	challenge, err := c.Community.Challenges.Create(r.Context(), wish, by)
	return answerMade(w, challenge, err)
}

func (c challengeRoutes) accept(w http.ResponseWriter, r *http.Request, by table.Person) error {
	room, err := c.Community.Challenges.Accept(r.Context(), r.PathValue("id"), by.Player)
	return answer(w, room, err)
}

func (c challengeRoutes) decline(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var body proto.Decline
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	challenge, err := c.Community.Challenges.Decline(r.Context(), r.PathValue("id"), by.Player, body.Reason)
	return answer(w, challenge, err)
}

func (c challengeRoutes) withdraw(w http.ResponseWriter, r *http.Request, by table.Person) error {
	challenge, err := c.Community.Challenges.Withdraw(r.Context(), r.PathValue("id"), by.Player)
	return answer(w, challenge, err)
}

func (c challengeRoutes) list(w http.ResponseWriter, r *http.Request, by table.Person) error {
	list, err := c.Community.Challenges.List(r.Context(), by.Player)
	return answer(w, list, err)
}

func (c challengeRoutes) preferences(w http.ResponseWriter, r *http.Request, by table.Person) error {
	preferences, err := c.Community.Challenges.Preferences(r.Context(), by.Player)
	return answer(w, preferences, err)
}

func (c challengeRoutes) choose(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var body struct {
		From       proto.Challengers `json:"from"`
		Offer      *json.RawMessage  `json:"offer"`
		RatedOffer *json.RawMessage  `json:"ratedOffer"`
	}
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	choices := proto.ChallengeChoices{From: body.From}
	for offer, given := range map[**proto.Settings]*json.RawMessage{&choices.Offer: body.Offer, &choices.RatedOffer: body.RatedOffer} {
		if given != nil {
			*offer = new(proto.DefaultSettings())
			if err := proto.Decode(*given, *offer); err != nil {
				return err
			}
		}
	}
	if err := c.Community.Challenges.Choose(r.Context(), by.Player, choices); err != nil {
		return err
	}
	return c.preferences(w, r, by)
}

func (c challengeRoutes) programs(w http.ResponseWriter, r *http.Request) error {
	list, err := c.Community.Challenges.Programs(r.Context())
	return answer(w, list, err)
}
