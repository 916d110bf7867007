package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// mainModule starts the app. Every part imports it.
const mainModule = "main.js"

// textsScheme begins an import that names areas of the catalogue, as 'texts:study,progress' does.
const textsScheme = "texts:"

// libraries are the packages that modules import by name.
var libraries = map[string]string{"preact": "lib/preact/preact.js", "preact/hooks": "lib/preact/hooks.js"}

// probed are the modules that tests in a browser call directly. Each is a part, though the app never asks for it.
var probed = []string{
	"core/api.js", "core/profile.js", "core/words.js", "learn/variation.js", "replay/chains.js",
	"board/camera.js", "board/geometry.js", "board/gestures.js", "board/position.js",
}

// together lists modules that share a script: a part that needs one of a list gets them all. Left to itself,
// esbuild would make a script of a few hundred bytes for each set of parts with a module in common.
var together = [][]string{
	{
		mainModule, "account/fetching.js", "board/board.js", "board/thumbnail.js", "core/sound.js", "home/choices.js", "home/unrated-note.js",
		"room/invite.js", "room/timers.js", "ui/challenge-button.js", "ui/concern-button.js", "ui/notify-offer.js", "ui/player-name.js", "ui/qr.js",
	},
	{"room/room.js", "room/waiting.js"},
	{
		"learn/course.js", "learn/parts.js", "learn/tree.js", "learn/variation.js", "replay/address.js", "replay/chains.js", "replay/marks.js",
		"replay/playback.js", "replay/reading.js", "replay/record-form.js", "replay/tools.js", "replay/verdict.js",
	},
	{"learn/exercise.js", "learn/progress-note.js"},
	{"account/forms.js", "account/recovery.js", "account/sign-out.js"},
	{"tournament/feed.js", "tournament/names.js", "tournament/parts.js", "tournament/whole.js"},
	{"tournament/list.js", "tournament/words.js"},
	{"group/list.js", "group/parts.js"},
	{"home/lists.js", "ui/diagram.js", "ui/keep-invite.js"},
}

// A part is a module that loads on demand, with all that it needs, so that one round trip fetches it.
type part struct {
	Scripts []string `json:"scripts"` // the first exports what the module does
	Texts   []string `json:"texts,omitempty"`
	Styles  []string `json:"styles,omitempty"` // a module's sheets follow those of its imports
}

// A bundle is the app's modules as a few scripts. Those that the same parts need share one, so nothing is loaded twice.
type bundle struct {
	scripts map[string][]byte // by their path in the release's folder
	parts   map[string]part   // by their module's path under app
}

// A graph is what esbuild reports of a build.
type graph struct {
	Inputs, Outputs map[string]struct{ Imports []struct{ Path, Kind string } }
}

// dynamicImport matches an import() as it comes out of esbuild. It becomes a call of core/load.js's importPart.
var dynamicImport = regexp.MustCompile(`\bimport\("part:`)

