package server_test

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto"
)

// apiChecker sends requests to a server, and holds each request and its answer against docs/openapi.yaml.
type apiChecker struct {
	t          *testing.T
	node       *testkit.Server
	spec       map[string]any
	schemas    *jsonschema.Compiler
	operations *http.ServeMux  // finds the operation that a request is for
	untried    map[string]bool // the tour's operations that have yet to succeed
}

// tours has, for each file of proto/routes, a function that serves and then calls each of the file's routes.
var tours = map[string]func(*apiChecker){}

// Package hub's tests check that the file lists every route.
func TestOpenAPI(t *testing.T) {
	t.Parallel()
	var spec map[string]any
	must(0, yaml.Unmarshal(must(os.ReadFile(filepath.Join(testkit.Root(t), "docs", "openapi.yaml"))), &spec))
	refuseUnlistedFields(spec)
	for _, tag := range field[[]any](spec, "tags") {
		feature := strings.ToLower(field[string](tag, "name"))
		t.Run(feature, func(t *testing.T) {
			t.Parallel()
			if tours[feature] == nil {
				t.Fatalf("no tour calls the routes of proto/routes/%s.yaml", feature)
			}
			c := newAPIChecker(t, spec, field[string](tag, "name"))
			tours[feature](c)
			for _, operation := range slices.Sorted(maps.Keys(c.untried)) {
				t.Errorf("no request for %s succeeded", operation)
			}
		})
	}
}

func newAPIChecker(t *testing.T, spec map[string]any, tag string) *apiChecker {
	c := &apiChecker{t: t, spec: spec, schemas: jsonschema.NewCompiler(), operations: http.NewServeMux(), untried: map[string]bool{}}
	c.schemas.AssertFormat()
	must(0, c.schemas.AddResource("openapi.yaml", c.spec))
	for path, operations := range field[map[string]any](c.spec, "paths") {
		for method := range field[map[string]any](operations) {
			operation := strings.ToUpper(method) + " " + path
			c.operations.Handle(operation, http.NotFoundHandler())
			if field[[]any](operations, method, "tags")[0] == tag {
				c.untried[operation] = true
			}
		}
	}
	return c
}

// serve starts the server that a tour calls.
func (c *apiChecker) serve(flags ...string) { c.node = testkit.StartServer(c.t, flags...) }

// signUp makes an account with accountPassword, and returns its session's token.
func (c *apiChecker) signUp(handle string) string {
	return field[string](c.call(201, "", "POST /api/players", toJSON(proto.SignUp{Handle: handle, Password: accountPassword})), "token")
}

func guestToken(name string) string { return name + "-has-a-token-of-enough-length" }

func toJSON(value any) string { return string(must(json.Marshal(value))) }

// refuseUnlistedFields closes every struct's schema. The published ones are open, because later
// releases add fields, but today's answers must have none that the file leaves out.
func refuseUnlistedFields(spec map[string]any) {
	for _, schema := range field[map[string]any](spec, "components", "schemas") {
		if field[any](schema, "properties") != nil {
			field[map[string]any](schema)["additionalProperties"] = false
		}
	}
}

// field returns what lies at a path in decoded JSON or YAML, or else the zero value.
func field[T any](node any, path ...string) T {
	for _, key := range path {
		object, _ := node.(map[string]any)
		node = object[key]
	}
	value, _ := node.(T)
	return value
}

// call sends a request such as "GET /api/me" that must get a status, and returns the answer's last JSON value.
func (c *apiChecker) call(status int, token, route, body string) any {
	c.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequestWithContext(c.t.Context(), method, c.node.URL+path, strings.NewReader(body)))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	if status == http.StatusSwitchingProtocols {
		request.Header = http.Header{
			"Connection": {"Upgrade"}, "Upgrade": {"websocket"},
			"Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
		}
	}
	response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // It is closed below.
	defer response.Body.Close()
	var answer []byte
	if response.StatusCode != http.StatusSwitchingProtocols {
		answer = must(io.ReadAll(response.Body))
	}
	_, operation := c.operations.Handler(request)
	if response.StatusCode != status || operation == "" {
		c.t.Fatalf("%s, listed as %q: got %d, want %d: %.300s", route, operation, response.StatusCode, status, answer)
	}

	at := []string{"components", "responses", "Refusal"}
	if status < http.StatusBadRequest {
		delete(c.untried, operation)
		at = []string{"paths", strings.Fields(operation)[1], strings.ToLower(method)}
		c.checkRequest(route, at, request.URL.Query(), token, body)
		at = append(at, "responses", strconv.Itoa(status))
	}
	mediaType, _, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	listed := field[map[string]any](c.spec, at...)
	if listed == nil || (len(answer) > 0 || listed["content"] != nil) && field[any](listed, "content", mediaType) == nil {
		c.t.Errorf("%s: the answer %d with %q is not listed", route, status, mediaType)
	}
	return c.validate(route, append(at, "content", mediaType, "schema"), answer)
}

// checkRequest checks that a request which succeeded is one that the file allows.
func (c *apiChecker) checkRequest(route string, at []string, query url.Values, token, body string) {
	c.t.Helper()
	operation := field[map[string]any](c.spec, at...)
	for _, parameter := range field[[]any](operation, "parameters") {
		query.Del(field[string](parameter, "name"))
	}
	if len(query) > 0 {
		c.t.Errorf("%s: the parameters %v are not listed", route, query)
	}

	scheme := "guest"
	if strings.Contains(token, ".") {
		scheme = "session"
	}
	security := field[[]any](operation, "security")
	allowed := slices.ContainsFunc(security, func(choice any) bool {
		return token == "" && len(field[map[string]any](choice)) == 0 || token != "" && field[any](choice, scheme) != nil
	})
	if !allowed && (security != nil || token != "") {
		c.t.Errorf("%s: it worked with the token %q, but lists the security %v", route, token, security)
	}

	if body == "" && field[bool](operation, "requestBody", "required") || body != "" && operation["requestBody"] == nil {
		c.t.Errorf("%s: it worked with the body %q, which is not as listed", route, body)
	}
	c.validate("the request "+route, slices.Concat(at, []string{"requestBody", "content", "application/json", "schema"}), []byte(body))
}

// validate holds each line of JSON against the schema at a path, if there is one, and returns the last.
func (c *apiChecker) validate(what string, at []string, lines []byte) (value any) {
	c.t.Helper()
	if field[any](c.spec, at...) == nil {
		return nil
	}
	location := []string{"openapi.yaml#"}
	for _, key := range at {
		location = append(location, url.PathEscape(strings.ReplaceAll(key, "/", "~1")))
	}
	schema := must(c.schemas.Compile(strings.Join(location, "/")))
	for line := range bytes.Lines(lines) {
		value = must(jsonschema.UnmarshalJSON(bytes.NewReader(line)))
		if err := schema.Validate(value); err != nil {
			c.t.Errorf("%s: %.1000v", what, err)
		}
	}
	return value
}
