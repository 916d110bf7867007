package deploy

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
	"github.com/doublecross/doublecross/proto/client"
)

var (
	hosts  = flag.Bool("hosts", false, "run the image under buildah and the units under systemd-nspawn, which takes root")
	booted = flag.Bool("booted", false, "this process is inside the machine that -hosts boots")
)

// A host is one way to run the server.
type host struct {
	url                          string
	start, stop, backUp, restore func() // restore begins from an empty data folder
}

func (h host) try(t *testing.T) {
	start := func() {
		h.start()
		awaitReady(t, h.url)
	}
	start()
	g := beginGame(t, h.url, nil)
	g.draw(0)
	h.stop()
	start()
	g.expect(0)

	g.draw(1)
	h.backUp()
	g.draw(2)
	h.stop()
	h.restore()
	start()
	g.expect(0, 1)
	g.finish()
}

func awaitReady(t *testing.T, url string) {
	testkit.Eventually(t, url+" to be ready", func() bool {
		response, err := http.Get(url + "/readyz")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		return response.StatusCode == http.StatusOK
	})
}

func run(t *testing.T, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	var complaints strings.Builder
	cmd.Stderr = &complaints
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(command, " "), err, output, &complaints)
	}
	return strings.TrimSpace(string(output))
}

// borrowUsr makes a root folder that is whole once this machine's /usr is mounted on it.
func borrowUsr(t *testing.T) string {
	root := t.TempDir()
	check(t, os.Chmod(root, 0o755))
	for _, dir := range []string{"usr/bin", "etc/systemd/system", "etc/ssl/certs", "tmp"} {
		check(t, os.MkdirAll(filepath.Join(root, dir), 0o755))
	}
	for _, dir := range []string{"bin", "sbin", "lib", "lib64"} {
		check(t, os.Symlink("usr/"+dir, filepath.Join(root, dir)))
	}
	run(t, "cp", "/usr/lib/os-release", filepath.Join(root, "etc"))
	run(t, "cp", "/etc/ssl/certs/ca-certificates.crt", filepath.Join(root, "etc/ssl/certs"))
	return root
}

// The Dockerfile is built as it is, but this machine's Go and modules stand in for the golang image, so
// that nothing is pulled.
func TestTheImage(t *testing.T) {
	if !*hosts {
		t.Skip(`"make test-hosts" runs this`)
	}
	t.Setenv("BUILDAH_ISOLATION", "chroot")
	storage := t.TempDir()
	buildah := func(args ...string) []string {
		return slices.Concat([]string{"buildah", "--root", storage + "/root", "--runroot", storage + "/run", "--storage-driver", "vfs"}, args)
	}
	goEnv := func(name string) string { return run(t, "go", "env", name) }

	base := run(t, buildah("from", "scratch")...)
	run(t, buildah("copy", base, borrowUsr(t), "/")...)
	run(t, buildah("config", "--env", "PATH="+goEnv("GOROOT")+"/bin:/usr/bin", "--env", "GOPROXY=off", "--env", "GOFLAGS="+goEnv("GOFLAGS"),
		"--env", "GOMODCACHE="+goEnv("GOMODCACHE"), "--env", "GOCACHE="+goEnv("GOCACHE"), base)...)
	run(t, buildah("commit", base, "localhost/golang")...)
	build := buildah("bud", "--pull-never", "--from", "localhost/golang", "--platform", "linux/"+runtime.GOARCH, "--build-arg", "VERSION=1.2.3", "-t", "doublecross")
	for dir, mode := range map[string]string{"/usr": "ro", goEnv("GOROOT"): "ro", goEnv("GOMODCACHE"): "rw", goEnv("GOCACHE"): "rw"} {
		build = append(build, "-v", dir+":"+dir+":"+mode)
	}
	run(t, append(build, "-f", "Dockerfile", "..")...)

	// Unlike an engine, buildah ignores the entry point, and shares this machine's network.
	container, addr := run(t, buildah("from", "--pull-never", "doublecross")...), fmt.Sprint("127.0.0.1:", testkit.FreePort(t))
	entryPoint := run(t, buildah("inspect", "--format", "{{index .OCIv1.Config.Entrypoint 0}}", container)...)
	server := func(args ...string) []string {
		return buildah(append([]string{"run", container, "--", entryPoint}, args...)...)
	}
	if version := run(t, server("--version")...); !strings.Contains(version, "1.2.3") {
		t.Errorf("the image's version is %q", version)
	}
	var running *testkit.Process
	host{
		url: "http://" + addr,
		start: func() {
			command := server("--addr", addr)
			running = testkit.Start(t, exec.Command(command[0], command[1:]...))
		},
		stop: func() {
			running.Signal(syscall.SIGTERM)
			running.Wait()
		},
		backUp: func() { run(t, server("backup", "/data/backup.zip")...) },
		restore: func() {
			check(t, os.RemoveAll(run(t, buildah("mount", container)...)+"/data/doublecross"))
			run(t, server("restore", "/data/backup.zip")...)
		},
	}.try(t)
}

