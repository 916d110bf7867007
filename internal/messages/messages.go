// Package messages is the catalogue of what people read in the browser: its screens, the server's
// refusals and the review's sentences.
//
// A language is a folder of JSON files, one for each area. The text under "NAME" in AREA.json has the
// key "AREA.NAME". A text names its arguments in braces, as in "it is {name}'s turn". A text with plural
// forms is an object, such as {"one": "{count} box", "other": "{count} boxes"}, and its argument
// "count" chooses among them.
//
// Code spells every key out in full, so that a test can find the missing and the unused ones.
package messages

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"sync"
)

// Files holds the catalogue, as LANGUAGE/AREA.json.
//
//go:embed */*.json
var Files embed.FS

// englishFiles stands apart so that a program that serves no pages carries no translations.
//
//go:embed en/*.json
var englishFiles embed.FS

// text is an entry's plural forms, by their CLDR category. A text with no plural has only "other".
type text map[string]string

func (t *text) UnmarshalJSON(data []byte) error {
	var only string
	if json.Unmarshal(data, &only) == nil {
		*t = text{"other": only}
		return nil
	}
	return json.Unmarshal(data, (*map[string]string)(t))
}

var english = sync.OnceValue(func() map[string]text { return mustRead(englishFiles, "en") })

func mustRead(files fs.FS, code string) map[string]text {
	texts, err := read(files, code)
	if err != nil {
		panic(err) // the files are part of the program, and the tests read them
	}
	return texts
}

// read returns a language's texts by their keys.
func read(files fs.FS, code string) (map[string]text, error) {
	texts := map[string]text{}
	names, _ := fs.Glob(files, code+"/*.json") // the pattern is valid
	for _, file := range names {
		var area map[string]text
		data, _ := fs.ReadFile(files, file) // it was just listed
		if err := json.Unmarshal(data, &area); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for name, t := range area {
			texts[strings.TrimSuffix(path.Base(file), "json")+name] = t
		}
	}
	return texts, nil
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// Args gathers a text's arguments from names and values that alternate, as those of log/slog do.
func Args(pairs ...any) map[string]any {
	if len(pairs) == 0 {
		return nil
	}
	args := make(map[string]any, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		args[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return args
}

// English returns the text of a key, with its arguments filled in.
func English(key string, args map[string]any) string {
	forms := english()[key]
	form := forms["other"]
	if one, ok := forms["one"]; ok && fmt.Sprint(args["count"]) == "1" {
		form = one
	}
	return placeholder.ReplaceAllStringFunc(form, func(name string) string {
		return fmt.Sprint(args[name[1:len(name)-1]])
	})
}
