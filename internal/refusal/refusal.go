// Package refusal makes the errors that a server answers with, from the text catalogue.
package refusal

import (
	"github.com/doublecross/doublecross/internal/messages"
	"github.com/doublecross/doublecross/proto"
)

// New returns a refusal in English, together with its key and arguments. The arguments alternate
// between a name and its value.
func New(code proto.ErrorCode, key string, pairs ...any) *proto.Error {
	args := messages.Args(pairs...)
	return &proto.Error{Code: code, Message: messages.English(key, args), Phrase: &proto.Phrase{Key: key, Args: args}}
}
