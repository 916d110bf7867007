package browsers

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/doublecross/doublecross/internal/test/testkit"
)

type object = map[string]any

// A session is one browser window.
type session struct {
	t   *testing.T
	url string
}

func startFirefox(t *testing.T) *session {
	t.Helper()
	port := strconv.Itoa(testkit.FreePort(t))
	driver := exec.CommandContext(context.WithoutCancel(t.Context()), "geckodriver", "--host", "127.0.0.1", "--port", port, "--profile-root", t.TempDir())
	binary := testkit.Need(t, "firefox-esr", "firefox")
	loopbackOnly := object{"network.dns.disabled": true, "dom.push.connection.enabled": false}
	return startSession(t, driver, port, object{"moz:firefoxOptions": object{"binary": binary, "args": []string{"-headless"}, "prefs": loopbackOnly}})
}

// startWebKit gives it a display, since WebKitGTK cannot run without one.
func startWebKit(t *testing.T) *session {
	t.Helper()
	ctx := context.WithoutCancel(t.Context()) // the session is closed after the test's context ends
	screen := exec.CommandContext(ctx, "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
	screen.Stderr = new(bytes.Buffer) // so that its output is the display's number alone
	display := testkit.Start(t, screen)
	testkit.Eventually(t, "a display", func() bool { return strings.HasSuffix(display.Output(), "\n") })

	port := strconv.Itoa(testkit.FreePort(t))
	driver := exec.CommandContext(ctx, "WebKitWebDriver", "--host=127.0.0.1", "--port="+port)
	driver.Env = append(os.Environ(), "DISPLAY=:"+strings.TrimSpace(display.Output()), "GDK_BACKEND=x11")
	return startSession(t, driver, port, object{})
}

func startSession(t *testing.T, driver *exec.Cmd, port string, capabilities object) *session {
	t.Helper()
	process := testkit.Start(t, driver)
	s := &session{t, "http://127.0.0.1:" + port}
	testkit.Eventually(t, "the driver", func() bool { return s.try(http.MethodGet, "/status", nil, nil) == nil && !process.Exited() })
	var started struct {
		SessionID    string
		Capabilities struct{ BrowserName, BrowserVersion string }
	}
	s.post("/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &started)
	t.Log(started.Capabilities.BrowserName, started.Capabilities.BrowserVersion)
	s.url += "/session/" + started.SessionID
	t.Cleanup(func() {
		if t.Failed() {
			s.screenshot("failure")
		}
		_ = s.try(http.MethodDelete, "", nil, nil) // the driver is killed next, with its browser
	})
	s.post("/window/rect", object{"width": 1280, "height": 900}, nil)
	return s
}

// try sends a command, and decodes its value into result.
func (s *session) try(method, path string, body object, result any) error {
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body) // strings and numbers
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.t.Context()), 3*testkit.Patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, answer.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(answer.Value, result)
}

func (s *session) post(path string, body object, result any) {
	s.t.Helper()
	if err := s.try(http.MethodPost, path, body, result); err != nil {
		s.t.Fatal(err)
	}
}

// read evaluates an expression, in which $ is querySelector.
func (s *session) read(expression string, result any) {
	s.t.Helper()
	s.post("/execute/sync", object{"script": "const $ = s => document.querySelector(s); return " + expression, "args": []any{}}, result)
}

func (s *session) until(expression string) {
	s.t.Helper()
	testkit.Eventually(s.t, expression, func() (holds bool) {
		s.read("Boolean("+expression+")", &holds)
		return holds
	})
}

// click waits for the element that an expression gives, and clicks its middle with the mouse.
func (s *session) click(element string) {
	s.t.Helper()
	s.until(element)
	var at [2]int
	s.read(`(e => {
		e.scrollIntoView({block: 'nearest'});
		const {x, y, width, height} = e.getBoundingClientRect();
		return [x + width / 2, y + height / 2].map(Math.round);
	})(`+element+`)`, &at)
	s.post("/actions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": at[0], "y": at[1]}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}}, nil)
}

func (s *session) press(key string) {
	s.t.Helper()
	s.post("/actions", object{"actions": []object{{"type": "key", "id": "keyboard", "actions": []object{
		{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key},
	}}}}, nil)
}

// screenshot saves the window in E2E_SCREENSHOTS, if that is set.
func (s *session) screenshot(name string) {
	s.t.Helper()
	folder := os.Getenv("E2E_SCREENSHOTS")
	if folder == "" {
		return
	}
	var picture []byte
	err := s.try(http.MethodGet, "/screenshot", nil, &picture)
	if err == nil {
		err = os.WriteFile(filepath.Join(folder, filepath.Base(s.t.Name())+"-"+name+".png"), picture, 0o600)
	}
	if err != nil {
		s.t.Error(err)
	}
}
