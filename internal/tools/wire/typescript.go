package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// typeScript declares each shape as the server sends it. A struct that is an event also gets a type
// such as MoveEvent, which has the field "type".
func typeScript(shapes map[string]*schema) []byte {
	file := []byte("// " + notice + "\n")
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		shape := shapes[name]
		file = fmt.Appendf(file, "\n%sexport type %s = %s;\n", shape.comment(""), name, shape.typeScript())
		if shape.event != "" {
			file = fmt.Appendf(file, "export type %[1]sEvent = { type: '%[2]s' } & %[1]s;\n", name, shape.event)
		}
	}
	return file
}

func (s *schema) comment(indent string) string {
	if s.Description == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(s.Description, "*/", "* /") + " */\n"
}

func (s *schema) typeScript() string {
	switch {
	case s.Ref != "":
		return strings.TrimPrefix(s.Ref, schemaPath)
	case s.OneOf != nil:
		return s.OneOf[0].typeScript() + " | " + s.OneOf[1].typeScript()
	case s.Enum != nil:
		return "'" + strings.Join(s.Enum, "' | '") + "'"
	case s.Items != nil:
		return s.Items.typeScript() + "[]"
	case s.Values != nil:
		return "Record<string, " + s.Values.typeScript() + ">"
	case s.Type == "object":
		var fields strings.Builder
		for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
			property, mark := s.Properties[name], "?"
			if property.always {
				mark = ""
			}
			fmt.Fprintf(&fields, "%s  %s%s: %s;\n", property.comment("  "), name, mark, property.typeScript())
		}
		return "{\n" + fields.String() + "}"
	case s.Type == "integer":
		return "number"
	case s.Type == "":
		return "unknown"
	default:
		return s.Type
	}
}
