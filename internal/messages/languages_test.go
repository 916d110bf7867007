package messages

import (
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

func TestEveryLanguageMatchesEnglish(t *testing.T) {
	folders, err := fs.ReadDir(Files, ".")
	if err != nil || len(folders) != len(Languages()) {
		t.Errorf("the folders are %v (%v), but Languages lists %v", folders, err, Languages())
	}
	for _, l := range Languages() {
		texts, err := read(Files, l.Code)
		if err != nil {
			t.Fatal(err)
		}
		for _, fault := range mismatches(l.Code, texts, english()) {
			t.Errorf("%s: %s", l.Code, fault)
		}
	}
}

func TestEveryKindOfMismatchIsFound(t *testing.T) {
	boxes := text{"one": "a box", "other": "{count} boxes"}
	source := map[string]text{
		"a.boxes": boxes, "a.flat": boxes, "a.good": boxes, "a.uncounted": boxes, "a.blank": {"other": "Title"},
		"a.gone": {"other": "Title"}, "a.name": {"other": "{name} wins"}, "a.tag": {"other": "<b>Go</b>"}, "a.title": {"other": "Title"},
	}
	translated := map[string]text{
		"a.blank": {"other": " "}, "a.boxes": {"one": "x", "several": "{count}", "other": "{count}"}, "a.extra": {"other": "x"},
		"a.flat": {"other": "{count}"}, "a.good": {"one": "x", "other": "{count}"}, "a.name": {"other": "{Name}"},
		"a.tag": {"other": "<b>x"}, "a.title": {"one": "x", "other": "x"}, "a.uncounted": {"one": "x", "other": "x"},
	}
	want := []string{
		`a.blank is empty`,
		`a.boxes has the unknown form "several"`,
		`a.extra is not in English`,
		`a.flat lacks the form "one"`,
		`a.gone is missing`,
		`a.name has [{Name}] in "other", but English has [{name}]`,
		`a.tag has [<b>] in "other", but English has [</b> <b>]`,
		`a.title has plural forms, but no count`,
		`a.uncounted has [] in "other", but English has [{count}]`,
	}
	if got := mismatches("de", translated, source); !slices.Equal(got, want) {
		t.Errorf("found\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	for code, forms := range map[string]string{"ar": "few many one other two zero", "fr": "one other", "zh": "other"} {
		if got := strings.Join(pluralForms(code), " "); got != forms {
			t.Errorf("%s needs the forms %s, want %s", code, got, forms)
		}
	}
}

var formNames = map[plural.Form]string{
	plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
}

// pluralForms returns the forms that a language needs for whole numbers, by CLDR's rules.
func pluralForms(code string) []string {
	forms := map[string]bool{"other": true}
	for n := range 200 {
		forms[formNames[plural.Cardinal.MatchPlural(language.Make(code), n, 0, 0, 0, 0)]] = true
	}
	return slices.Sorted(maps.Keys(forms))
}

var markup = regexp.MustCompile(`\{\w+\}|</?\w+>|[{}]`)

// markupOf returns a form's arguments, tags and stray braces.
func markupOf(form string) []string {
	return slices.Compact(slices.Sorted(slices.Values(markup.FindAllString(form, -1))))
}

// mismatches returns whatever keeps a translation from standing in for its source.
func mismatches(code string, translated, source map[string]text) (found []string) {
	needed := pluralForms(code)
	for key := range source {
		if translated[key] == nil {
			found = append(found, key+" is missing")
		}
	}
	for key, forms := range translated {
		for _, fault := range textFaults(forms, source[key], needed) {
			found = append(found, key+" "+fault)
		}
	}
	slices.Sort(found)
	return found
}

func textFaults(forms, source text, needed []string) (found []string) {
	switch {
	case source == nil:
		return []string{"is not in English"}
	case len(forms) > 1 && !slices.Contains(arguments(source), "count"):
		return []string{"has plural forms, but no count"}
	case len(forms) == 1 && len(source) == 1:
		needed = []string{"other"}
	}
	for _, name := range needed {
		if _, ok := forms[name]; !ok {
			found = append(found, fmt.Sprintf("lacks the form %q", name))
		}
	}
	for name, form := range forms {
		got, want := markupOf(form), markupOf(source["other"])
		if name == "zero" || name == "one" || name == "two" { // these may say their number in words
			isCount := func(s string) bool { return s == "{count}" }
			got, want = slices.DeleteFunc(got, isCount), slices.DeleteFunc(want, isCount)
		}
		switch {
		case !slices.Contains(slices.Collect(maps.Values(formNames)), name):
			found = append(found, fmt.Sprintf("has the unknown form %q", name))
		case strings.TrimSpace(form) == "":
			found = append(found, "is empty")
		case !slices.Equal(got, want):
			found = append(found, fmt.Sprintf("has %v in %q, but English has %v", got, name, want))
		}
	}
	return found
}
