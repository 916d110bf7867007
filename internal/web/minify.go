package web

import (
	"bytes"
	"encoding/json"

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
