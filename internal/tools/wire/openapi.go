package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// head is the start of the OpenAPI file. It ends among the components, where the schemas follow.
//
//go:embed head.yaml
var head string

// feature is a file of proto/routes, whose README explains the fields.
type feature struct {
	Docs   string
	Routes map[string]route
}

type route struct {
	ID, Summary, Description, Token, Body string

	OptionalBody string `yaml:"optionalBody"`
	Query        map[string]schema
	Answers      map[int]string
}

type object = map[string]any

type operation struct {
	Tags        []string `yaml:",flow"`
	ID          string   `yaml:"operationId"`
	Summary     string
	Description string      `yaml:",omitempty"`
	Security    []object    `yaml:",omitempty,flow"`
	Parameters  []parameter `yaml:",omitempty"`
	RequestBody object      `yaml:"requestBody,omitempty,flow"`
	Responses   object
}

type parameter struct {
	Name, In    string
	Required    bool   `yaml:",omitempty"`
	Description string `yaml:",omitempty"`
	Schema      schema
}

var security = map[string][]object{
	"":         nil,
	"optional": {{}, {"guest": []any{}}, {"session": []any{}}},
	"any":      {{"guest": []any{}}, {"session": []any{}}},
	"session":  {{"session": []any{}}},
}

var wildcard = regexp.MustCompile(`\{(\w+)\}`)

// wildcards describes those parts of paths that are more than a string.
var wildcards = map[string]schema{
	"code": {Type: "string", Description: "8 characters in either letter case."},
	"game": {Type: "integer", Minimum: new(1), Description: "The game's number in its room."},
}

func openAPI(module fs.FS, shapes map[string]*schema) ([]byte, error) {
	var tags []object
	paths := map[string]map[string]operation{}
	taken := map[string]bool{}
	files, _ := fs.Glob(module, "proto/routes/*.yaml") // The pattern is well formed.
	for _, file := range files {
		feature, err := readFeature(module, file)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		tag := strings.TrimSuffix(path.Base(file), ".yaml")
		tag = strings.ToUpper(tag[:1]) + tag[1:]
		tags = append(tags, object{"name": tag, "externalDocs": object{"url": feature.Docs}})
		for pattern, route := range feature.Routes {
			if taken[pattern] || taken[route.ID] {
				return nil, fmt.Errorf("%s: %s or its id %q is listed twice", file, pattern, route.ID)
			}
			taken[pattern], taken[route.ID] = true, true
			method, address, _ := strings.Cut(pattern, " ")
			if paths[address] == nil {
				paths[address] = map[string]operation{}
			}
			if paths[address][strings.ToLower(method)], err = route.operation(tag, address, shapes); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", file, pattern, err)
			}
		}
	}
	schemas, err1 := encode(object{"schemas": shapes}, 4)
	routes, err2 := encode(object{"paths": paths}, 5)
	features, err3 := encode(object{"tags": tags}, 2)
	schemas = "  " + strings.ReplaceAll(strings.TrimSpace(schemas), "\n", "\n  ") + "\n"
	return []byte("# " + notice + "\n" + head + schemas + features + routes), errors.Join(err1, err2, err3)
}

func readFeature(module fs.FS, file string) (f feature, err error) {
	text, err := fs.ReadFile(module, file)
	if err != nil {
		return f, err
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err = decoder.Decode(&f)
	return f, err
}

func (r route) operation(tag, address string, shapes map[string]*schema) (o operation, err error) {
	tokens, known := security[r.Token]
	if !known || r.ID == "" || r.Summary == "" || len(r.Answers) == 0 {
		return o, errors.New("a route needs an id, a summary and answers, and its token is optional, any or session")
	}
	o = operation{
		Tags: []string{tag}, ID: r.ID, Summary: r.Summary, Description: r.Description, Security: tokens,
		Responses: object{"default": object{"$ref": "#/components/responses/Refusal"}},
	}
	for _, match := range wildcard.FindAllStringSubmatch(address, -1) {
		o.Parameters = append(o.Parameters, newParameter(match[1], "path", wildcards[match[1]]))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Query)) {
		o.Parameters = append(o.Parameters, newParameter(name, "query", r.Query[name]))
	}
	if body := cmp.Or(r.Body, r.OptionalBody); body != "" {
		if o.RequestBody, err = withContent(object{"required": r.Body != ""}, body, shapes); err != nil {
			return o, err
		}
	}
	for status, answer := range r.Answers {
		if o.Responses[strconv.Itoa(status)], err = withContent(object{"description": http.StatusText(status)}, answer, shapes); err != nil {
			return o, err
		}
	}
	return o, nil
}

func newParameter(name, in string, value schema) parameter {
	description := value.Description
	value.Type, value.Description = cmp.Or(value.Type, "string"), ""
	return parameter{Name: name, In: in, Required: in == "path", Description: description, Schema: value}
}

// withContent adds what a route calls its content to a request's body or an answer.
func withContent(message object, content string, shapes map[string]*schema) (object, error) {
	name, lines := strings.CutPrefix(content, "lines of ")
	switch {
	case content == "nothing":
	case content == "object":
		message["content"] = object{"application/json": object{"schema": schema{Type: "object"}}}
	case strings.Contains(content, "/"):
		message["content"] = object{content: object{}}
	case shapes[name] == nil:
		return nil, fmt.Errorf("proto has no struct %q with fields for JSON", name)
	case lines:
		message["description"] = "Lines of JSON, sent as they become known. The schema is that of one line."
		message["content"] = object{"application/x-ndjson": object{"schema": schema{Ref: schemaPath + name}}}
	default:
		message["content"] = object{"application/json": object{"schema": schema{Ref: schemaPath + name}}}
	}
	return message, nil
}

// encode writes YAML in which whatever lies at a depth takes one line.
func encode(value any, depth int) (string, error) {
	var root yaml.Node
	if err := root.Encode(value); err != nil {
		return "", err
	}
	foldAt(&root, depth)
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&root), encoder.Close())
	return text.String(), err
}

func foldAt(node *yaml.Node, depth int) {
	if depth == 0 && node.Kind != yaml.ScalarNode {
		node.Style = yaml.FlowStyle
	}
	for _, child := range node.Content {
		foldAt(child, depth-1)
	}
}
