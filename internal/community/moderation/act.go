package moderation

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/internal/community/players"
	"github.com/doublecross/doublecross/internal/table"
	"github.com/doublecross/doublecross/proto"
)

const (
	// actionLock makes actions happen one at a time, in the order of the log.
	actionLock = "moderation: actions"
	// resendWindow is how long the same request, with nothing done to its subject since, is the same action.
	resendWindow = time.Minute
	mostHours    = 10 * 365 * 24
)

// deed is an action that is being done or undone, inside its transaction.
type deed struct {
	entry
	ctx   context.Context
	tx    *db.Tx
	parts Parts
}

// subject is what an action is done to.
type subject int

const (
	aPlayer subject = iota
	aRoom
	aVenue
	aReport
	anAction
)

type ruleKey struct {
	action proto.ActionKind
	on     subject
}

// rule says how one action is done to one kind of subject.
type rule struct {
	do, undo     func(*deed) error // without undo it is final
	operatorOnly bool
	answers      []proto.ReportReason // the open reports of its player that it deals with
}

// ruleFor is a function, since undoing looks up the rules in turn.
func ruleFor(action proto.ActionKind, on subject) (r rule, ok bool) {
	nothing := func(*deed) error { return nil }
	r, ok = map[ruleKey]rule{
		{proto.ActMute, aPlayer}:    {do: (*deed).sanction, undo: (*deed).restoreSanction, answers: []proto.ReportReason{proto.ReportAbuse}},
		{proto.ActBan, aPlayer}:     {do: (*deed).sanction, undo: (*deed).restoreSanction, answers: proto.ReportReasons()},
		{proto.ActRename, aPlayer}:  {do: (*deed).sanction, undo: (*deed).restoreSanction, answers: []proto.ReportReason{proto.ReportName}},
		{proto.ActUnmute, aPlayer}:  {do: (*deed).sanction, undo: (*deed).restoreSanction},
		{proto.ActUnban, aPlayer}:   {do: (*deed).sanction, undo: (*deed).restoreSanction},
		{proto.ActVoid, aPlayer}:    {do: (*deed).void, undo: (*deed).unvoid, answers: []proto.ReportReason{proto.ReportCheating}},
		{proto.ActVoid, aRoom}:      {do: (*deed).void, undo: (*deed).unvoid},
		{proto.ActClose, aRoom}:     {do: (*deed).tellRoom, undo: (*deed).tellRoom},
		{proto.ActRename, aVenue}:   {do: (*deed).retitle, undo: (*deed).restoreTitle},
		{proto.ActDelist, aVenue}:   {do: (*deed).delist, undo: (*deed).relist},
		{proto.ActResolve, aReport}: {do: nothing, undo: nothing},
		{proto.ActDismiss, aReport}: {do: nothing, undo: nothing},
		{proto.ActUndo, anAction}:   {do: (*deed).undoAnother},

		{proto.ActGrant, aPlayer}:  {do: (*deed).appoint, undo: (*deed).restoreAppointment, operatorOnly: true},
		{proto.ActRevoke, aPlayer}: {do: (*deed).appoint, undo: (*deed).restoreAppointment, operatorOnly: true},
		// The operator's command does these itself, and has them logged.
		{proto.ActResetPassword, aPlayer}: {do: nothing, operatorOnly: true},
		{proto.ActExport, aPlayer}:        {do: nothing, operatorOnly: true},
		{proto.ActDelete, aPlayer}:        {do: nothing, operatorOnly: true},
	}[ruleKey{action, on}]
	return r, ok
}

// subjectOf tells what an action names. A player who is muted in a room is still a player, but a game that is voided is a game.
func subjectOf(a proto.Action) subject {
	switch {
	case a.Action == proto.ActUndo:
		return anAction
	case a.Report != "" && (a.Action == proto.ActResolve || a.Action == proto.ActDismiss):
		return aReport
	case a.Room != "" && (a.Action == proto.ActClose || a.Action == proto.ActVoid):
		return aRoom
	case a.Tournament != "" && a.Action == proto.ActDelist, a.Tournament+a.Group != "" && a.Player == "":
		return aVenue
	}
	return aPlayer
}

