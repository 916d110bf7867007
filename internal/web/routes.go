package web

import (
	"encoding/json"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// routes is app/routes.json, which the server and the browser's router both follow. It maps a path,
// such as "r/{code}", to the module and the component that draw it, as "room/room.js#RoomPage".
type routes struct {
	pages map[string]string
	paths *regexp.Regexp // has a group for each of order
	order []string       // the paths, those with the fewest parameters first, so that "t/new" is no tournament's code
}

var routeParameter = regexp.MustCompile(`\{[\w:]+\}`)

func loadRoutes(files fs.FS) (routes, error) {
	var r routes
	data, err := fs.ReadFile(files, "routes.json")
	if err != nil {
		return r, err
	}
	if err := json.Unmarshal(data, &r.pages); err != nil {
		return r, err
	}
	r.order = slices.Sorted(maps.Keys(r.pages))
	slices.SortStableFunc(r.order, func(a, b string) int { return strings.Count(a, "{") - strings.Count(b, "{") })
	var patterns []string
	for _, path := range r.order {
		patterns = append(patterns, "("+routeParameter.ReplaceAllStringFunc(path, func(parameter string) string {
			if strings.HasSuffix(parameter, ":number}") {
				return `\d+`
			}
			return `[^/]+`
		})+")")
	}
	r.paths, err = regexp.Compile(`^/(?:` + strings.Join(patterns, "|") + `)$`)
	return r, err
}

// modules returns the module of each page.
func (r routes) modules() []string {
	modules := make([]string, len(r.order))
	for i, path := range r.order {
		modules[i], _, _ = strings.Cut(r.pages[path], "#")
	}
	return modules
}

// moduleAt returns the module of the page at an escaped path, or "" if there is none. The page itself explains a wrong code.
func (r routes) moduleAt(path string) string {
	if len(path) > len("//") {
		path = strings.TrimSuffix(path, "/")
	}
	groups := r.paths.FindStringSubmatchIndex(path)
	for i, module := range r.modules() {
		if groups != nil && groups[2*(i+1)] >= 0 {
			return module
		}
	}
	return ""
}
