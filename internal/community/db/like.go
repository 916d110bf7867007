package db

import "strings"

var likeEscaper = strings.NewReplacer(`\`, `\\`, "%", `\%`, "_", `\_`)

// EscapeLike returns a pattern that matches only a text, for LIKE with ESCAPE '\'.
func EscapeLike(text string) string { return likeEscaper.Replace(text) }
