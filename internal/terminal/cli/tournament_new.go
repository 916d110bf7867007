package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/doublecross/doublecross/internal/terminal/describe"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

func (a *app) newTournamentCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "new",
		Short: "Make a tournament, and print its code and links",
		Example: a.examples(
			`tournament new --name "Year 5" --preset class`,
			"tournament new --format arena --minutes 30 --clock 1m+1s --start 19:30 --public",
			"tournament new --format round-robin --pause 0 --json    # a contest of bots",
		),
		Args: noArguments,
	}
	flags, t := command.Flags(), new(proto.DefaultTournament())
	preset := flags.String("preset", "default", "start from these `SETTINGS`: default, or class for a 40-minute lesson")
	flags.StringVar(&t.Name, "name", t.Name, "the tournament's `NAME`")
	flags.StringVar((*string)(&t.Format), "format", string(t.Format), "the `FORMAT`: swiss, round-robin or arena")
	flags.Var(bounded{&t.Rounds, proto.MaxRounds}, "rounds", "a Swiss has `N` rounds")
	flags.Var(bounded{&t.Minutes, proto.MaxArenaMinutes}, "minutes", "an arena lasts `N` minutes")
	flags.Var(seconds{&t.Pause}, "pause", "the `TIME` between rounds")
	flags.Var(seconds{&t.FirstMove}, "first-move", "the `TIME` for each player's first move; 0s leaves it to the server")
	flags.Var(startTime{&t.StartsAt}, "start", "begin by itself at this `TIME`, such as 19:30, 10m or \"2027-01-09 19:30\"")
	flags.StringVar(&t.Bot, "bot", "", "an odd player out meets a bot of this `LEVEL`, in place of a bye")
	flags.BoolVar(&t.GeneratedNames, "generated-names", false, "players go by made-up names")
	flags.BoolVar(&t.Public, "public", false, "list the tournament")
	bindSettings(command, &t.Game, setting.Size, setting.Clock, setting.Days, setting.Opening, setting.Chat, setting.Rated)
	complete(command, "preset", []string{"default", "class"})
	complete(command, "format", []string{string(proto.Swiss), string(proto.RoundRobin), string(proto.Arena)})
	complete(command, "bot", setting.Levels())
	asJSON := jsonFlag(command)

	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := applyPreset(command, t, *preset); err != nil {
			return usageError{err}
		}
		t.Format, t.Bot = proto.TournamentFormat(strings.ToLower(string(t.Format))), strings.ToLower(t.Bot)
		service, err := a.service(a.server)
		if err != nil {
			return err
		}
		made, err := service.CreateTournament(command.Context(), *t)
		switch {
		case proto.IsRefusal(err, proto.BadRequest):
			return usageError{err}
		case err != nil:
			return service.Explain(err)
		case *asJSON:
			return printJSON(made)
		}
		code := proto.CleanName(made.Code)
		link, here := service.PublicURL(command.Context())+"/t/"+code, a.server+"/t/"+code
		fmt.Printf("tournament %s\nlink %s\nwall %[2]s/wall\n%s\n", code, link, describe.Tournament(made.TournamentSettings))
		_, err = fmt.Printf("to follow and run it: %s\nto begin: %s\n", a.commandLine("tournament", "watch", here), a.commandLine("tournament", "start", here))
		return err
	}
	return command
}

// applyPreset puts a preset under the flags that were given.
func applyPreset(command *cobra.Command, t *proto.TournamentSettings, preset string) (err error) {
	switch strings.ToLower(preset) {
	case "default":
		return nil
	case "class":
	default:
		return fmt.Errorf("a preset is default or class, not %q", preset)
	}
	given := map[*pflag.Flag]string{}
	command.LocalNonPersistentFlags().VisitAll(func(flag *pflag.Flag) {
		if flag.Changed {
			given[flag] = flag.Value.String()
		}
	})
	*t = proto.ClassTournament()
	for flag, value := range given {
		err = errors.Join(err, flag.Value.Set(value))
	}
	return err
}

// seconds is a flag for a time in whole seconds.
type seconds struct{ value *int }

func (s seconds) String() string { return describe.Seconds(*s.value) }
func (s seconds) Type() string   { return "TIME" }

func (s seconds) Set(text string) (err error) {
	*s.value, err = setting.ParseSeconds(strings.ToLower(strings.TrimSpace(text)))
	return err
}

// startTime is a flag for a moment: a wait, a time of day, or a date and time.
type startTime struct{ value *time.Time }

func (s startTime) Type() string { return "TIME" }

func (s startTime) String() string {
	if s.value.IsZero() {
		return ""
	}
	return s.value.Format(time.RFC3339)
}

func (s startTime) Set(text string) (err error) {
	*s.value, err = parseStart(strings.TrimSpace(text), time.Now())
	return err
}

// parseStart takes a time of day for the next time that the local clock shows it.
func parseStart(text string, now time.Time) (time.Time, error) {
	if wait, err := time.ParseDuration(text); err == nil && wait > 0 {
		return now.Add(wait), nil
	}
	if clock, err := time.Parse("15:04", text); err == nil {
		start := time.Date(now.Year(), now.Month(), now.Day(), clock.Hour(), clock.Minute(), 0, 0, now.Location())
		if !start.After(now) {
			start = start.AddDate(0, 0, 1)
		}
		return start, nil
	}
	for _, layout := range []string{"2006-01-02 15:04", "2006-01-02T15:04", time.RFC3339} {
		if start, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return start, nil
		}
	}
	return time.Time{}, errors.New(`give a time of day such as 19:30, a wait such as 10m, or a date such as "2027-01-09 19:30"`)
}
