package table

import (
	"encoding/json"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/messages"
)

func TestEveryLanguageTellsAllMadeUpNamesApart(t *testing.T) {
	for _, language := range messages.Languages() {
		var texts map[string]string
		data, err := fs.ReadFile(messages.Files, language.Code+"/names.json")
		if err == nil {
			err = json.Unmarshal(data, &texts)
		}
		if err != nil {
			t.Fatal(err)
		}
		for key, want := range map[string][]string{"adjectives": adjectives, "animals": animals} {
			var english []string
			taken := map[string]bool{"": true}
			for pair := range strings.SplitSeq(texts[key], ", ") {
				word, translation, _ := strings.Cut(pair, "=")
				if taken[translation] {
					t.Errorf("%s has no word of its own for %s", language.Code, word)
				}
				english, taken[translation] = append(english, word), true
			}
			if !slices.Equal(english, want) {
				t.Errorf("%s translates %v, want %v", language.Code, english, want)
			}
		}
	}
}
