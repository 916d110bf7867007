package web

import (
	"encoding/json"
	"io/fs"
	"regexp"
	"strings"
)

// routes is app/routes.json, which the server and the browser's router both follow. It maps a path,
// such as "r/{code}", to the module and the component that draw it, as "room/room.js#RoomPage".
type routes struct {
	pages map[string]string
	paths *regexp.Regexp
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
	var patterns []string
	for path := range r.pages {
		patterns = append(patterns, routeParameter.ReplaceAllStringFunc(path, func(parameter string) string {
			if strings.HasSuffix(parameter, ":number}") {
				return `\d+`
			}
			return `[^/]+`
		}))
	}
	r.paths, err = regexp.Compile(`^/(?:` + strings.Join(patterns, "|") + `)$`)
	return r, err
}

// has reports whether the app has a page at an escaped path. The page itself explains a wrong code.
func (r routes) has(path string) bool {
	return r.paths.MatchString(path) || path != "//" && r.paths.MatchString(strings.TrimSuffix(path, "/"))
}
