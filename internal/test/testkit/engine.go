package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// NeedEngine calls Skip unless the server will be built with the WebAssembly engine.
func NeedEngine(tb testing.TB) {
	tb.Helper()
	if _, err := os.Stat(filepath.Join(Root(tb), "internal/web/built/engine.wasm.br")); err != nil {
		Skip(tb, `the engine is not built ("make test" builds it)`)
	}
}
