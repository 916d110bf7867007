package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/charmbracelet/x/term"

	"github.com/doublecross/doublecross/internal/terminal/lines"
	"github.com/doublecross/doublecross/proto"
)

// maxSecretBytes holds the longest password in any script.
const maxSecretBytes = 4 * proto.MaxPasswordLength

// secrets reads passwords: unseen from a terminal, and otherwise one a line from standard input.
// No flag takes one, since other users of the machine can read a command line.
type secrets struct{ piped *lines.Reader }

func newSecrets() secrets {
	if isTerminal(os.Stdin) {
		return secrets{}
	}
	return secrets{lines.NewReader(lines.Decode(os.Stdin), maxSecretBytes)}
}

func (s secrets) read(ctx context.Context, what string) (string, error) {
	var typed <-chan lines.Line
	if s.piped != nil {
		typed = s.piped.Next()
		defer s.piped.Received()
	} else {
		modes, err := term.GetState(os.Stdin.Fd())
		if err != nil {
			return "", err
		}
		defer func() { _ = term.Restore(os.Stdin.Fd(), modes) }() // an interrupted read leaves the echo off
		defer fmt.Fprintln(os.Stderr)
		fmt.Fprintf(os.Stderr, "%s: ", what)
		typed = readUnseen()
	}
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case line := <-typed:
		if errors.Is(line.Err, io.EOF) {
			return "", fmt.Errorf("the input ended before the %s", what)
		}
		return line.Text, line.Err
	}
}

// readUnseen reads a line with the echo off. That cannot be interrupted, so a read that is abandoned ends with the process.
func readUnseen() <-chan lines.Line {
	typed := make(chan lines.Line, 1)
	go func() {
		text, err := term.ReadPassword(os.Stdin.Fd())
		typed <- lines.Line{Text: string(text), Err: err}
	}()
	return typed
}

// readNew reads a new password: twice, if a person is typing it unseen.
func (s secrets) readNew(ctx context.Context) (string, error) {
	password, err := s.read(ctx, "new password")
	if err != nil || s.piped != nil {
		return password, err
	}
	again, err := s.read(ctx, "new password again")
	if err == nil && again != password {
		err = errors.New("the two passwords differ")
	}
	return password, err
}
