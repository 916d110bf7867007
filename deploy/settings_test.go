package deploy

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

// The server ignores a variable that it does not know, so a renamed flag would go unnoticed.
func TestSettingsAreTheServersFlags(t *testing.T) {
	help, err := exec.Command(testkit.Binary(t, "server"), "--help").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, help)
	}
	for _, file := range []string{"Dockerfile", "compose.yaml", "kubernetes/kustomization.yaml", "systemd/doublecross.service", "systemd/doublecross-backup.service"} {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		settings := regexp.MustCompile(`DOUBLECROSS_(\w+)`).FindAllStringSubmatch(string(text), -1)
		if len(settings) == 0 {
			t.Errorf("%s names no setting", file)
		}
		for _, setting := range settings {
			flag := "--" + strings.ReplaceAll(strings.ToLower(setting[1]), "_", "-")
			if !strings.Contains(string(help), flag+" ") {
				t.Errorf("%s sets %s, but the server has no %s", file, setting[0], flag)
			}
		}
	}
}
