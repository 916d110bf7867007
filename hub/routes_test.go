package hub

import (
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// The tests of internal/server hold the same file against the answers of a running server.
func TestOpenAPIListsEveryRouteAndNoOther(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile("../docs/openapi.yaml")
	noError(t, err)
	var spec struct{ Paths map[string]map[string]any }
	noError(t, yaml.Unmarshal(text, &spec))

	var listed []string
	for path, operations := range spec.Paths {
		delete(operations, "parameters")
		for method := range operations {
			listed = append(listed, strings.ToUpper(method)+" "+path)
		}
	}
	served := startNode(t, Options{}).hub.routes.patterns
	for _, route := range served {
		if strings.Contains(route, " /api/") && !slices.Contains(listed, route) {
			t.Errorf("docs/openapi.yaml lacks %s", route)
		}
	}
	for _, route := range listed {
		if !slices.Contains(served, route) {
			t.Errorf("docs/openapi.yaml has %s, which is not served", route)
		}
	}
}
