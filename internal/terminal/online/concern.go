package online

import (
	"context"
	"slices"
	"time"

	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/proto"
)

// noticePatience is short, since entering a room waits for it.
const noticePatience = time.Second

// ReadNotices returns what the moderators have to tell this player, and marks it as read.
func (s *Service) ReadNotices(ctx context.Context) (messages []string, err error) {
	unread, err := s.Notices(ctx)
	for _, notice := range unread.Notices {
		messages = append(messages, proto.CleanText(notice.Message))
		_ = s.MarkRead(ctx, notice.ID) // It is shown again if this fails.
	}
	return messages, err
}

// showNotices puts the moderators' notices in the chat. A server without a database has none.
func (r *remote) showNotices(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, noticePatience)
	defer cancel()
	messages, _ := r.service.ReadNotices(ctx)
	for _, message := range messages {
		r.remark(message)
	}
}

// remark adds a line of this program's own to the chat.
func (r *remote) remark(text string) {
	r.onEvent(proto.Room{}, &proto.Chat{Name: "Doublecross", Text: text})
}

// sendConcern hides, blocks or reports someone.
func (r *remote) sendConcern(command proto.Command) <-chan error {
	outcome := make(chan error, 1)
	r.closer.Go(func() {
		done, err := r.carryOut(context.Background(), command)
		if err != nil {
			outcome <- r.service.Explain(err)
			return
		}
		r.remark(done)
		outcome <- nil
	})
	return outcome
}

func (r *remote) carryOut(ctx context.Context, command proto.Command) (done string, err error) {
	switch command.Type {
	case live.CmdBlock:
		_, err = r.service.SetBlocked(ctx, command.Player, !command.Cancel)
		return map[bool]string{false: "Blocked.", true: "Unblocked."}[command.Cancel], err
	case live.CmdReport:
		room := r.snapshot().Room
		_, err = r.service.Report(ctx, proto.ReportRequest{
			Player: command.Player, Scene: proto.Scene{Room: room.Code, Game: room.Game}, Reason: proto.ReportReason(command.Name), Text: command.Text,
		})
		return "Reported, with this room's chat. You will be told once a moderator has looked.", err
	default:
		r.mu.Lock()
		defer r.mu.Unlock()
		if r.hidden[command.Player] = !command.Cancel; command.Cancel {
			return "Their chat is shown from now on.", nil
		}
		// Their lines stay without their words, so that they can still be named.
		r.state.Chat = slices.Clone(r.state.Chat)
		for i, line := range r.state.Chat {
			if line.Player == command.Player {
				r.state.Chat[i].Text = "(hidden)"
			}
		}
		return "Their chat is hidden.", nil
	}
}