// Act does and logs an action of the Operator's, or of someone whom CheckModerator has let through.
func (s *Service) Act(ctx context.Context, wish proto.ActionRequest, by table.Person) (*proto.Action, error) {
	planned, err := s.plan(ctx, wish, by)
	if err != nil {
		return nil, err
	}
	var id string
	if err := s.db.Tx(ctx, func(tx *db.Tx) (err error) {
		id, err = (&deed{planned, ctx, tx, s.parts}).commit()
		return err
	}); err != nil {
		return nil, err
	}
	done, err := readActions(ctx, s.db, "id = $1", id)
	if len(done) == 0 {
		return nil, err
	}
	// What is left undone here, such as most of a thousand voids, Run does.
	if err := errors.Join(s.followBans(ctx), s.parts.Players.TellWatchers(ctx), s.followCloses(ctx), s.followVoids(ctx)); err != nil {
		s.log.Info("a moderator's action will be finished later", "error", err)
	}
	return &done[0].Action, nil
}

// plan checks a request, and returns its entry for the log.
func (s *Service) plan(ctx context.Context, wish proto.ActionRequest, by table.Person) (e entry, err error) {
	now := s.now()
	e.Action = proto.Action{
		ID: newID(now), Action: wish.Action, By: by.Player, At: now, Report: proto.CleanText(wish.Report), Undoes: proto.CleanText(wish.Undoes),
	}
	if e.Reason, err = cleanText(wish.Reason, proto.MaxReasonLength); err != nil {
		return e, err
	}
	if e.Scene, err = parseScene(wish.Scene); err != nil {
		return e, err
	}
	if !(wish.Hours >= 0 && wish.Hours <= mostHours) { // which NaN is not
		return e, proto.Refuse(proto.BadRequest, "mod.badHours", "most", mostHours)
	}
	e.request = table.Digest(by.Player, toJSON(wish))
	if wish.Player != "" {
		if e.Player, err = s.parts.Players.Find(ctx, wish.Player, players.Staff); err != nil {
			return e, err
		}
	}
	on := subjectOf(e.Action)
	if wish.Hours > 0 && on == aPlayer && slices.Contains(sanctionKinds, wish.Action) {
		e.Until = now.Add(time.Duration(wish.Hours * float64(time.Hour)))
	}
	switch _, known := ruleFor(wish.Action, on); {
	case !known:
		return e, proto.Refuse(proto.BadRequest, "mod.badAction", "action", proto.CleanName(string(wish.Action)))
	case on == aPlayer && e.Player == "":
		return e, proto.Refuse(proto.BadRequest, "moderation.noPlayer")
	case wish.Action == proto.ActRename:
		e.Name, err = s.newName(ctx, e.Action, wish.Name)
	case wish.Action == proto.ActClose && s.parts.Rooms != nil:
		_, _, err = s.parts.Rooms.Evidence(e.Room)
	}
	return e, err
}

// newName returns the name that was asked for, or a made-up one.
func (s *Service) newName(ctx context.Context, a proto.Action, asked string) (string, error) {
	if a.Player == "" {
		name, err := cleanText(cmp.Or(proto.CleanText(asked), table.MadeUpName(a.ID)), proto.MaxTournamentName)
		return name, cmp.Or(err, table.CheckName(name))
	}
	accounts, err := players.Select(ctx, s.db, "WHERE p.id = $1", a.Player)
	switch name := proto.CleanName(asked); {
	case err != nil:
		return "", err
	case len(accounts) == 0:
		return cmp.Or(name, table.MadeUpName(a.ID)), table.CheckName(name)
	case name == "":
		return s.parts.Players.SuggestHandle(ctx)
	case a.By == Operator.Player:
		return name, nil // who may well call an account Moderator
	default:
		return name, players.CheckHandle(name)
	}
}

