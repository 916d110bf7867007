package hub

import (
	"bytes"
	"cmp"
	"net/http"
	"time"

	"rsc.io/qr"

	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

// passwordTimeout lets a whole class queue for the hashing of passwords, and a long history be claimed or deleted.
// Clients wait for 15 s.
const passwordTimeout = 14 * time.Second

const maxPageBytes = 512 // of the address in a device code's QR code

// routeAccounts registers the routes by which people get and keep an account.
func (h *Hub) routeAccounts() {
	h.handle("GET /api/handle", h.needDatabase(h.suggestHandle))
	h.handle("POST /api/players", h.needDatabaseFor(passwordTimeout, h.signUp))
	h.handle("POST /api/sessions", h.needDatabaseFor(passwordTimeout, h.signIn))
	h.handle("GET /api/sessions", h.needDatabase(h.asAccount(h.listSessions)))
	h.handle("DELETE /api/sessions/{id}", h.needDatabase(h.asAccount(h.endSession)))
	h.handle("POST /api/me/codes", h.needDatabaseFor(passwordTimeout, h.asAccount(h.newDeviceCode)))
	h.handle("PUT /api/me/password", h.confirmed(h.changePassword))
	h.handle("POST /api/me/recovery", h.confirmed(h.newRecoveryCode))
	h.handle("DELETE /api/me", h.confirmed(h.deleteAccount))
	h.handle("GET /api/me/data/{name}", h.needDatabase(h.asAccount(h.getDocument)))
	h.handle("PUT /api/me/data/{name}", h.needDatabase(h.asAccount(h.putDocument)))
	h.routeProfiles()
	h.routePeople()
}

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
	handle, err := h.Community.Players.SuggestHandle(r.Context())
	return answer(w, proto.FreeHandle{Handle: handle}, err)
}

func (h *Hub) signUp(w http.ResponseWriter, r *http.Request) error {
	var wish proto.SignUp
	if err := readJSON(w, r, &wish); err != nil {
		return err
	}
	token := sessionToken(r)
	if isSessionToken(token) {
		token = ""
	}
	guest, err := h.identify(r.Context(), token, h.address(r))
	if err = cmp.Or(err, checkBan(r, guest)); err != nil {
		return err
	}
	session, err := h.Community.SignUp(r.Context(), wish, guest, h.requestOrigin(r))
	return answerMade(w, session, err)
}

// signIn ignores any token, so that a client whose session has ended can begin another.
func (h *Hub) signIn(w http.ResponseWriter, r *http.Request) error {
	var proof proto.SignIn
	if err := readJSON(w, r, &proof); err != nil {
		return err
	}
	session, err := h.Community.Players.SignIn(r.Context(), proof, h.requestOrigin(r))
	return answerMade(w, session, err)
}

func (h *Hub) listSessions(w http.ResponseWriter, r *http.Request, by table.Person) error {
	devices, err := h.Community.Players.Devices(r.Context(), by.Player, sessionToken(r))
	return answer(w, proto.DeviceList{Sessions: devices}, err)
}

func (h *Hub) endSession(w http.ResponseWriter, r *http.Request, by table.Person) error {
	return answerDone(w, h.Community.Players.EndSession(r.Context(), by.Player, sessionToken(r), r.PathValue("id")))
}

// newDeviceCode makes the QR code itself. The route that draws other links has them in its address,
// where proxies would log the code and browsers would keep it.
func (h *Hub) newDeviceCode(w http.ResponseWriter, r *http.Request, by table.Person) error {
	var body proto.DeviceCodeRequest
	if err := readJSON(w, r, &body); err != nil {
		return err
	}
	account, err := h.Community.Players.ByID(r.Context(), by.Player)
	if err := cmp.Or(err, checkPage(body.Page)); err != nil {
		return err
	}
	code, err := h.Community.Players.NewDeviceCode(r.Context(), account, sessionToken(r), body.Password, h.requestOrigin(r))
	if err == nil && body.Page != "" {
		code.QR, err = qrRows(body.Page + "#" + code.Code)
	}
	return answerMade(w, code, err)
}

func checkPage(page string) error {
	if len(page) > maxPageBytes {
		return proto.Refuse(proto.BadRequest, "accounts.pageTooLong", "max", maxPageBytes)
	}
	return nil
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

// confirmed is for the routes that take the account's password. Their handlers have it checked.
func (h *Hub) confirmed(handler func(http.ResponseWriter, *http.Request, players.Account, proto.PasswordChange) error) apiFunc {
	return h.needDatabaseFor(passwordTimeout, h.asAccount(func(w http.ResponseWriter, r *http.Request, by table.Person) error {
		var body proto.PasswordChange
		if err := readJSON(w, r, &body); err != nil {
			return err
		}
		account, err := h.Community.Players.ByID(r.Context(), by.Player)
		if err != nil {
			return err
		}
		return handler(w, r, account, body)
	}))
}

func (h *Hub) changePassword(w http.ResponseWriter, r *http.Request, account players.Account, body proto.PasswordChange) error {
	session, err := h.Community.Players.ChangePassword(r.Context(), account, sessionToken(r), body.Password, body.NewPassword, h.requestOrigin(r))
	return answer(w, session, err)
}

func (h *Hub) newRecoveryCode(w http.ResponseWriter, r *http.Request, account players.Account, body proto.PasswordChange) error {
	recovery, err := h.Community.Players.NewRecoveryCode(r.Context(), account, body.Password, h.requestOrigin(r))
	return answerMade(w, proto.RecoveryCode{Recovery: recovery}, err)
}

func (h *Hub) deleteAccount(w http.ResponseWriter, r *http.Request, account players.Account, body proto.PasswordChange) error {
	return answerDone(w, h.Community.Registrar.Delete(r.Context(), account, body.Password, h.requestOrigin(r)))
}

func (h *Hub) getDocument(w http.ResponseWriter, r *http.Request, by table.Person) error {
	document, err := h.Community.Players.Document(r.Context(), by.Player, r.PathValue("name"))
	return answer(w, document, err)
}

func (h *Hub) putDocument(w http.ResponseWriter, r *http.Request, by table.Person) error {
	document, err := readBody(w, r, players.MaxDocumentBytes)
	if err != nil {
		return err
	}
	return answerDone(w, h.Community.Registrar.PutDocument(r.Context(), by.Player, r.PathValue("name"), document))
}
