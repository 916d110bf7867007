package table

import (
	"hash/crc32"
	"strings"
)

var (
	adjectives = strings.Fields(`Amber Bold Brave Bright Calm Clever Cosy Daring Eager Gentle Glad Jolly Keen Kind Lively
		Lucky Merry Nimble Patient Plucky Quick Quiet Sunny Swift Tidy Vivid Wise Witty Young Zesty`)
	animals = strings.Fields(`Badger Beaver Crane Dolphin Falcon Finch Fox Gecko Hare Heron Ibis Koala Lark Lemur Lynx
		Marten Newt Otter Owl Panda Puffin Quail Raven Robin Seal Stoat Tapir Toucan Walrus Wren Yak`)
)

// MadeUpName names a player who gave no name: always the same, on every node.
func MadeUpName(player string) string {
	n := int(crc32.ChecksumIEEE([]byte(player)) >> 1)
	return adjectives[n%len(adjectives)] + " " + animals[n/len(adjectives)%len(animals)]
}
