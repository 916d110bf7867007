// Command dist builds the release archives and their checksums in dist/. Run it
// from the repository's top folder, or as "make dist".
//
// Usage: dist [-version NAME] [OS/ARCH ...]
package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

const (
	outputDir       = "dist"
	versionVariable = "github.com/doublecross/doublecross/proto.release"
)

var (
	defaultPlatforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}
	// programs gives each command's name in a release.
	programs = map[string]string{"./cmd/server": "doublecross-server", "./cmd/client": "doublecross"}
	// manuals are the files and folders that ship as they are.
	manuals = []string{"LICENSE", "README.md", "CHANGELOG.md", "CONTRIBUTING.md", "docs", "deploy/Caddyfile", "deploy/systemd"}
)

// contents maps the paths inside an archive to their files.
type contents map[string]file

type file struct {
	data []byte
	mode fs.FileMode
}

func (c contents) add(name, source string, mode fs.FileMode) error {
	data, err := os.ReadFile(filepath.Clean(source))
	c[name] = file{data, mode}
	return err
}

type platform struct{ os, arch string }

// goTool runs the go command for the platform, and returns what it prints.
func (p platform) goTool(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...) //nolint:gosec // The arguments are this program's own.
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+p.os, "GOARCH="+p.arch)
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return output, nil
}

func main() {
	log.SetFlags(0)
	version := flag.String("version", "devel", "the release's `name`")
	flag.Parse()
	platforms := flag.Args()
	if len(platforms) == 0 {
		platforms = defaultPlatforms
	}
	if err := release(*version, platforms); err != nil {
		log.Fatal("dist: ", err)
	}
}

func release(version string, platforms []string) error {
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(version) {
		return fmt.Errorf("the version %q must be letters, digits and . _ + -, such as 1.0.0", version)
	}
	if err := os.MkdirAll(outputDir, 0o750); err != nil {
		return err
	}
	// Every server embeds the engine, which this machine's own platform builds.
	engine, err := platform{runtime.GOOS, runtime.GOARCH}.goTool("run", "./internal/tools/engine")
	if err != nil {
		return err
	}
	fmt.Print(string(engine))
	var checksums bytes.Buffer
	for _, text := range platforms {
		system, arch, _ := strings.Cut(text, "/")
		if system == "" || arch == "" {
			return fmt.Errorf("%q is not a platform, such as linux/amd64", text)
		}
		name, archive, err := pack(platform{system, arch}, version)
		if err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
		if err := publish(name, archive); err != nil {
			return err
		}
		fmt.Fprintf(&checksums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return publish("SHA256SUMS", checksums.Bytes())
}

func publish(name string, data []byte) error {
	path := filepath.Join(outputDir, name)
	fmt.Println(path)
	return os.WriteFile(path, data, 0o644) //nolint:gosec // A release is for anyone to read.
}

// pack returns the name and the bytes of one platform's archive.
func pack(p platform, version string) (name string, archive []byte, err error) {
	files := contents{}
	if err := cmp.Or(files.addManuals(), files.addLicences(p)); err != nil {
		return "", nil, err
	}
	if err := files.addPrograms(p, version); err != nil {
		return "", nil, err
	}
	folder := fmt.Sprintf("doublecross-%s-%s-%s", version, p.os, p.arch)
	if p.os == "windows" {
		archive, err = files.zip(folder)
		return folder + ".zip", archive, err
	}
	archive, err = files.tarball(folder)
	return folder + ".tar.gz", archive, err
}

func (c contents) addPrograms(p platform, version string) error {
	scratch, err := os.MkdirTemp("", "doublecross-dist-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	for command, name := range programs {
		if p.os == "windows" {
			name += ".exe"
		}
		binary := filepath.Join(scratch, name)
		linkerFlags := fmt.Sprintf("-ldflags=-s -w -X %s=%s", versionVariable, version)
		if _, err := p.goTool("build", "-trimpath", linkerFlags, "-o", binary, command); err != nil {
			return err
		}
		if err := c.add(name, binary, 0o755); err != nil {
			return err
		}
	}
	return nil
}

func (c contents) addManuals() error {
	for _, top := range manuals {
		err := filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			return c.add(filepath.ToSlash(path), path, 0o644)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