// This boots systemd in a container with no network but its own loopback. There it runs itself again.
func TestTheUnits(t *testing.T) {
	if *booted {
		tryUnits(t)
		return
	}
	if !*hosts {
		t.Skip(`"make test-hosts" runs this`)
	}
	root, programs := borrowUsr(t), t.TempDir()
	self, err := os.Executable()
	check(t, err)
	check(t, os.Chmod(programs, 0o755))
	run(t, "install", testkit.Binary(t, "server"), filepath.Join(programs, "doublecross-server"))
	run(t, "install", testkit.Binary(t, "client"), filepath.Join(programs, "doublecross"))
	run(t, "install", self, filepath.Join(programs, "test"))
	run(t, "sh", "-c", `install -m 644 systemd/* "$0"`, filepath.Join(root, "etc/systemd/system"))
	for name, text := range map[string]string{
		"passwd": "root:x:0:0::/root:/bin/sh\n", "group": "root:x:0:\n", "hosts": "127.0.0.1 localhost\n", "machine-id": strings.Repeat("1", 32) + "\n",
		"systemd/system/test.service": "[Unit]\nSuccessAction=exit\nFailureAction=exit\n[Service]\nType=oneshot\nStandardOutput=file:/result\n" +
			"ExecStart=/usr/local/bin/test -test.run TestTheUnits -booted\n",
	} {
		check(t, os.WriteFile(filepath.Join(root, "etc", name), []byte(text), 0o644))
	}
	console, err := exec.CommandContext(t.Context(), "systemd-nspawn", "--directory", root, "--bind-ro=/usr", "--bind-ro="+programs+":/usr/local/bin",
		"--private-network", "--register=no", "--keep-unit", "--console=read-only", "--boot", "--", "systemd.unit=test.service").CombinedOutput()
	if result, _ := os.ReadFile(filepath.Join(root, "result")); err != nil || string(result) != "PASS\n" {
		t.Fatalf("%v\n%s\n%s", err, console, result)
	}
}

// tryUnits follows docs/deploying.md, as root.
func tryUnits(t *testing.T) {
	defer func() {
		if t.Failed() {
			t.Log(run(t, "journalctl", "--no-pager", "--unit", "doublecross*"))
		}
	}()
	run(t, "systemctl", "enable", "--now", "doublecross", "doublecross-backup.timer")
	host{
		url:   "http://localhost:8080",
		start: func() { run(t, "systemctl", "start", "doublecross") },
		stop:  func() { run(t, "systemctl", "stop", "doublecross") },
		backUp: func() {
			run(t, "systemctl", "start", run(t, "systemctl", "show", "--value", "--property", "Triggers", "doublecross-backup.timer"))
		},
		restore: func() {
			run(t, "sh", "-c", "rm /var/lib/doublecross/*.db* && doublecross-server restore --data /var/lib/doublecross /var/lib/doublecross-backups/*day.zip")
		},
	}.try(t)
	tryGateway(t)

	writeFile(t, "/etc/doublecross.env", []byte("DOUBLECROSS_ADDR=localhost:443\n"))
	run(t, "systemctl", "restart", "doublecross")
	awaitReady(t, "http://localhost:443")
}

// tryGateway uses up one address's wrong codes, and sees that this stops its visitors and no others.
func tryGateway(t *testing.T) {
	t.Helper()
	run(t, "systemctl", "enable", "--now", "doublecross-ssh")
	answer := func(from string) string {
		output, _ := exec.CommandContext(t.Context(), "ssh", "-tt", "-b", from, "-p", "2222", "-o", "StrictHostKeyChecking=no",
			"-o", "UserKnownHostsFile="+os.DevNull, "127.0.0.1", "K7QM2X4P").CombinedOutput()
		return string(output)
	}
	testkit.Eventually(t, "the gateway to answer", func() bool { return strings.Contains(answer("127.0.0.5"), "no room") })
	guesser := client.New("http://127.0.0.1:8080", client.Options{})
	for range 400 {
		_, _ = guesser.Room(t.Context(), "K7QM2X4P")
	}
	if limited, other := answer("127.0.0.1"), answer("127.0.0.5"); !strings.Contains(limited, "too many") || !strings.Contains(other, "no room") {
		t.Errorf("the guesser's address was told %q, and another %q", limited, other)
	}
}
