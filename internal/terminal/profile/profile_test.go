package profile

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/doublecross/doublecross/proto"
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

func loginAt(t *testing.T, dir, server, program string) *Login {
	t.Helper()
	l, err := open(t, dir).Login(server, program)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestASessionIsKeptBesideTheProfileAndLeavesNothingAfterSigningOut(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	guest := loginAt(t, dir, server, "").Token()
	if err := loginAt(t, dir, server, "").SignUp(proto.Session{Handle: "susan", Token: "the.session"}); err != nil {
		t.Fatal(err)
	}
	got := []string{guest, loginAt(t, dir, server, "").Token(), loginAt(t, dir, server+"/dots", "").Handle, loginAt(t, dir, server, "susan").Handle}
	if want := []string{open(t, dir).Token(server), "the.session", "", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	before, _ := os.ReadFile("testdata/v1/profile.json")
	if after, _ := os.ReadFile(filepath.Join(dir, fileName)); string(after) != string(before) {
		t.Errorf("the profile became %s", after)
	}

	l := loginAt(t, dir, server, "")
	if err := l.SignOut(); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(l.path)
	if next := loginAt(t, dir, server, "").Token(); next == guest || proto.ValidateToken(next) != nil || strings.Contains(string(content), "susan") || strings.Contains(string(content), "session") {
		t.Errorf("afterwards the token is %q, and the file holds %s", next, content)
	}
}

func TestVersion1OfALoginOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1-logins")); err != nil {
		t.Fatal(err)
	}
	l := loginAt(t, dir, server, "DEEP")
	programs, err := open(t, dir).Programs(server)
	if l.Token() != "EXAMPLE.EXAMPLE" || l.GuestToken() != "EXAMPLEGUEST" || err != nil || !slices.Equal(programs, []string{"Deep"}) {
		t.Errorf("the login is %+v, and the programs are %q (%v)", l, programs, err)
	}
}

func TestAProfileSavedByNotepadOpens(t *testing.T) {
	dir := t.TempDir()
	content, _ := os.ReadFile("testdata/v1/profile.json")
	if err := os.WriteFile(filepath.Join(dir, fileName), append([]byte("\ufeff"), content...), 0o600); err != nil {
		t.Fatal(err)
	}
	if name := open(t, dir).Name(); name != "Susan" {
		t.Errorf("the name is %q", name)
	}
}

func TestVersion1OfTheProgressOpens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1-progress")); err != nil {
		t.Fatal(err)
	}
	got, err := open(t, dir).Progress(nil)
	want := Progress{Version: 1, Level: 5, Streak: -1, Learning: Learning{
		Exercises: []string{"loops/0"}, Rating: 783, Rated: 1, Tried: []string{"gvs4d6"}, Solved: []string{"gvs4d6"},
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the progress is %+v (%v)", got, err)
	}
}
