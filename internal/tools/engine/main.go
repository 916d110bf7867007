// Command engine builds the WebAssembly engine into internal/web/built, from where the next build of the
// server embeds it. Run it from the repository's top folder, or as "make engine".
package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/andybalholm/brotli"
)

const (
	compiled = ".build/engine.wasm"
	packed   = "internal/web/built/engine.wasm.br"
	glue     = "internal/web/built/go.js"

	mostBytes = 2_500_000 // to download
)

func main() {
	log.SetFlags(0)
	if err := build(); err != nil {
		log.Fatalf("engine: %v", err)
	}
}

func build() error {
	if _, err := goTool("build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", compiled, "./internal/web/device/wasm"); err != nil {
		return err
	}
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	script, scriptErr := os.ReadFile(filepath.Clean(root + "/lib/wasm/wasm_exec.js"))
	module, moduleErr := os.ReadFile(compiled)
	if err := errors.Join(scriptErr, moduleErr); err != nil {
		return err
	}
	small, err := compress(module)
	if err != nil {
		return err
	}
	if len(small) > mostBytes {
		return fmt.Errorf("it takes %d bytes to download, which is over the limit of %d", len(small), mostBytes)
	}
	fmt.Printf("engine: %d bytes, %d to download\n", len(module), len(small))
	return errors.Join(os.WriteFile(glue, script, 0o600), os.WriteFile(packed, small, 0o600)) //nolint:gosec // The paths are constants.
}

// compress is slow, so it keeps the last result if that is of the same module.
func compress(module []byte) ([]byte, error) {
	last, _ := os.ReadFile(packed) // there may be none
	if same, _ := io.ReadAll(brotli.NewReader(bytes.NewReader(last))); bytes.Equal(same, module) {
		return last, nil
	}
	var small bytes.Buffer
	writer := brotli.NewWriterOptions(&small, brotli.WriterOptions{Quality: brotli.BestCompression, LGWin: 24})
	_, err := writer.Write(module)
	err = errors.Join(err, writer.Close())
	return small.Bytes(), err
}

// goTool runs the go command for WebAssembly, and returns what it prints.
func goTool(args ...string) (string, error) {
	cmd := exec.Command("go", args...) //nolint:gosec // The arguments are this program's own.
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
