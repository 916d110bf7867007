package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

const (
	// groupStart is the only group whose commands the first help describes.
	groupStart = "Start here"
	groupHost  = "hosting"
)

// addCommands gives the root its commands, and a help that leads with the few that a newcomer needs.
func (a *app) addCommands(root *cobra.Command, load *cobra.Command) {
	add := func(group string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: group, Title: group})
		for _, command := range commands {
			command.GroupID = group
			root.AddCommand(command)
		}
	}
	games, puzzle := a.gamesCommand(), a.puzzleCommand()
	add(groupStart, a.playCommand(), a.newCommand(), a.joinCommand(), a.localCommand(), a.lessonCommand())
	add("other games", a.watchCommand(), a.listCommand(), games)
	add("accounts", a.registerCommand(), a.loginCommand(), a.logoutCommand(), a.accountCommand(), a.profileCommand())
	add("with others", a.challengeCommand(), a.tournamentCommand(), a.groupCommand(), a.leaderboardCommand(), a.reportCommand())
	add("studying", puzzle, a.reviewCommand(), a.replayCommand(), a.analyseCommand(), a.mistakesCommand(), a.exportCommand())
	add("your own bots", a.botCommand(), a.matchCommand(), a.engineCommand())
	add(groupHost, a.sshCommand(), load)
	root.AddCommand(fold(games, "next", a.nextCommand()), fold(puzzle, "list", a.puzzlesCommand()))

	topic := &cobra.Command{Use: "commands", Short: "Describe every command"}
	topic.SetHelpFunc(func(*cobra.Command, []string) { fmt.Print(listCommands(root, true)) })
	root.AddCommand(topic)

	usual := root.UsageFunc()
	root.SetUsageFunc(func(command *cobra.Command) error {
		if command != root {
			return usual(command)
		}
		_, err := fmt.Fprintf(root.OutOrStderr(), "Examples:\n%s\n\n%s\nFlags:\n%s\nSee '%[4]s COMMAND --help', or '%[4]s help commands' for a line on each.\n",
			root.Example, listCommands(root, false), plainSwitches(root.LocalFlags().FlagUsagesWrapped(helpWidth)), a.program)
		return err
	})
}

const helpWidth = 100

// plainSwitches drops the "[=true|false]" that pflag prints after each switch, which buries its name.
var plainSwitches = strings.NewReplacer("[=true|false]", strings.Repeat(" ", len("[=true|false]"))).Replace

// fold makes a command a switch of its near twin, which also takes its flags. It returns the command, which
// goes on working under its own name, unlisted.
func fold(twin *cobra.Command, name string, command *cobra.Command) *cobra.Command {
	chosen, usual := twin.Flags().Bool(name, false, strings.ToLower(command.Short[:1])+command.Short[1:]), twin.RunE
	twin.Flags().AddFlagSet(command.Flags())
	twin.RunE = func(running *cobra.Command, args []string) error {
		if !*chosen {
			return usual(running, args)
		}
		if err := command.ValidateArgs(args); err != nil {
			return usageError{err}
		}
		return command.RunE(running, args)
	}
	command.Hidden = true
	return command
}

// listCommands describes the commands of the first group, and unless it is to describe all, only names the others.
func listCommands(root *cobra.Command, all bool) string {
	var text strings.Builder
	for i, group := range root.Groups() {
		commands := slices.DeleteFunc(slices.Clone(root.Commands()), func(c *cobra.Command) bool { return c.GroupID != group.ID })
		if all || group.ID == groupStart {
			fmt.Fprintf(&text, "%s%s:\n", strings.Repeat("\n", min(i, 1)), strings.ToUpper(group.Title[:1])+group.Title[1:])
			for _, command := range commands {
				fmt.Fprintf(&text, "  %-15s%s\n", command.Name(), command.Short)
			}
			continue
		}
		var names []string
		for _, command := range commands {
			names = append(names, command.Name())
		}
		if i == 1 {
			text.WriteString("\nMore:\n")
		}
		fmt.Fprintf(&text, "  %-15s%s\n", group.Title, strings.Join(names, ", "))
	}
	return text.String()
}
