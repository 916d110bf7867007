package hub

import (
	"encoding/json"
	"net/http"
	"time"

	"github.com/doublecross/doublecross/internal/community/challenges"
	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/proto"
)

// challengeRoutes are the routes that docs/challenges.md lists, with their limits on new challenges.
type challengeRoutes struct {
	*Hub
	perAddress *limit
	perPlayer  *limit
}

func (h *Hub) routeChallenges() {
	c := challengeRoutes{
		Hub:        h,
		perAddress: h.limits.add("challenges_per_address", 1000, time.Second/2, "challenges.tooFast"),
		perPlayer:  h.limits.add("challenges_per_player", 60, time.Second, "challenges.tooFast"),
	}
	h.handle("POST /api/challenges", h.needDatabase(h.asPlayer(c.create)))
	h.handle("POST /api/challenges/{id}/accept", h.needDatabase(h.asPlayer(c.accept)))
	h.handle("POST /api/challenges/{id}/decline", h.needDatabase(h.asPlayer(c.decline)))
	h.handle("DELETE /api/challenges/{id}", h.needDatabase(h.asPlayer(c.withdraw)))
	h.handle("GET /api/me/challenges", h.needDatabase(h.asPlayer(c.list)))
	h.handle("GET /api/me/challenges/choices", h.needDatabase(h.asAccount(c.preferences)))
	h.handle("PUT /api/me/challenges/choices", h.needDatabase(h.asAccount(c.choose)))
	h.handle("PUT /api/me/blocks/{handle}", h.needDatabase(h.asAccount(c.block)))
	h.handle("DELETE /api/me/blocks/{handle}", h.needDatabase(h.asAccount(c.unblock)))
	h.handle("GET /api/programs", h.needDatabase(c.programs))
	h.routes.HandleFunc("GET /api/me/ws", h.acceptTopics((*topicHandler).followOwnTopics))
}

func (h *Hub) challenges() *challenges.Service { return h.internal.Community.Challenges }

func (c challengeRoutes) create(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	wish := proto.ChallengeRequest{Game: proto.DefaultSettings()}
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	challenge, err := c.challenges().Create(r.Context(), wish, by, func() error {
		if err := c.perPlayer.take(by.Player); err != nil {
			return err
		}
		if err := c.perAddress.take(c.address(r)); err != nil {
			return err
		}
		// The maker pays for the game, so that nobody can use up the allowance of a program that accepts.
		return by.Allowance.Store(roomapi.BytesPerGame + wish.Game.Size().Edges()*roomapi.BytesPerEdge)
	})
	return answerMade(w, challenge, err)
}

func (c challengeRoutes) accept(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	code, err := c.challenges().Accept(r.Context(), r.PathValue("id"), by.Player)
	if err != nil {
		return err
	}
	room, err := c.rooms.Room(code)
	return answer(w, room, err)
}

func (c challengeRoutes) decline(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	var body proto.Decline
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	challenge, err := c.challenges().Decline(r.Context(), r.PathValue("id"), by.Player, body.Reason)
	return answer(w, challenge, err)
}

func (c challengeRoutes) withdraw(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	challenge, err := c.challenges().Withdraw(r.Context(), r.PathValue("id"), by.Player)
	return answer(w, challenge, err)
}

func (c challengeRoutes) list(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	list, err := c.challenges().List(r.Context(), by.Player)
	return answer(w, list, err)
}

func (c challengeRoutes) preferences(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	preferences, err := c.challenges().Preferences(r.Context(), by.Player)
	return answer(w, preferences, err)
}

func (c challengeRoutes) choose(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	var body struct {
		From  proto.Challengers `json:"from"`
		Offer *json.RawMessage  `json:"offer"`
	}
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	choices := proto.ChallengeChoices{From: body.From}
	if body.Offer != nil {
		choices.Offer = new(proto.DefaultSettings())
		if err := proto.Decode(*body.Offer, choices.Offer); err != nil {
			return err
		}
	}
	if err := c.challenges().Choose(r.Context(), by.Player, choices); err != nil {
		return err
	}
	return c.preferences(w, r, by)
}

func (c challengeRoutes) block(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	if err := c.challenges().Block(r.Context(), by.Player, r.PathValue("handle")); err != nil {
		return err
	}
	return c.preferences(w, r, by)
}

func (c challengeRoutes) unblock(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	if err := c.challenges().Unblock(r.Context(), by.Player, r.PathValue("handle")); err != nil {
		return err
	}
	return c.preferences(w, r, by)
}

func (c challengeRoutes) programs(w http.ResponseWriter, r *http.Request) error {
	list, err := c.challenges().Programs(r.Context())
	return answer(w, list, err)
}
