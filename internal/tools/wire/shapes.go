package main

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"
)

const schemaPath = "#/components/schemas/"

// schema is as much of JSON Schema as the wire needs. The zero value allows anything.
type schema struct {
	Ref         string             `yaml:"$ref,omitempty"`
	Type        string             `yaml:"type,omitempty"`
	Format      string             `yaml:"format,omitempty"`
	Enum        []string           `yaml:"enum,omitempty,flow"`
	Minimum     *int               `yaml:"minimum,omitempty"`
	Maximum     *int               `yaml:"maximum,omitempty"`
	Items       *schema            `yaml:"items,omitempty"`
	Values      *schema            `yaml:"additionalProperties,omitempty"`
	OneOf       []*schema          `yaml:"oneOf,omitempty"`
	Description string             `yaml:"description,omitempty"`
	Required    []string           `yaml:"required,omitempty,flow"`
	Properties  map[string]*schema `yaml:"properties,omitempty"`

	always bool   // of a property: Go never leaves it out, though a request may
	event  string // of a struct: the "type" under which a socket sends it
}

var builtIn = map[string]schema{
	"bool": {Type: "boolean"}, "string": {Type: "string"}, "float32": {Type: "number"}, "float64": {Type: "number"},
	"int": {Type: "integer"}, "int32": {Type: "integer"}, "int64": {Type: "integer"}, "uint64": {Type: "integer"},
	"[]byte": {Type: "string", Format: "byte"}, "time.Time": {Type: "string", Format: "date-time"},
	"any": {}, "json.RawMessage": {},
}

// shaper turns declarations into schemas.
type shaper struct {
	source
	shapes map[string]*schema
	err    error
}

// readShapes returns a schema for each struct of proto that is tagged for JSON, and for the types that they use.
func readShapes(module fs.FS) (map[string]*schema, error) {
	declared, err := readSource(module, "game", "proto")
	s := shaper{declared, map[string]*schema{}, err}
	for _, name := range slices.Sorted(maps.Keys(s.types)) {
		if d := s.types[name]; d.pkg == "proto" && ast.IsExported(unqualified(name)) && s.tagged(d) {
			s.define(name)
		}
	}
	return s.shapes, s.err
}

func (s *shaper) tagged(d declaration) bool {
	object, ok := d.expr.(*ast.StructType)
	return ok && slices.ContainsFunc(object.Fields.List, func(field *ast.Field) bool {
		return field.Tag != nil || field.Names == nil && s.tagged(s.types[qualified(d.pkg, field.Type)])
	})
}

func (s *shaper) define(name string) {
	if s.shapes[unqualified(name)] != nil {
		return
	}
	shape := new(schema)
	s.shapes[unqualified(name)] = shape // It is listed first, so that it may refer to itself.
	d := s.types[name]
	*shape = *s.of(d.pkg, d.expr)
	shape.Description, shape.Enum, shape.event = prose(d.doc), s.constants[name], s.events[name]
	if optional, ok := d.optional(); ok {
		shape.Required = slices.DeleteFunc(shape.Required, func(field string) bool { return len(optional) == 0 || slices.Contains(optional, field) })
	}
}

func (s *shaper) of(pkg string, expr ast.Expr) *schema {
	if shape, ok := builtIn[types.ExprString(expr)]; ok {
		return &shape
	}
	switch expr := expr.(type) {
	case *ast.StarExpr:
		return s.of(pkg, expr.X)
	case *ast.ArrayType:
		return &schema{Type: "array", Items: s.of(pkg, expr.Elt)}
	case *ast.MapType:
		return &schema{Type: "object", Values: s.of(pkg, expr.Value)}
	case *ast.StructType:
		return s.ofStruct(pkg, expr)
	}
	name := qualified(pkg, expr)
	if _, ok := s.types[name]; !ok {
		s.err = errors.Join(s.err, fmt.Errorf("the type %s has no schema", types.ExprString(expr)))
		return new(schema)
	}
	s.define(name)
	return &schema{Ref: schemaPath + unqualified(name)}
}

// ofStruct lists the fields of embedded structs as the struct's own, as encoding/json sends them.
func (s *shaper) ofStruct(pkg string, object *ast.StructType) *schema {
	properties := map[string]*schema{}
	for _, field := range object.Fields.List {
		tag, _ := stringLiteral(field.Tag)
		name, options, _ := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
		switch {
		case name == "-" || field.Names != nil && !field.Names[0].IsExported():
		case name == "" && field.Names == nil:
			embedded := s.types[qualified(pkg, field.Type)]
			for name, property := range s.of(embedded.pkg, embedded.expr).Properties {
				properties[name] = cmp.Or(properties[name], property)
			}
		case name == "":
			s.err = errors.Join(s.err, fmt.Errorf("the field %s has no name for JSON", field.Names[0]))
		default:
			property := s.of(pkg, field.Type)
			if reflect.StructTag(tag).Get("wire") == "nullable" {
				property = &schema{OneOf: []*schema{property, {Type: "null"}}}
			}
			property.Description, property.always = prose(field.Doc, field.Comment), !strings.Contains(options, "omit")
			properties[name] = property
		}
	}
	required := slices.DeleteFunc(slices.Sorted(maps.Keys(properties)), func(name string) bool { return !properties[name].always })
	return &schema{Type: "object", Properties: properties, Required: required}
}
