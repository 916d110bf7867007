package main

import (
	"bytes"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	t.Parallel()
	module := os.DirFS("../../..")
	files, err := generate(module)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := fs.ReadFile(module, name); !bytes.Equal(got, want) {
			t.Errorf("%s is out of date: run make generate", name)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	t.Parallel()
	const route = "routes: {GET /a: {id: a, summary: Read, answers: {200: A}}"
	for want, sources := range map[string][2]string{
		"the type time.Duration has no schema": {"B time.Duration `json:\"b\"`", route + "}"},
		"the field C has no name for JSON":     {"B int `json:\"b\"`; C int", route + "}"},
		`proto has no struct "A"`:              {"B int", route + "}"},
		`its id "a" is listed twice`:           {"B int `json:\"b\"`", route + ", GET /b: {id: a, summary: Read, answers: {200: A}}}"},
		"field anwsers not found":              {"B int `json:\"b\"`", "routes: {GET /a: {anwsers: {}}}"}, //nolint:misspell // That is the mistake.
	} {
		_, err := generate(fstest.MapFS{
			"proto/a.go":          {Data: []byte("package proto; type A struct {" + sources[0] + "}")},
			"proto/routes/a.yaml": {Data: []byte(sources[1])},
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
