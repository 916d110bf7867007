package server_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func init() {
	places = append(places,
		place{name: "a club", needsAccount: true, enter: inAClub},
		place{name: "teaching a class", needsAccount: true, enter: teaching},
	)
	events = append(events, event{name: "taking a holiday", happen: func(s *scene) { s.send(s.subject, "PUT /api/me/holiday", `{"days":7}`) }})
}

func decodeAs[T any](text string) (value T) {
	must(0, json.Unmarshal([]byte(text), &value))
	return value
}

// send makes a request that must succeed, and returns its answer.
func (s *scene) send(by *client.Client, route, body string) string {
	s.Helper()
	status, answer := ask(s.T, s.nodes[0], by.Token(), route, body)
	if status >= 300 {
		s.Fatalf("%s: %d %s", route, status, answer)
	}
	return answer
}

// inGroup is the sight of a group that the other is in too.
func (s *scene) inGroup(code string) sight {
	path := "/api/groups/" + code
	return sight{
		pages: []string{path, path + "/members"},
		on:    func() bool { return strings.Contains(s.read(s.other, path+"/members"), s.subject.Player()) },
		theirs: func() bool {
			return slices.ContainsFunc(must(s.subject.Groups(s.Context())), func(g proto.GroupSummary) bool { return g.Code == code })
		},
	}
}

func inAClub(s *scene) sight {
	code := decodeAs[proto.Group](s.send(s.subject, "POST /api/groups", `{"name":"Dots","kind":"club"}`)).Code
	must(s.other.JoinGroup(s.Context(), code))
	return s.inGroup(code)
}

func teaching(s *scene) sight {
	code := decodeAs[proto.Group](s.send(s.other, "POST /api/groups", `{"name":"Year 5","kind":"class"}`)).Code
	s.send(s.other, "PATCH /api/groups/"+code+"/members/"+s.oldName, `{"role":"leader"}`)
	must(s.subject.JoinGroup(s.Context(), code))
	return s.inGroup(code)
}

func TestAClassIsBackedUpAndCanBeModerated(t *testing.T) {
	t.Parallel()
	data, restored, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "backup.zip")
	s := &scene{T: t, nodes: [2]*testkit.Server{testkit.StartServer(t, "--data", data)}}
	teacher, _ := register(t, s.nodes[0], "Susan")
	code := must(teacher.CreateGroup(t.Context(), proto.GroupSettings{Name: "Year 5", Kind: proto.Class})).Code
	card := decodeAs[proto.PupilList](s.send(teacher, "POST /api/groups/"+code+"/pupils", `{"names":["Ann Bell"]}`)).Pupils[0].Card
	command(t, 0, "", "admin", "grant", "Susan", "--data", data)
	command(t, 0, "Copied", "backup", file, "--data", data)
	command(t, 0, "Restored", "restore", file, "--data", restored)

	s.nodes[0] = testkit.StartServer(t, "--data", restored)
	pupil := client.New(s.nodes[0].URL, client.Options{Token: decodeAs[proto.Session](s.send(teacher, "POST /api/sessions", toJSON(proto.SignIn{Card: card}))).Token})
	s.send(pupil, "POST /api/reports", `{"group":"`+code+`","reason":"name"}`)
	for _, route := range []string{"GET /api/mod/reports", "GET /api/mod/search?q=year"} {
		if shown := s.send(teacher, route, ""); !strings.Contains(shown, code) || strings.Contains(shown, "Ann Bell") {
			t.Errorf("%s: %s", route, shown)
		}
	}
	s.send(teacher, "POST /api/mod/actions", `{"action":"rename","group":"`+code+`","name":"Year 6","reason":"a test"}`)
	if class := decodeAs[proto.Group](s.send(teacher, "GET /api/groups/"+code, "")); class.Name != "Year 6" || class.Members[1].Name != "Ann Bell" {
		t.Errorf("the restored and renamed class is %+v", class)
	}
}
