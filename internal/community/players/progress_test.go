package players

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/doublecross/doublecross/proto"
)

// tries returns the progress of someone who has tried the puzzles with some numbers.
func tries(rating int, numbers ...int) proto.Progress {
	p := proto.Progress{Rating: rating, Rated: len(numbers), Exercises: []string{}, Solved: []string{}, Tried: []string{}}
	for _, n := range numbers {
		p.Tried = latest(append(p.Tried, fmt.Sprint("p", n)))
	}
	return p
}

func TestProgressIsMergedAndNeverOverwritten(t *testing.T) {
	many := make([]int, 251)
	for i := range many {
		many[i] = i
	}
	for name, c := range map[string]struct{ kept, given, want proto.Progress }{
		"the first":                    {proto.Progress{}, tries(820, 1), tries(820, 1)},
		"one more":                     {tries(820, 1), tries(805, 1, 2), tries(805, 1, 2)},
		"one more than is remembered":  {tries(1500, many[:250]...), tries(1520, many...), tries(1520, many...)},
		"from a device that is behind": {tries(805, 1, 2), tries(820, 1), tries(805, 1, 2)},
		"nothing":                      {tries(805, 1, 2), proto.Progress{}, tries(805, 1, 2)},
		"after a load that failed":     {tries(1200, 1, 2, 3), tries(800), tries(1200, 1, 2, 3)},
		"two devices that went apart":  {tries(900, 1, 2, 3, 4), tries(820, 1, 5), tries(880, 1, 2, 3, 4, 5)},
	} {
		c.kept.Exercises, c.given.Exercises, c.want.Exercises = []string{"a/0", "a/1"}, []string{"b/0", "a/0"}, []string{"a/0", "a/1", "b/0"}
		got := merge(c.kept, c.given)
		if again := merge(got, c.given); !reflect.DeepEqual(got, c.want) || !reflect.DeepEqual(again, c.want) {
			t.Errorf("%s: got %+v, and then %+v; want %+v", name, got, again, c.want)
		}
	}
}
