package profile

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

const server = "https://example.com"

func open(t *testing.T, dir string) *Profile {
	t.Helper()
	p, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func wantPrivate(t *testing.T, dir string) {
	t.Helper()
	if info, err := os.Stat(filepath.Join(dir, fileName)); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v; want it readable by its owner alone", info, err)
	}
}

// A token that changed would cost its player every seat.
func TestVersion1KeepsItsTokens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	p := open(t, dir)
	got := []string{p.Name(), p.Token(server), p.Token(server + "/dots"), p.ProgramToken(server, "bot.py")}
	want := []string{
		"Susan",
		"wVK7mgwBqZob4Qz0VbldYjT43kwvQwHFt3PuYxgcChk",
		"uwxGxy7O54w7JkY1erFTENoaZs4RkviYIJBAcrD8Isw",
		"exUEF7EE_wjaMxsTeLnLPbAIkfxnAJVmuq5pBampzRg",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantPrivate(t, dir)
}

func TestTerminalsThatStartTogetherAreOnePlayer(t *testing.T) {
	dir, tokens := filepath.Join(t.TempDir(), "new"), make([]string, 8)
	var terminals sync.WaitGroup
	for i := range tokens {
		terminals.Go(func() {
			if p, err := Open(dir); err == nil && p.SetName("Owen") == nil {
				tokens[i] = p.Token(server)
			}
		})
	}
	terminals.Wait()
	wantPrivate(t, dir)
	if p := open(t, dir); p.Name() != "Owen" || !slices.Equal(slices.Compact(tokens), []string{p.Token(server)}) {
		t.Errorf("%q has the tokens %q", p.Name(), tokens)
	}
	if open(t, t.TempDir()).Token(server) == tokens[0] {
		t.Error("another folder gave the same player")
	}
}

func TestAFileThatCannotBeUsedIsLeftAlone(t *testing.T) {
	for content, cause := range map[string]string{`{"version":2}`: "newer release", `{"version":1}`: "damaged", `{"version":1,}`: "invalid character '}'"} {
		path := filepath.Join(t.TempDir(), fileName)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := Open(filepath.Dir(path))
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), cause) || string(after) != content {
			t.Errorf("%s gave %v and became %s; want %q", content, err, after, cause)
		}
	}
}
