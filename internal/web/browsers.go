package web

import esbuild "github.com/evanw/esbuild/pkg/api"

// oldestBrowsers are the oldest that the app runs in. Minifying for them flattens nested CSS, adds the
// prefixes that they need, and brings in no newer syntax.
var oldestBrowsers = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "112"},
	{Name: esbuild.EngineFirefox, Version: "117"},
	{Name: esbuild.EngineSafari, Version: "16.5"},
	{Name: esbuild.EngineIOS, Version: "16.5"},
}
