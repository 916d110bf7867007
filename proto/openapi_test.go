package proto_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// A field that is seldom sent would escape a test of answers, so each schema is also held against its struct.
func TestOpenAPISchemasHaveTheFieldsOfTheirStructs(t *testing.T) {
	t.Parallel()
	var spec struct {
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}
	text, err := os.ReadFile("../docs/openapi.yaml")
	if err == nil {
		err = yaml.Unmarshal(text, &spec)
	}
	if err != nil || len(spec.Components.Schemas) == 0 {
		t.Fatal("no schemas were read: ", err)
	}
	fields := jsonFields(t)
	for name, schema := range spec.Components.Schemas {
		listed, sent := slices.Sorted(maps.Keys(schema.Properties)), slices.Sorted(slices.Values(fields[name]))
		if !slices.Equal(listed, sent) {
			t.Errorf("%s has %v in docs/openapi.yaml, and %v in Go", name, listed, sent)
		}
	}
}

// jsonFields returns the names in JSON of the fields of each struct in this package.
func jsonFields(t *testing.T) map[string][]string {
	fields := map[string][]string{}
	sources, _ := filepath.Glob("*.go")
	for _, source := range sources {
		file, err := parser.ParseFile(token.NewFileSet(), source, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		var owner string
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				owner = spec.Name.Name
			}
			if field, ok := node.(*ast.Field); ok && field.Tag != nil && file.Name.Name == "proto" {
				name, _, _ := strings.Cut(reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json"), ",")
				fields[owner] = append(fields[owner], name)
			}
		}
	}
	return fields
}
