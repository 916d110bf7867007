package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"

	"github.com/doublecross/doublecross/game/bot"
	"github.com/doublecross/doublecross/internal/terminal/engine"
	"github.com/doublecross/doublecross/internal/terminal/match"
	"github.com/doublecross/doublecross/internal/terminal/setting"
	"github.com/doublecross/doublecross/proto"
)

// placeholder stands for each file in a command.
const placeholder = "{}"

func parseEntrant(text string) (match.Entrant, error) {
	if level, err := bot.ParseLevel(text); err == nil {
		return match.Entrant{Name: string(level), Level: level}, nil
	}
	words, simple := splitCommand(text)
	if info, err := os.Stat(text); err == nil && !info.IsDir() {
		words, simple = []string{text}, true // a path, whatever is in it
	}
	if !simple {
		return match.Entrant{}, usageError{fmt.Errorf("%q is neither a level nor a simple command; for pipes or redirections, use sh -c", text)}
	}
	if err := (&engine.Program{Command: words}).Find(); err != nil {
		if errors.Is(err, engine.ErrNoProgram) {
			err = fmt.Errorf("%w, or else a level: %s", err, setting.LevelHelp)
		}
		return match.Entrant{}, usageError{err}
	}
	return match.Entrant{Name: proto.CleanText(text), Command: words}, nil
}

// splitCommand splits a command into words as a shell would. It is simple if no shell is needed to run it.
func splitCommand(text string) (words []string, simple bool) {
	parser := shellwords.NewParser()
	words, err := parser.Parse(text)
	return words, err == nil && len(words) > 0 && parser.Position < 0
}

// entrantsIn returns an entrant for each file in a folder, or for each folder in it if the command
// has a path under the placeholder. It leaves out hidden ones, and the match's own outputs.
func entrantsIn(folder, command string, outputs []string) (entrants []match.Entrant, err error) {
	words, simple := splitCommand(command)
	if !simple || !strings.Contains(command, placeholder) {
		return nil, usageError{errors.New("--command must be a simple command, with {} where each file goes, such as 'python3 {}'")}
	}
	if !strings.Contains(words[0], placeholder) {
		if err := (&engine.Program{Command: words}).Find(); err != nil {
			return nil, usageError{err}
		}
	}
	// A whole path is never taken for a flag, and means the same in a sandbox.
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, usageError{fmt.Errorf("--each: %w", err)}
	}
	wantFolders := strings.Contains(command, placeholder+"/")
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		info, err := os.Stat(path)
		if isFolder := err == nil && info.IsDir(); isFolder != wantFolders || strings.HasPrefix(entry.Name(), ".") || slices.Contains(outputs, path) {
			continue
		}
		entrant := match.Entrant{Name: proto.CleanText(entry.Name())}
		for _, word := range words {
			entrant.Command = append(entrant.Command, strings.ReplaceAll(word, placeholder, path))
		}
		entrants = append(entrants, entrant)
	}
	if len(entrants) == 0 {
		return nil, usageError{fmt.Errorf("%s has nothing to grade: {} stands for each file in it, and {}/bot.py for a file in each of its folders", folder)}
	}
	return entrants, nil
}
