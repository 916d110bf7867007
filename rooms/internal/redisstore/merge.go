package redisstore

import (
	"github.com/redis/go-redis/v9"
)

// movesPerCall keeps one script from holding Redis for much more than a millisecond.
const movesPerCall = 256

// outcomes are the answers of lua/push.lua, which calls share.
var outcomes = [...]*redis.Cmd{redis.NewCmdResult(int64(0), nil), redis.NewCmdResult(int64(1), nil), redis.NewCmdResult(int64(2), nil)}

func (c *call) isMove() bool { return c.script == appendPlainScript || c.script == appendDueScript }

// mergeMoves turns each run of moves into one call, since starting a script costs Redis as much as a
// move does. The calls keep their order. A Cluster's have scripts of their own, and are left alone.
func mergeMoves(calls []*call) (merged []*call) {
	for len(calls) > 0 {
		run := 0
		for run < min(len(calls), movesPerCall) && calls[run].isMove() {
			run++
		}
		if run < 2 {
			merged, calls = append(merged, calls[0]), calls[1:]
		} else {
			merged, calls = append(merged, callFor(calls[:run])), calls[run:]
		}
	}
	return merged
}

func callFor(moves []*call) *call {
	args, shapes := make([]any, callHead, callHead+1+3*len(moves)), make([]byte, len(moves))
	for i, move := range moves {
		args, shapes[i] = append(args, move.args[callHead:callHead+move.keys]...), byte(move.keys)
	}
	args[0], args[1], args[2] = "evalsha", appendMovesScript.digest, len(args)-callHead
	args = append(args, shapes)
	for _, move := range moves {
		args = append(args, move.args[callHead+move.keys:]...)
	}
	return &call{script: appendMovesScript, args: args, moves: moves}
}

// answerMoves gives each merged move its outcome. It returns those whose call Redis refused or cut
// short. They are to be sent singly, which an append allows, so that each gets an answer of its own.
func answerMoves(merged []*call) (refused []*call) {
	for _, c := range merged {
		if c.moves == nil {
			continue
		}
		digits, err := c.cmd.Text()
		for i, move := range c.moves {
			switch {
			case err == nil:
				move.cmd = outcomes[digits[i]-'0']
			case isAnswer(err):
				refused = append(refused, move)
			default:
				move.cmd = c.cmd
			}
		}
	}
	return refused
}
