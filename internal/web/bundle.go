package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// A minifier keeps a first visit light, with no build step between the sources and the server.
type minifier func(source []byte) ([]byte, error)

var minifiers = map[string]minifier{".css": minifierOf(esbuild.LoaderCSS), ".js": minifierOf(esbuild.LoaderJS), ".json": compactJSON}

func minifierOf(loader esbuild.Loader) minifier {
	return func(source []byte) ([]byte, error) {
		result := esbuild.Transform(string(source), esbuild.TransformOptions{
			Loader: loader, Engines: oldestBrowsers,
			Charset: esbuild.CharsetUTF8, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		})
		return result.Code, firstError(result.Errors)
	}
}

func compactJSON(source []byte) ([]byte, error) {
	var out bytes.Buffer
	err := json.Compact(&out, source)
	return out.Bytes(), err
}

func firstError(faults []esbuild.Message) error {
	if len(faults) == 0 {
		return nil
	}
	return errors.New(esbuild.FormatMessages(faults, esbuild.FormatMessagesOptions{})[0])
}

// bundleName is where a bundle is served, under /assets/.
const bundleName = "bundle.js"

// A bundle is several modules as one file, which saves a request and its headers for each. It exports
// all that they export, so an import map can send whoever imports one of them to the bundle instead.
// No two of them may therefore export the same name.
type bundle struct {
	code    []byte
	modules []string
}

// bundleImports bundles all of the app's modules that load with an entry, but not the entry itself.
func bundleImports(app fs.FS, entry string) (bundle, error) {
	whole, err := bundleModules(app, []string{entry})
	if err != nil {
		return bundle{}, err
	}
	return bundleModules(app, slices.DeleteFunc(whole.modules, func(name string) bool { return name == entry }))
}

func bundleModules(app fs.FS, modules []string) (bundle, error) {
	var index strings.Builder
	for _, name := range modules {
		fmt.Fprintf(&index, "export * from %q;\n", "./"+name)
	}
	var b bundle
	var mu sync.Mutex // esbuild loads modules in parallel
	load := func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		source, err := fs.ReadFile(app, args.Path)
		mu.Lock()
		defer mu.Unlock()
		b.modules = append(b.modules, args.Path)
		return esbuild.OnLoadResult{Contents: new(string(source))}, err
	}
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin: &esbuild.StdinOptions{Contents: index.String()}, Bundle: true, Format: esbuild.FormatESModule, Engines: oldestBrowsers,
		Charset: esbuild.CharsetUTF8, MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Plugins: []esbuild.Plugin{{Name: "app", Setup: func(build esbuild.PluginBuild) {
			build.OnResolve(esbuild.OnResolveOptions{Filter: "."}, resolve)
			build.OnLoad(esbuild.OnLoadOptions{Filter: "."}, load)
		}}},
	})
	if err := firstError(result.Errors); err != nil {
		return bundle{}, err
	}
	b.code = result.OutputFiles[0].Contents
	slices.Sort(b.modules)
	return b, nil
}

// resolve leaves libraries, and modules that load on demand, out of a bundle.
func resolve(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
	name := path.Join(path.Dir(args.Importer), args.Path)
	switch {
	case !strings.HasPrefix(args.Path, "."):
		return esbuild.OnResolveResult{Path: args.Path, External: true}, nil
	case args.Kind == esbuild.ResolveJSDynamicImport:
		return esbuild.OnResolveResult{Path: "./" + name, External: true}, nil
	default:
		return esbuild.OnResolveResult{Path: name, Namespace: "app"}, nil
	}
}