// bundleApp makes a part of each page's module, and of each module that another imports dynamically.
func bundleApp(app fs.FS, pages []string) (bundle, error) {
	entries := map[string][]string{}
	for _, module := range slices.Concat(pages, probed) {
		entries[module] = []string{mainModule}
	}
	_, sources, err := build(app, entries, true)
	if err != nil {
		return bundle{}, err
	}
	for _, source := range sources.Inputs {
		for _, imported := range source.Imports {
			if imported.Kind == "dynamic-import" {
				entries[strings.TrimPrefix(imported.Path, "app:")] = nil
			}
		}
	}
	b := bundle{scripts: map[string][]byte{}, parts: map[string]part{}}
	for module := range entries {
		var p part
		needed := map[string]bool{}
		p.gather(sources, "app:"+mainModule, needed)
		p.gather(sources, "app:"+module, needed)
		b.parts[module], entries[module] = p, companions(needed)
	}
	files, split, err := build(app, entries, false)
	if err != nil {
		return bundle{}, err
	}

	// The release's folder has the hash, so shared scripts get short names, which every page lists.
	var renames []string
	for _, name := range slices.Sorted(maps.Keys(split.Outputs)) {
		if name = path.Base(name); strings.HasPrefix(name, "chunk-") {
			renames = append(renames, name, fmt.Sprintf("%d.js", len(renames)/2))
		}
	}
	shorten := strings.NewReplacer(renames...).Replace
	for _, file := range files {
		name := file.Path[strings.LastIndexAny(file.Path, `/\`)+1:]
		b.scripts["js/"+shorten(name)] = []byte(shorten(dynamicImport.ReplaceAllString(string(file.Contents), `importPart("`)))
	}
	for module, p := range b.parts {
		entry := "js/" + scriptName(module) + ".js"
		p.Scripts = []string{entry}
		for _, imported := range split.Outputs[entry].Imports { // esbuild lists the indirect ones too
			if imported.Kind == "import-statement" {
				p.Scripts = append(p.Scripts, shorten(imported.Path))
			}
		}
		b.parts[module] = p
	}
	return b, nil
}

// companions returns the modules that come with the needed ones.
func companions(needed map[string]bool) (modules []string) {
	for _, list := range together {
		if slices.ContainsFunc(list, func(module string) bool { return needed["app:"+module] }) {
			modules = append(modules, list...)
		}
	}
	return modules
}

func scriptName(module string) string {
	return strings.ReplaceAll(strings.TrimSuffix(module, ".js"), "/", "-")
}

// gather adds the texts and sheets that a source imports, directly or not.
func (p *part) gather(sources graph, source string, seen map[string]bool) {
	if seen[source] {
		return
	}
	seen[source] = true
	if areas, isTexts := strings.CutPrefix(source, textsScheme); isTexts {
		p.Texts = slices.Compact(slices.Sorted(slices.Values(append(p.Texts, strings.Split(areas, ",")...))))
	}
	if sheet, isSheet := strings.CutPrefix(source, "sheet:"); isSheet {
		p.Styles = append(p.Styles, sheet)
	}
	for _, imported := range sources.Inputs[source].Imports {
		if imported.Kind == "import-statement" {
			p.gather(sources, imported.Path, seen)
		}
	}
}

// build bundles modules, each with its companions. A survey follows dynamic imports too, and is good only for its graph.
func build(app fs.FS, entries map[string][]string, survey bool) ([]esbuild.OutputFile, graph, error) {
	options := esbuild.BuildOptions{
		Bundle: true, Splitting: true, Metafile: true, Outdir: "js", Format: esbuild.FormatESModule, Engines: oldestBrowsers,
		Charset: esbuild.CharsetUTF8, MinifyWhitespace: true, MinifyIdentifiers: !survey, MinifySyntax: !survey,
		Plugins: []esbuild.Plugin{{Name: "app", Setup: func(build esbuild.PluginBuild) {
			build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
				return resolve(args, survey), nil
			})
			build.OnLoad(esbuild.OnLoadOptions{Filter: ".*"}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
				source, err := sourceOf(app, args, entries)
				return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderJS}, err
			})
		}}},
	}
	for _, module := range slices.Sorted(maps.Keys(entries)) { // Every node must make the same files.
		options.EntryPointsAdvanced = append(options.EntryPointsAdvanced, esbuild.EntryPoint{InputPath: module, OutputPath: scriptName(module)})
	}
	result := esbuild.Build(options)
	var g graph
	if err := firstError(result.Errors); err != nil {
		return nil, g, err
	}
	err := json.Unmarshal([]byte(result.Metafile), &g)
	return result.OutputFiles, g, err
}

func resolve(args esbuild.OnResolveArgs, survey bool) esbuild.OnResolveResult {
	name := path.Join(path.Dir(args.Importer), args.Path)
	switch {
	case args.Kind == esbuild.ResolveEntryPoint:
		return esbuild.OnResolveResult{Path: args.Path, Namespace: "part"}
	case args.Namespace == "part":
		name = args.Path
	case args.Kind == esbuild.ResolveJSDynamicImport && !survey:
		return esbuild.OnResolveResult{Path: "part:" + name, External: true}
	case strings.HasPrefix(args.Path, textsScheme):
		return esbuild.OnResolveResult{Path: strings.TrimPrefix(args.Path, textsScheme), Namespace: "texts", SideEffects: esbuild.SideEffectsFalse}
	case path.Ext(name) == ".css":
		return esbuild.OnResolveResult{Path: name, Namespace: "sheet", SideEffects: esbuild.SideEffectsFalse}
	case libraries[args.Path] != "":
		name = libraries[args.Path]
	}
	return esbuild.OnResolveResult{Path: name, Namespace: "app"}
}

func sourceOf(app fs.FS, args esbuild.OnLoadArgs, entries map[string][]string) ([]byte, error) {
	switch args.Namespace {
	case "app":
		return fs.ReadFile(app, args.Path)
	case "part":
		var source []byte
		for _, companion := range entries[args.Path] {
			source = fmt.Appendf(source, "import %q;", companion)
		}
		return fmt.Appendf(source, "export * from %q;", args.Path), nil
	default: // Texts and sheets are files of their own.
		return nil, nil
	}
}

func firstError(faults []esbuild.Message) error {
	if len(faults) == 0 {
		return nil
	}
	return errors.New(esbuild.FormatMessages(faults, esbuild.FormatMessagesOptions{})[0])
}
