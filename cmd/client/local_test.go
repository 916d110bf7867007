package main

import (
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestLocalGameLineByLine(t *testing.T) {
	t.Parallel()
	input := "0 0\n1 0\n1 0\n1 1\n0 1\n2 1\n1 0\n0 0\nwhat\n0 1\n1\n1 1\n0 0\n0 1\n1 0\n2 0\n2 0\n2 1\n1 1\n2 1\n"
	out, _ := newUser(t, nowhere).run(0, input, "local", "--size", "2x1", "--players", "Susan,Owen")
	wantInOrder(t, out,
		"2x1 boxes (3x2 dots)", "Susan enter point 1> ", "Owen enter point 2> ",
		"that edge is illegal, try again\n", "  0 +------+......+\n", "Susan enter point 1> ",
		"that edge is used, try again\n", "  0 +------+......+\n",
		"Susan enter point 1> what\ntype a point", "Susan enter point 1> 0 1\nSusan enter point 2> 1\ntype the point", "Susan enter point 2> 1 1",
		`
    0      1      2
  0 +------+......+
    |      |      .
    |   O  |      .
    |      |      .
  1 +------+......+
    0      1      2
Owen enter point 1> `)
	if !strings.HasSuffix(out, "scores: Susan 0, Owen 2\nOwen wins\n") {
		t.Errorf("the game ended with:\n%s", out)
	}
}

func TestPipedMovesMayComeInAnyOrdinaryForm(t *testing.T) {
	t.Parallel()
	const plain = "0 0 1 0\n0 1 1 1\n0 0 0 1\n1 0 1 1\n"
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(plain, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	for _, input := range []string{
		notepad,
		"\ufeff(1, 0) - (0, 0)\r\n\r\n[0,1]\r\n\t1\t1 \r\n0,0,0,1\r1 1\n1 0",
		strings.Repeat("9", 5000) + "\n" + plain,
	} {
		out, _ := newUser(t, nowhere).run(0, input, "local", "--players", "Susan,", "Sam", "--size", "1×1")
		wantInOrder(t, out, "|   Sa |", "Sam wins")
	}
}

func TestInputThatEndsEarlyIsAFailure(t *testing.T) {
	t.Parallel()
	_, stderr := newUser(t, nowhere).run(1, "0 0\n1 0\n", "local", "--players", "Susan, Owen")
	wantInOrder(t, stderr, "the input ended before the game did")
}

func TestLocalTieOpeningAndBots(t *testing.T) {
	t.Parallel()
	u := newUser(t, nowhere)
	// Each takes one box, and then has to give the next one away.
	tie := "0 0 1 0\n0 1 1 1\n0 0 0 1\n1 0 1 1\n1 0 2 0\n1 1 2 1\n2 0 2 1\n2 0 3 0\n2 1 3 1\n3 0 3 1\n"
	out, _ := u.run(0, tie, "local", "--size", "3x1", "--players", "Ada,Susan,Owen")
	wantInOrder(t, out, "tie between Ada, Susan and Owen\n")

	out, _ = u.run(0, "1 0 1 1\n", "local", "--size", "2x1", "--opening", "swedish", "--players", "Susan,Owen")
	wantInOrder(t, out, "Susan draws (1,0)-(1,1) and takes 2 boxes", "Susan wins")

	out, _ = u.run(0, "", "local", "--size", "3", "--players", "classic,Classic")
	wantInOrder(t, out, "Classic draws", "scores: Classic: ", ", Classic 2: ", " wins\n")

	out, _ = u.run(0, "/name Sue\n/resign\n", "local", "--players", "Susan,easy")
	wantInOrder(t, out, "Sue enter point 1>", "Sue resigned", "Easy wins")
}

func TestALocalGameIsSavedWithWhoResignedAndWhatHelpWasUsed(t *testing.T) {
	t.Parallel()
	u, folder := newUser(t, nowhere), t.TempDir()
	early, whole := filepath.Join(folder, "early.dots"), filepath.Join(folder, "whole.dots")
	out, _ := u.run(0, "0 0 1 0\n-1 0 0 0\n/save "+early+"\n/save "+early+"\n/resign sam\n", "local", "--size", "2", "--players", "Sam,Sam", "--save", whole)
	wantInOrder(t, out, "Sam 2 enter point 1> -1 0 0 0\nthat edge is illegal", "saved as "+early, "exists already", "Sam resigned\nscores: Sam: 0, Sam 2: 0\nSam 2 wins\n")
	for path, want := range map[string]string{early: "unfinished", whole: "Sam 2 wins"} {
		out, _ = u.run(0, "", "replay", path)
		wantInOrder(t, out, "1. (0,0)-(1,0)  Sam", want)
	}
}

func TestALocalTakebackUndoesTheBotsReplyTooAndAHintIsOwnedUpTo(t *testing.T) {
	t.Parallel()
	out, _ := newUser(t, nowhere).run(0, "/takeback\n0 0 1 0\n/takeback\n/hint\n0 0 1 0\n/resign\n", "local", "--size", "3", "--players", "Susan,easy")
	wantInOrder(t, out, "/takeback\nyou have", "Susan draws (0,0)-(1,0)", "Easy draws", "2 moves taken back", "hint: (", "Susan draws (0,0)-(1,0)", "a hint was used")
}
