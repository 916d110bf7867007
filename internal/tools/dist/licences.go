package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const licenceDir = "licenses"

var licenceName = regexp.MustCompile(`(?i)^(.*[.-])?(licen[cs]e|copying|notice|patents)([-_]\w+)?(\.txt|\.md)?$`)

// A goPackage is what "go list" says of a package.
type goPackage struct {
	Dir        string
	EmbedFiles []string
	Module     *struct { // nil in the standard library
		Path, Dir string
		Main      bool
	}
}

// addLicences adds the licence of everything linked into the programs or embedded in them.
func (c contents) addLicences(p platform) error {
	goRoot, err := p.goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	if err := c.addLicencesAbove("go", strings.TrimSpace(string(goRoot)), "."); err != nil {
		return err
	}
	list := append([]string{"list", "-deps", "-json=Dir,EmbedFiles,Module"}, slices.Collect(maps.Keys(programs))...)
	listing, err := p.goTool(list...)
	if err != nil {
		return err
	}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var pkg goPackage
		if err := decoder.Decode(&pkg); err != nil {
			return err
		}
		if err := c.addPackageLicences(pkg); err != nil {
			return err
		}
	}
	return nil
}

func (c contents) addPackageLicences(pkg goPackage) error {
	if pkg.Module == nil {
		return nil
	}
	if !pkg.Module.Main {
		inside, err := filepath.Rel(pkg.Module.Dir, pkg.Dir)
		if err != nil {
			return err
		}
		return c.addLicencesAbove(pkg.Module.Path, pkg.Module.Dir, inside)
	}
	for _, embedded := range pkg.EmbedFiles {
		if licenceName.MatchString(path.Base(embedded)) {
			if err := c.add(path.Join(licenceDir, "embedded", embedded), filepath.Join(pkg.Dir, embedded), 0o644); err != nil {
				return err
			}
		}
	}
	return nil
}

// addLicencesAbove adds the licences in each folder from inside up to its module's root.
// It fails if there is none: such code may not be passed on.
func (c contents) addLicencesAbove(module, root, inside string) error {
	found := false
	for dir := inside; ; dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(filepath.Join(root, dir))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) {
				continue
			}
			found = true
			name := path.Join(licenceDir, module, filepath.ToSlash(dir), entry.Name())
			if err := c.add(name, filepath.Join(root, dir, entry.Name()), 0o644); err != nil {
				return err
			}
		}
		if dir == "." {
			break
		}
	}
	if !found {
		return fmt.Errorf("found no licence for %s in %s", module, root)
	}
	return nil
}
