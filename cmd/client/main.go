// Client plays Doublecross in a terminal, and runs bots. docs/terminal.md is its manual.
package main

import (
	"os"

	"github.com/doublecross/doublecross/internal/terminal/cli"
)

func main() { os.Exit(cli.Main(os.Args)) }