// commit does the action unless it is a repeat, and returns its id in the log.
func (d *deed) commit() (id string, err error) {
	if err := d.tx.Lock(d.ctx, actionLock); err != nil {
		return "", err
	}
	if id, err := d.repeats(); id != "" || err != nil {
		return id, err
	}
	r, _ := ruleFor(d.Action.Action, subjectOf(d.Action))
	if err := d.checkPower(r, d.By); err != nil {
		return "", err
	}
	if err := r.do(d); err != nil {
		return "", err
	}
	if err := d.closeReports(r.answers); err != nil {
		return "", err
	}
	return d.ID, d.insert(d.ctx, d.tx)
}

// repeats returns the id of the action that this one only repeats, or "".
func (d *deed) repeats() (string, error) {
	latest, err := readActions(d.ctx, d.tx, `id > $1 AND (request = $2 OR player = $3 AND player <> '' OR room || tournament || group_code = $4 AND $4 <> '')
		ORDER BY id DESC LIMIT 1`, idPrefix(d.At.Add(-resendWindow)), d.request, d.Player, d.Room+d.Tournament+d.Group)
	if len(latest) == 0 || latest[0].request != d.request || latest[0].Undone {
		return "", err
	}
	return latest[0].ID, nil
}

// checkPower leaves it to the operator to appoint moderators, and to act on them.
func (d *deed) checkPower(r rule, by string) error {
	onModerator, err := isModerator(d.ctx, d.tx, d.Player)
	if by != Operator.Player && (r.operatorOnly || onModerator && subjectOf(d.Action) == aPlayer) {
		return proto.Refuse(proto.NotAllowed, "mod.onlyOperator")
	}
	return err
}

// closeReports settles the report that the action names, and the open ones of its player that it answers.
func (d *deed) closeReports(answers []proto.ReportReason) error {
	status, reasons := proto.ReportActedOn, []string{""}
	if d.Action.Action == proto.ActDismiss {
		status = proto.ReportDismissed
	}
	if d.Report != "" {
		named, err := db.Column[string](d.ctx, d.tx, "SELECT player FROM reports WHERE id = $1", d.Report)
		if len(named) == 0 {
			return cmp.Or(err, notFound(d.Report))
		}
		if subjectOf(d.Action) == aReport {
			d.Player = named[0]
		}
	}
	for _, reason := range answers {
		reasons = append(reasons, string(reason))
	}
	args := db.Args{string(status), d.ID, d.Report, d.Player}
	in := args.List(reasons)
	_, err := d.tx.ExecContext(d.ctx, "UPDATE reports SET status = $1, closed_by = $2 WHERE status = 'open' AND (id = $3 OR player = $4 AND reason IN "+in+")", args...)
	return err
}

func cannotUndo() error { return proto.Refuse(proto.NotAllowed, "mod.cannotUndo") }

func (d *deed) undoAnother() error {
	found, err := readActions(d.ctx, d.tx, "id = $1", d.Undoes)
	if len(found) == 0 {
		return cmp.Or(err, notFound(d.Undoes))
	}
	other := &deed{found[0], d.ctx, d.tx, d.parts}
	r, _ := ruleFor(other.Action.Action, subjectOf(other.Action))
	if other.Final || other.Undone {
		return cannotUndo()
	}
	if err := other.checkPower(r, d.By); err != nil {
		return err
	}
	if err := r.undo(other); err != nil {
		return err
	}
	d.Player, d.Scene = other.Player, other.Scene
	if _, err := d.tx.ExecContext(d.ctx, "UPDATE mod_actions SET undone = TRUE, pending = $1 WHERE id = $2", other.pending, other.ID); err != nil {
		return err
	}
	_, err = d.tx.ExecContext(d.ctx, "UPDATE reports SET status = 'open', closed_by = '', told = FALSE WHERE closed_by = $1", other.ID)
	return err
}

// recall decodes what the action replaced.
func (d *deed) recall(into any) error { return json.Unmarshal([]byte(d.earlier), into) }
