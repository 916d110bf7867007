package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) reportCommand() *cobra.Command {
	const help = "Report a player for abuse, cheating, name or other; with no arguments, read the moderators' answers"
	return a.withService("report [HANDLE REASON [DETAILS]]", help, cobra.ArbitraryArgs, func(ctx context.Context, s *online.Service, args []string) error {
		if len(args) == 0 {
			messages, err := s.ReadNotices(ctx)
			if err != nil {
				return s.Explain(err)
			}
			if len(messages) == 0 {
				messages = []string{"The moderators have nothing new for you."}
			}
			_, err = fmt.Println(strings.Join(messages, "\n"))
			return err
		}
		reason, details, _ := strings.Cut(strings.Join(args[1:], " "), " ")
		if _, err := s.Report(ctx, proto.ReportRequest{Player: handleIn(args[0]), Reason: proto.ReportReason(strings.ToLower(reason)), Text: details}); err != nil {
			return s.Explain(err)
		}
		_, err := fmt.Println("Reported. You will be told once a moderator has looked.")
		return err
	})
}
