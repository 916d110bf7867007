package server_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/server"
	"github.com/doublecross/doublecross/internal/test/testkit"
)

func TestEveryFlagAndLimitStandsOnceInTheDocs(t *testing.T) {
	t.Parallel()
	root := os.DirFS(testkit.Root(t))
	// rows counts the rows of tables, in the pages that a pattern matches, whose first cell has a name.
	rows := func(pattern, name string) (count int) {
		row := regexp.MustCompile("(?m)^\\|[^|\n]*`" + regexp.QuoteMeta(name) + "[ `]")
		for _, page := range must(fs.Glob(root, pattern)) {
			count += len(row.FindAll(must(fs.ReadFile(root, page)), -1))
		}
		return count
	}

	var help strings.Builder
	server.Main(t.Context(), []string{"--help"}, &help, &help)
	flags := regexp.MustCompile(`(?m)^ +(?:-h, )?(--[a-z-]+)`).FindAllStringSubmatch(help.String(), -1)
	for _, flag := range flags {
		if count := rows("docs/operating.md", flag[1]) + rows("docs/operating.md", flag[1]+"=false"); count != 1 {
			t.Errorf("%s has %d rows in docs/operating.md", flag[1], count)
		}
	}

	limits := map[string]bool{}
	for _, pattern := range []string{"hub/*.go", "rooms/*.go", "internal/server/*.go", "internal/community/*/*.go"} {
		for _, file := range must(fs.Glob(root, pattern)) {
			for _, name := range regexp.MustCompile(`"([a-z_]+_per_[a-z_]+)"`).FindAllSubmatch(must(fs.ReadFile(root, file)), -1) {
				limits[string(name[1])] = true
			}
		}
	}
	for name := range limits {
		if count := rows("docs/*.md", name); count != 1 || rows("docs/limits.md", name) != 1 {
			t.Errorf("the limit %s has %d rows in the docs, and needs just one, in docs/limits.md", name, count)
		}
	}
	if len(flags) == 0 || len(limits) == 0 {
		t.Errorf("found %d flags and %d limits", len(flags), len(limits))
	}
}

func TestEveryLinkInTheDocsLeadsSomewhereAndTheReadmeToEveryPage(t *testing.T) {
	t.Parallel()
	root := os.DirFS(testkit.Root(t))
	pages := append(must(fs.Glob(root, "docs/*.md")), "README.md", "CONTRIBUTING.md")
	link := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`) // Having no colon, it is to no other site.
	fromReadme := map[string]bool{"README.md": true}
	for _, page := range pages {
		for _, match := range link.FindAllStringSubmatch(string(must(fs.ReadFile(root, page))), -1) {
			target := page
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			fromReadme[target] = fromReadme[target] || page == "README.md"
			if _, err := fs.Stat(root, target); err != nil || match[2] != "" && !hasHeading(must(fs.ReadFile(root, target)), match[2]) {
				t.Errorf("%s has a broken link to %s#%s", page, target, match[2])
			}
		}
	}
	for _, page := range pages {
		if !fromReadme[page] {
			t.Errorf("the README does not lead to %s", page)
		}
	}
}

// hasHeading reports whether a page has a heading to which GitHub gives this anchor.
func hasHeading(page []byte, anchor string) bool {
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(strings.ToLower(string(page)), -1) {
		if strings.ReplaceAll(punctuation.ReplaceAllString(heading[1], ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}
