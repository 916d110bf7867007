package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/live"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) challengeCommand() *cobra.Command {
	command := a.sendChallengeCommand("challenge HANDLE", "Challenge a player or a program, or answer a challenge")
	command.Example = a.examples(
		"challenge owen --size 4x4 --clock 3m+2s --rated",
		"challenge owen --days 3       # a slow game; the challenge waits a week",
		"challenge list",
		"challenge accept susan",
	)
	command.AddCommand(
		a.sendChallengeCommand("send HANDLE", "Challenge a player, even one whose handle is among these words"),
		a.listChallengesCommand(), a.acceptCommand(), a.declineCommand(),
		a.withService("withdraw [HANDLE_OR_ID]", "Take back a challenge of yours", takes(0, 1, "a handle"), withdrawChallenge),
		a.blockCommand("block", "Stop a player from challenging you", true),
		a.blockCommand("unblock", "Let a player challenge you again", false),
		a.allowCommand(), a.programsCommand())
	return command
}

func (a *app) sendChallengeCommand(use, help string) *cobra.Command {
	var settings *proto.Settings
	var first *string
	command := a.withService(use, help, takes(1, 1, "a handle"), func(ctx context.Context, s *online.Service, args []string) error {
		mover, known := map[string]proto.FirstMover{"random": proto.RandomFirst, "me": proto.MakerFirst, "them": proto.RecipientFirst}[strings.ToLower(*first)]
		if !known {
			return usageError{fmt.Errorf("--first is me, them or random, not %q", *first)}
		}
		return a.sendChallenge(ctx, s, proto.ChallengeRequest{To: handleIn(args[0]), Game: *settings, First: mover})
	})
	a.nameFlag(command)
	settings = settingFlags(command, setting.ForChallenges()...)
	first = command.Flags().String("first", "random", "`WHO` begins: me, them or random")
	complete(command, "first", []string{"me", "them", "random"})
	return command
}

func (a *app) sendChallenge(ctx context.Context, s *online.Service, wish proto.ChallengeRequest) error {
	if wish.Game.Days > 0 {
		c, err := s.Challenge(ctx, wish)
		if err == nil {
			_, err = fmt.Printf("sent %s\nit waits until %s; once it is accepted, the games command lists its game\n", describe.Challenge(c), describe.Date(c.ExpiresAt))
		}
		return s.Explain(err)
	}
	if err := a.askBeforeLeaving(ctx, s, ""); err != nil {
		return err
	}
	g, err := s.PlayChallenge(ctx, wish, func(c proto.Challenge) {
		fmt.Fprintf(os.Stderr, "sent %s\nwaiting for the answer; ctrl-c withdraws it\n", describe.Challenge(c))
	})
	if err != nil {
		return err
	}
	return a.show(ctx, g)
}

// pickChallenge finds the pending challenge that an argument names, by its id or its other player.
// With no argument there must be just one.
func pickChallenge(ctx context.Context, s *online.Service, outgoing bool, args []string) (proto.Challenge, error) {
	list, err := s.Challenges(ctx)
	if err != nil {
		return proto.Challenge{}, s.Explain(err)
	}
	pending, name := map[bool][]proto.Challenge{false: list.In, true: list.Out}[outgoing], handleIn(strings.Join(args, ""))
	pending = slices.DeleteFunc(pending, func(c proto.Challenge) bool {
		return name != "" && name != shortID(c.ID) && name != c.ID && !strings.EqualFold(name, describe.Opponent(c))
	})
	switch {
	case len(pending) == 1:
		return pending[0], nil
	case len(pending) > 1:
		return proto.Challenge{}, errors.New("there are several: give a handle or an id\n" + strings.Join(challengeLines(pending), "\n"))
	case name != "":
		return proto.Challenge{}, fmt.Errorf("%q names no challenge that is waiting", name)
	}
	return proto.Challenge{}, errors.New("no challenge is waiting")
}

func challengeLines(challenges []proto.Challenge) (lines []string) {
	for _, c := range challenges {
		lines = append(lines, shortID(c.ID)+"  "+describe.Challenge(c))
	}
	return lines
}

func (a *app) acceptCommand() *cobra.Command {
	return a.withService("accept [HANDLE_OR_ID]", "Accept a challenge, and play", takes(0, 1, "a handle"), func(ctx context.Context, s *online.Service, args []string) error {
		c, err := pickChallenge(ctx, s, false, args)
		if err != nil {
			return err
		}
		return a.begin(ctx, func(s *online.Service) (live.Game, error) { return s.Accept(ctx, c.ID) })
	})
}

func (a *app) declineCommand() *cobra.Command {
	var reason string
	command := a.withService("decline [HANDLE_OR_ID]", "Decline a challenge", takes(0, 1, "a handle"), func(ctx context.Context, s *online.Service, args []string) error {
		c, err := pickChallenge(ctx, s, false, args)
		if err != nil {
			return err
		}
		if _, err = s.DeclineChallenge(ctx, c.ID, proto.DeclineReason(reason)); err == nil {
			_, err = fmt.Println("declined", describe.Challenge(c))
		}
		return s.Explain(err)
	})
	command.Flags().StringVar(&reason, "reason", "", "tell them `WHY`: later, size, clock, rated, casual or terms")
	return command
}

func withdrawChallenge(ctx context.Context, s *online.Service, args []string) error {
	c, err := pickChallenge(ctx, s, true, args)
	if err != nil {
		return err
	}
	if _, err = s.WithdrawChallenge(ctx, c.ID); err == nil {
		_, err = fmt.Println("withdrew", describe.Challenge(c))
	}
	return s.Explain(err)
}
