package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/online"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

// settingFlag reads a flag into a room's settings.
type settingFlag struct {
	setting.Setting
	settings *proto.Settings
}

func (f settingFlag) Set(text string) error { return f.Setting.Set(f.settings, text) }
func (f settingFlag) String() string        { return f.Show(*f.settings) }

func (f settingFlag) Type() string {
	if f.Switch {
		return "bool"
	}
	return "WORD"
}

// bindSettings gives a command a flag for each of some settings.
func bindSettings(command *cobra.Command, settings *proto.Settings, which ...setting.Setting) {
	for _, s := range which {
		flag := command.Flags().VarPF(settingFlag{s, settings}, s.Name, "", s.Help)
		if s.Switch {
			flag.NoOptDefVal, flag.DefValue = "true", "false"
		}
		complete(command, s.Name, s.Choices)
	}
	command.Flags().SortFlags = false
}

// settingFlags binds a room's default settings, checks them before the command runs, and returns them.
func settingFlags(command *cobra.Command, which ...setting.Setting) *proto.Settings {
	settings := new(proto.DefaultSettings())
	bindSettings(command, settings, which...)
	command.PreRunE = func(*cobra.Command, []string) error {
		if settings.Rated && settings.Days == 0 && !command.Flags().Changed(setting.Clock.Name) {
			settings.Clock = new(online.RatedClock)
		}
		if err := settings.Validate(); err != nil {
			return usageError{err}
		}
		return nil
	}
	return settings
}

// rejoinLists puts together again the lists that the shell split at a space, as in --players Susan, Owen.
func rejoinLists(args []string) []string {
	joined, inList := []string{}, false
	for i, arg := range args {
		if arg == "--" {
			return append(joined, args[i:]...)
		}
		last := len(joined) - 1
		switch flag, _, _ := strings.Cut(arg, "="); {
		case strings.HasPrefix(arg, "-"):
			inList = flag == "--players" || flag == "--seats"
		case inList && (strings.HasSuffix(joined[last], ",") || strings.HasPrefix(arg, ",")):
			joined[last] += arg
			continue
		}
		joined = append(joined, arg)
	}
	return joined
}

// complete has the shell offer some values for a flag.
func complete(command *cobra.Command, flag string, choices []string) {
	// This fails only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func (a *app) nameFlag(command *cobra.Command) {
	command.Flags().StringVar(&a.me.Name, "name", "", "your `NAME`, which is kept for next time")
}

// bounded is a flag for a count from 1 up to a limit.
type bounded struct {
	value *int
	most  int
}

func (b bounded) String() string { return strconv.Itoa(*b.value) }
func (b bounded) Type() string   { return "N" }

func (b bounded) Set(text string) (err error) {
	if *b.value, err = strconv.Atoi(strings.TrimSpace(text)); err != nil || *b.value < 1 || *b.value > b.most {
		return fmt.Errorf("give a whole number from 1 to %d", b.most)
	}
	return nil
}

func msFlag(command *cobra.Command, ms int, help string) *int {
	command.Flags().Var(bounded{&ms, proto.MaxSeconds * 1000}, "ms", help)
	return &ms
}

// lateness is a flag for a time that is not negative.
type lateness time.Duration

func (l *lateness) String() string { return time.Duration(*l).String() }
func (l *lateness) Type() string   { return "TIME" }

func (l *lateness) Set(text string) error {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > proto.MaxSeconds*time.Second {
		return errors.New("give a time of up to a day, such as 500ms or 5s")
	}
	*l = lateness(d)
	return nil
}

func graceFlag(command *cobra.Command, grace *time.Duration) {
	*grace = engine.DefaultGrace
	command.Flags().Var((*lateness)(grace), "grace", "an engine forfeits if it is late by this `TIME`, or by five times that on its first move")
}
