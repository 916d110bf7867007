package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/proto"
)

// organiserCommands returns what the organiser of a tournament can do with it.
func (a *app) organiserCommands() []*cobra.Command {
	return []*cobra.Command{
		a.orderCommand(proto.StartTournament, "begin the first round", nil),
		a.orderCommand(proto.PauseTournament, "stop the games and their clocks", nil),
		a.orderCommand(proto.ResumeTournament, "go on after a pause", nil),
		a.orderCommand(proto.NextRound, "begin the next round without waiting", func(_ context.Context, _ *online.Service, t proto.Tournament) (proto.Order, error) {
			return proto.Order{Round: t.Round + 1}, nil
		}),
		a.orderCommand(proto.EndTournament, "end it early", nil),
		a.entrantCommand(proto.RenameEntrant, "change a player's name"),
		a.entrantCommand(proto.RemoveEntrant, "remove a player for good"),
		a.correctCommand(), a.passCommand(), a.claimCommand(),
	}
}

// orderCommand carries out an action. Unless details is nil, it makes the order from the tournament as it stands.
func (a *app) orderCommand(action proto.TournamentAction, help string, details func(context.Context, *online.Service, proto.Tournament) (proto.Order, error)) *cobra.Command {
	return a.byTournamentCode(string(action), "Organiser: "+help, func(ctx context.Context, s *online.Service, code string) error {
		var order proto.Order
		t, err := s.Tournament(ctx, code)
		if err == nil && details != nil {
			order, err = details(ctx, s, t)
		}
		if err == nil {
			err = askBeforeStopping(ctx, t, action, order)
		}
		if err == nil {
			t, err = s.Organise(ctx, code, action, order)
		}
		if err != nil {
			return s.Explain(err)
		}
		if order.Player != "" || order.Room != "" {
			fmt.Println(strings.Join(describe.Standings(t), "\n"))
		}
		_, err = fmt.Println(describe.Stage(t.TournamentSummary, time.Now()))
		return err
	})
}

// findEntrant returns the id of the player of a name, a handle or an id.
func findEntrant(t proto.Tournament, who string) (string, error) {
	who = handleIn(who)
	found := slices.DeleteFunc(slices.Clone(t.Standings), func(s proto.Standing) bool {
		return who == "" || s.Player != who && !strings.EqualFold(s.Name, who) && !strings.EqualFold(s.Handle, who)
	})
	switch len(found) {
	case 0:
		return "", fmt.Errorf("nobody in the tournament is called %q", who)
	case 1:
		return found[0].Player, nil
	}
	return "", fmt.Errorf("several players are called %q: give the id that tournament watch --json shows", who)
}

func (a *app) entrantCommand(action proto.TournamentAction, help string) *cobra.Command {
	var who, name string
	command := a.orderCommand(action, help, func(_ context.Context, _ *online.Service, t proto.Tournament) (proto.Order, error) {
		player, err := findEntrant(t, who)
		return proto.Order{Player: player, Name: name}, err
	})
	requiredFlag(command, &who, "player", "the player's `NAME`")
	if action == proto.RenameEntrant {
		requiredFlag(command, &name, "to", "their new `NAME`")
	}
	return command
}

func requiredFlag(command *cobra.Command, value *string, name, help string) {
	command.Flags().StringVar(value, name, "", help)
	_ = command.MarkFlagRequired(name) // fails only for a flag that does not exist
}

func (a *app) correctCommand() *cobra.Command {
	var room, winner string
	var draw, void bool
	command := a.orderCommand(proto.CorrectResult, "correct a game's result", func(ctx context.Context, s *online.Service, t proto.Tournament) (order proto.Order, err error) {
		if order.Room, err = proto.ParseCode(room); err != nil {
			return order, usageError{err}
		}
		switch order.Winners = []string{}; {
		case void:
			return order, nil
		case draw:
			played, err := s.Room(ctx, order.Room)
			for _, seat := range played.Seats {
				order.Winners = append(order.Winners, seat.Player)
			}
			return order, err
		}
		player, err := findEntrant(t, winner)
		order.Winners = []string{player}
		return order, err
	})
	requiredFlag(command, &room, "room", "the `CODE` of the game's room")
	command.Flags().StringVar(&winner, "winner", "", "the winner's `NAME`")
	command.Flags().BoolVar(&draw, "draw", false, "the game is a draw")
	command.Flags().BoolVar(&void, "void", false, "the game scores for neither player")
	command.MarkFlagsOneRequired("winner", "draw", "void")
	command.MarkFlagsMutuallyExclusive("winner", "draw", "void")
	return command
}

func (a *app) passCommand() *cobra.Command {
	var who string
	command := a.byTournamentCode("pass", "Organiser: print a pass that takes control, or a guest's place, to another device", func(ctx context.Context, s *online.Service, code string) error {
		var player, pass string
		t, err := s.Tournament(ctx, code)
		if err == nil && who != "" {
			player, err = findEntrant(t, who)
		}
		if err == nil {
			pass, err = s.TournamentPass(ctx, code, player)
		}
		if err == nil {
			_, err = fmt.Printf("on the other device: %s tournament claim %s --pass=%s\n", a.program, shellWord(s.PublicURL(ctx)+"/t/"+code), shellWord(proto.CleanText(pass)))
		}
		return s.Explain(err)
	})
	command.Flags().StringVar(&who, "player", "", "the pass is for the place of the guest of this `NAME`")
	return command
}

func (a *app) claimCommand() *cobra.Command {
	var pass string
	command := a.byTournamentCode("claim", "Take over the control or the place that a pass stands for", func(ctx context.Context, s *online.Service, code string) error {
		place, err := s.ClaimPass(ctx, code, strings.TrimSpace(pass))
		if err != nil {
			return s.Explain(err)
		}
		if place.Organiser {
			fmt.Println("you organise this tournament")
		}
		if place.Standing != nil {
			fmt.Printf("you play as %s: tournament join takes you to your games\n", proto.CleanName(place.Standing.Name))
		}
		return nil
	})
	requiredFlag(command, &pass, "pass", "the `PASS` that the organiser gave")
	return command
}

func (a *app) tournamentFileCommand(name, help, file string) *cobra.Command {
	var output *string
	command := a.byTournamentCode(name, help, func(ctx context.Context, s *online.Service, code string) error {
		return download(ctx, s, "/api/tournaments/"+code+"/"+file, *output)
	})
	output = outputFlag(command)
	return command
}
