package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"regexp"
	"strconv"
	"strings"
)

// source is what some packages declare. Reading their text, and not their compiled types, finds a new
// type without a list, and keeps its comments. Names are qualified, as in "game.Opening".
type source struct {
	types     map[string]declaration
	constants map[string][]string // the values of each string type
	events    map[string]string   // the "type" under which a struct is sent on a socket
}

type declaration struct {
	pkg  string
	expr ast.Expr
	doc  *ast.CommentGroup
}

func readSource(module fs.FS, packages ...string) (source, error) {
	s := source{map[string]declaration{}, map[string][]string{}, map[string]string{}}
	for _, pkg := range packages {
		names, _ := fs.Glob(module, pkg+"/*.go") // The pattern is well formed.
		for _, name := range names {
			if strings.HasSuffix(name, "_test.go") {
				continue
			}
			text, err := fs.ReadFile(module, name)
			if err != nil {
				return s, err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
			if err != nil {
				return s, err
			}
			for _, decl := range file.Decls {
				s.add(pkg, decl)
			}
		}
	}
	return s, nil
}

func (s source) add(pkg string, decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Name.Name == "eventType" {
			result := decl.Body.List[0].(*ast.ReturnStmt).Results[0]
			s.events[qualified(pkg, decl.Recv.List[0].Type)], _ = stringLiteral(result)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				s.types[qualified(pkg, spec.Name)] = declaration{pkg, spec.Type, decl.Doc}
			case *ast.ValueSpec:
				for _, value := range spec.Values {
					if text, ok := stringLiteral(value); ok && decl.Tok == token.CONST {
						name := qualified(pkg, spec.Type)
						s.constants[name] = append(s.constants[name], text)
					}
				}
			}
		}
	}
}

// qualified returns the name of a type or of what it points to, or "" if it has none.
func qualified(pkg string, expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.Ident:
		return pkg + "." + expr.Name
	case *ast.SelectorExpr:
		return qualified(expr.X.(*ast.Ident).Name, expr.Sel)
	case *ast.StarExpr:
		return qualified(pkg, expr.X)
	default:
		return ""
	}
}

func unqualified(name string) string { return name[strings.Index(name, ".")+1:] }

func stringLiteral(expr ast.Expr) (string, bool) {
	literal, ok := expr.(*ast.BasicLit)
	if !ok || literal == nil || literal.Kind != token.STRING {
		return "", false
	}
	text, err := strconv.Unquote(literal.Value)
	return text, err == nil
}

var docLink = regexp.MustCompile(`\[([A-Z][\w.]*)\]`)

// prose returns comments as one line, without the brackets of their links.
func prose(comments ...*ast.CommentGroup) string {
	var words []string
	for _, comment := range comments {
		words = append(words, strings.Fields(comment.Text())...)
	}
	return docLink.ReplaceAllString(strings.Join(words, " "), "$1")
}

// optional returns the fields that a //wire:optional line names, and whether there is such a line.
func (d declaration) optional() (names []string, found bool) {
	if d.doc != nil {
		for _, line := range d.doc.List {
			if rest, ok := strings.CutPrefix(line.Text, "//wire:optional"); ok {
				return strings.Fields(rest), true
			}
		}
	}
	return nil, false
}
