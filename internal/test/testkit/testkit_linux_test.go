package testkit

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

const roleVariable = "TESTKIT_ROLE"

// rerun runs this test again in a process of its own, where inRole is true.
func rerun(t *testing.T, env ...string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(append(os.Environ(), roleVariable+"=1"), env...)
	return cmd
}

func inRole() bool { return os.Getenv(roleVariable) != "" }

// awaitDeath waits for the process whose id a child prints first. A zombie counts as dead.
func awaitDeath(t *testing.T, output string) {
	var pid int
	if _, err := fmt.Sscan(output, &pid); err != nil {
		t.Fatalf("no process id in %q: %v", output, err)
	}
	Eventually(t, "the process to die", func() bool {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return err != nil || strings.Contains(string(stat), ") Z ")
	})
}

func TestGrandchildrenEndWithTheTest(t *testing.T) {
	var shell *Process
	t.Run("that started them", func(t *testing.T) {
		shell = Start(t, exec.Command("sh", "-c", "sleep 600 & echo $!; wait"))
		Eventually(t, "the grandchild", func() bool { return shell.Output() != "" })
	})
	awaitDeath(t, shell.Output())
}

func TestChildrenEndWithACrashedTest(t *testing.T) {
	if inRole() {
		fmt.Println(Start(t, exec.Command("sleep", "600")).PID())
		os.Exit(3) // No clean-up runs.
	}
	crashed := Start(t, rerun(t))
	if status := crashed.Wait(); status != 3 {
		t.Fatalf("exit status %d, want 3", status)
	}
	awaitDeath(t, crashed.Output())
}

func TestSkipsAreNamedAndFailUnderCI(t *testing.T) {
	if inRole() {
		Need(t, "no-such-program")
	}
	for ci, want := range map[string]string{
		"":     "skip\ttestkit " + t.Name() + ": no-such-program is not installed",
		"true": "CI may skip nothing",
	} {
		// The shell stands for the go command, which discards what a passing test prints.
		cmd := exec.Command("sh", append([]string{"-c", `out=$("$@") || { echo "$out"; exit 1; }`, "sh"}, rerun(t).Args...)...)
		cmd.Env = rerun(t, "CI="+ci).Env
		shell := Start(t, cmd)
		if failed := shell.Wait() != 0; failed != (ci != "") || !strings.Contains(shell.Output(), want) {
			t.Errorf("with CI=%q: failed is %v after %q, want %q", ci, failed, shell.Output(), want)
		}
	}
}
