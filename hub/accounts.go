package hub

import (
	"bytes"
	"net/http"
	"time"

	"rsc.io/qr"

	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/roomapi"
	"github.com/doublecross/doublecross/proto"
)

// passwordTimeout lets a whole class queue for the hashing of passwords, and a long history be claimed or deleted.
// Clients wait for 15 s.
const passwordTimeout = 14 * time.Second

const maxPageBytes = 512 // of the address in a device code's QR code

// routeAccounts registers the routes by which people get and keep an account. docs/accounts.md lists them.
func (h *Hub) routeAccounts() {
	if h.internal.Community != nil {
		h.signedIn.players = h.players()
	}
	h.handle("GET /api/handle", h.needDatabase(h.suggestHandle))
	h.handle("POST /api/players", h.needDatabaseFor(passwordTimeout, h.signUp))
	h.handle("POST /api/sessions", h.needDatabaseFor(passwordTimeout, h.signIn))
	h.handle("GET /api/sessions", h.needDatabase(h.asAccount(h.listSessions)))
	h.handle("DELETE /api/sessions/{id}", h.needDatabase(h.asAccount(h.endSession)))
	h.handle("POST /api/me/codes", h.needDatabase(h.asAccount(h.newDeviceCode)))
	h.handle("PUT /api/me/password", h.confirmed(h.changePassword))
	h.handle("POST /api/me/recovery", h.confirmed(h.newRecoveryCode))
	h.handle("DELETE /api/me", h.confirmed(h.deleteAccount))
	h.handle("GET /api/me/data/{name}", h.needDatabase(h.asAccount(h.getDocument)))
	h.handle("PUT /api/me/data/{name}", h.needDatabase(h.asAccount(h.putDocument)))
	h.routeProfiles()
}

func (h *Hub) players() *players.Service { return h.internal.Community.Players }

func (h *Hub) requestOrigin(r *http.Request) players.Origin {
	return players.Origin{Address: h.address(r), UserAgent: r.UserAgent()}
}

func sessionToken(r *http.Request) string {
	token, _ := bearerToken(r)
	return token
}

// answerMade is answer with the status 201.
func answerMade(w http.ResponseWriter, body any, err error) error {
	if err == nil {
		writeJSON(w, http.StatusCreated, body)
	}
	return err
}

// answerDone is answer with the status 204.
func answerDone(w http.ResponseWriter, err error) error {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (h *Hub) suggestHandle(w http.ResponseWriter, r *http.Request) error {
	handle, err := h.players().SuggestHandle(r.Context())
	return answer(w, map[string]string{"handle": handle}, err)
}

func (h *Hub) signUp(w http.ResponseWriter, r *http.Request) (err error) {
	var wish proto.SignUp
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	var guest roomapi.Caller
	if token, ok := bearerToken(r); ok && !isSessionToken(token) {
		if guest, err = h.identify(r.Context(), token); err != nil {
			return err
		}
	}
	session, err := h.players().SignUp(r.Context(), wish, guest.Player, h.requestOrigin(r))
	if err == nil && guest.Player != "" {
		// Listing takes in the guest's games that the archive lacks. If it fails, the next listing does.
		_, _ = h.rooms.MyGames(guest.Player)
	}
	return answerMade(w, session, err)
}

// signIn ignores any token, so that a client whose session has ended can begin another.
func (h *Hub) signIn(w http.ResponseWriter, r *http.Request) error {
	var proof proto.SignIn
	if err := readJSON(w, r, &proof); err != nil {
		return err
	}
	session, err := h.players().SignIn(r.Context(), proof, h.requestOrigin(r))
	return answerMade(w, session, err)
}

func (h *Hub) listSessions(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	devices, err := h.players().Devices(r.Context(), by.Player, sessionToken(r))
	return answer(w, map[string][]proto.Device{"sessions": devices}, err)
}

func (h *Hub) endSession(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	return answerDone(w, h.players().EndSession(r.Context(), by.Player, sessionToken(r), r.PathValue("id")))
}

// newDeviceCode makes the QR code itself. The route that draws other links has them in its address,
// where proxies would log the code and browsers would keep it.
func (h *Hub) newDeviceCode(w http.ResponseWriter, r *http.Request, _ roomapi.Caller) error {
	var body struct {
		Page string `json:"page"`
	}
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	if len(body.Page) > maxPageBytes {
		return proto.Refuse(proto.BadRequest, "accounts.pageTooLong", "max", maxPageBytes)
	}
	code, err := h.players().NewDeviceCode(r.Context(), sessionToken(r))
	if err == nil && body.Page != "" {
		code.QR, err = qrRows(body.Page + "#" + code.Code)
	}
	return answerMade(w, code, err)
}

func qrRows(text string) ([]string, error) {
	code, err := qr.Encode(text, qr.M)
	if err != nil {
		return nil, err
	}
	rows := make([]string, code.Size)
	for y := range rows {
		row := bytes.Repeat([]byte{'0'}, code.Size)
		for x := range row {
			if code.Black(x, y) {
				row[x] = '1'
			}
		}
		rows[y] = string(row)
	}
	return rows, nil
}

// confirmation is the body of a request that a session alone may not make.
type confirmation struct {
	Password    string `json:"password"`
	NewPassword string `json:"newPassword"`
}

// confirmed is for the routes that take the account's password. Their handlers have it checked.
func (h *Hub) confirmed(handler func(http.ResponseWriter, *http.Request, players.Account, confirmation) error) apiFunc {
	return h.needDatabaseFor(passwordTimeout, h.asAccount(func(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
		var body confirmation
		if err := readJSON(w, r, &body); err != nil {
			return err
		}
		account, err := h.players().ByID(r.Context(), by.Player)
		if err != nil {
			return err
		}
		return handler(w, r, account, body)
	}))
}

func (h *Hub) changePassword(w http.ResponseWriter, r *http.Request, account players.Account, body confirmation) error {
	return answerDone(w, h.players().ChangePassword(r.Context(), account, sessionToken(r), body.Password, body.NewPassword, h.requestOrigin(r)))
}

func (h *Hub) newRecoveryCode(w http.ResponseWriter, r *http.Request, account players.Account, body confirmation) error {
	recovery, err := h.players().NewRecoveryCode(r.Context(), account, body.Password, h.requestOrigin(r))
	return answerMade(w, map[string]string{"recovery": recovery}, err)
}

func (h *Hub) deleteAccount(w http.ResponseWriter, r *http.Request, account players.Account, body confirmation) error {
	return answerDone(w, h.players().Delete(r.Context(), account, body.Password, h.requestOrigin(r)))
}

func (h *Hub) getDocument(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	document, err := h.players().Document(r.Context(), by.Player, r.PathValue("name"))
	return answer(w, document, err)
}

func (h *Hub) putDocument(w http.ResponseWriter, r *http.Request, by roomapi.Caller) error {
	document, err := readBody(w, r, players.MaxDocumentBytes)
	if err != nil {
		return err
	}
	return answerDone(w, h.players().PutDocument(r.Context(), by.Player, r.PathValue("name"), document))
}
