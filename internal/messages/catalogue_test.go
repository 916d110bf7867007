package messages

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

func TestTheCodeAndTheCatalogueAgree(t *testing.T) {
	for _, fault := range faults(t, os.DirFS("../.."), english()) {
		t.Error(fault)
	}
}

func TestEveryKindOfDisagreementIsFound(t *testing.T) {
	texts := map[string]text{
		"a.turn":   {"other": "<b>{name}</b> moves"},
		"a.boxes":  {"one": "a box", "other": "some boxes"},
		"a.seat":   {"other": "seat {seat}"},
		"a.title":  {"other": "Title"},
		"a.unused": {"one": "never said"},
	}
	sources := fstest.MapFS{
		"x.js": {Data: []byte(`rich('a.turn', {name, b: bold}); t('a.boxes'); t(odd ? 'a.boxes' : 'a.typo', {count: 1});
			t('b.gone'); t('a.seat', args); t('a.seat', {...args}); import('a.js')`)},
		"x.go": {Data: []byte(`package x
			var _, _, _ = proto.Refuse(code, "a.seat", "seat", 1), proto.Refuse(code, "a.seat"), say("a.seat", "place", 1)`)},
		"x_test.go": {Data: []byte(`package x; var _ = "a.unused"`)},
		"x.html":    {Data: []byte("{{t `a.title`}}")},
	}
	want := []string{
		"a.unused has no form for \"other\"",
		"a.unused is not used",
		"x.go: a.seat is given [] but takes [seat]",
		"x.go: a.seat is given [place] but takes [seat]",
		"x.js: a.boxes is given [] but takes [count]",
		"x.js: a.typo is not in the catalogue",
		"x.js: b.gone is not in the catalogue",
	}
	if got := faults(t, sources, texts); !slices.Equal(got, want) {
		t.Errorf("found\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// A mention is a string in the code that may be a key.
type mention struct {
	key    string
	lookup bool     // it is passed to a function that takes a key
	args   []string // nil unless the code spells them out
}

var (
	argument  = regexp.MustCompile(`\{(\w+)\}|</(\w+)>`)
	keyShaped = regexp.MustCompile(`^(\w+)\.[a-z]\w*$`)
	fileName  = regexp.MustCompile(`\.(css|csv|db|dots|go|html|js|json|lock|lua|sql|svg|txt|zip)$`)
)

// arguments returns the names that a text must be given, in order.
func arguments(forms text) []string {
	names := []string{}
	if len(forms) > 1 {
		names = append(names, "count")
	}
	for _, form := range forms {
		for _, match := range argument.FindAllStringSubmatch(form, -1) {
			names = append(names, match[1]+match[2])
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// faults returns the missing keys, the unused keys and the calls with the wrong arguments.
func faults(t *testing.T, sources fs.FS, texts map[string]text) (found []string) {
	t.Helper()
	unused, areas := maps.Clone(texts), map[string]bool{}
	for key, forms := range texts {
		area, _, _ := strings.Cut(key, ".")
		areas[area] = true
		if forms["other"] == "" {
			found = append(found, key+` has no form for "other"`)
		}
	}
	for file, mentions := range mentionsIn(t, sources) {
		for _, m := range mentions {
			forms, exists := texts[m.key]
			shape := keyShaped.FindStringSubmatch(m.key)
			slices.Sort(m.args)
			switch {
			case !exists && (m.lookup || shape != nil && areas[shape[1]] && !fileName.MatchString(m.key)):
				found = append(found, fmt.Sprintf("%s: %s is not in the catalogue", file, m.key))
			case exists && m.args != nil && !slices.Equal(m.args, arguments(forms)):
				found = append(found, fmt.Sprintf("%s: %s is given %v but takes %v", file, m.key, m.args, arguments(forms)))
			}
			delete(unused, m.key)
		}
	}
	for key := range unused {
		found = append(found, key+" is not used")
	}
	return slices.Compact(slices.Sorted(slices.Values(found)))
}

// mentionsIn reads every source file but tests and libraries.
func mentionsIn(t *testing.T, sources fs.FS) map[string][]mention {
	t.Helper()
	readers := map[string]func([]byte) ([]mention, error){".go": goMentions, ".js": jsMentions, ".html": htmlMentions}
	mentions := map[string][]mention{}
	err := fs.WalkDir(sources, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && (entry.Name()[0] == '.' || slices.Contains([]string{"lib", "node_modules", "test", "tools"}, entry.Name())) {
			return fs.SkipDir
		}
		read := readers[path.Ext(name)]
		if read == nil || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		source, err := fs.ReadFile(sources, name)
		if err != nil {
			return err
		}
		if mentions[name], err = read(source); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return mentions
}

func htmlMentions(source []byte) (found []mention, _ error) { //nolint:unparam // it has the shape of the other readers
	for _, match := range regexp.MustCompile("{{t `(.*?)`}}").FindAllSubmatch(source, -1) {
		found = append(found, mention{key: string(match[1]), lookup: true, args: []string{}})
	}
	return found, nil
}

func goMentions(source []byte) (found []mention, _ error) {
	file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for node := range ast.Preorder(file) {
		if key, ok := goString(node); ok {
			found = append(found, mention{key: key})
		}
		call, ok := node.(*ast.CallExpr)
		if !ok || call.Ellipsis.IsValid() {
			continue
		}
		for i, arg := range call.Args {
			key, ok := goString(arg)
			lookup := i == 1 && isRefusal(call)
			if pairs := call.Args[i+1:]; ok && (lookup || len(pairs) > 0) {
				found = append(found, mention{key: key, lookup: lookup, args: goPairNames(pairs)})
			}
		}
	}
	return found, nil
}

func isRefusal(call *ast.CallExpr) bool {
	return strings.TrimPrefix(types.ExprString(call.Fun), "proto.") == "Refuse"
}

func goString(node ast.Node) (string, bool) {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return "", false
	}
	value, err := strconv.Unquote(literal.Value)
	return value, err == nil
}

// goPairNames returns the names among alternating names and values, or nil if that is not what they are.
func goPairNames(pairs []ast.Expr) []string {
	names := []string{}
	for pair := range slices.Chunk(pairs, 2) {
		name, ok := goString(pair[0])
		if !ok || len(pair) < 2 {
			return nil
		}
		names = append(names, name)
	}
	return names
}

type jsVisitor struct{ found []mention }

func jsMentions(source []byte) ([]mention, error) {
	tree, err := js.Parse(parse.NewInputBytes(source), js.Options{})
	if err != nil {
		return nil, err
	}
	var v jsVisitor
	js.Walk(&v, tree)
	return v.found, nil
}

func (v *jsVisitor) Exit(js.INode) {}

func (v *jsVisitor) Enter(node js.INode) js.IVisitor {
	if key, ok := jsString(node); ok {
		v.found = append(v.found, mention{key: key})
	}
	if call, ok := node.(*js.CallExpr); ok && len(call.Args.List) > 0 && slices.Contains([]string{"t", "rich"}, call.X.String()) {
		args := jsArgumentNames(call.Args.List[1:])
		for _, key := range jsKeys(call.Args.List[0].Value) {
			v.found = append(v.found, mention{key: key, lookup: true, args: slices.Clone(args)})
		}
	}
	return v
}

func jsString(node js.INode) (string, bool) {
	literal, ok := node.(*js.LiteralExpr)
	if !ok || literal.TokenType != js.StringToken {
		return "", false
	}
	return string(literal.Data[1 : len(literal.Data)-1]), true
}

// jsKeys returns the strings that an expression chooses among.
func jsKeys(expression js.IExpr) []string {
	if choice, ok := expression.(*js.CondExpr); ok {
		return append(jsKeys(choice.X), jsKeys(choice.Y)...)
	}
	if key, ok := jsString(expression); ok {
		return []string{key}
	}
	return nil
}

// jsArgumentNames returns the names in the object that follows a key, or nil if they are not spelled out.
func jsArgumentNames(rest []js.Arg) []string {
	names := []string{}
	if len(rest) == 0 {
		return names
	}
	object, ok := rest[0].Value.(*js.ObjectExpr)
	if !ok {
		return nil
	}
	for _, property := range object.List {
		if property.Name == nil {
			return nil
		}
		names = append(names, string(property.Name.Literal.Data))
	}
	return names
}
