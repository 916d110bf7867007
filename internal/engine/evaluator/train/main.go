// Command train makes the evaluator's weights from nothing but the rules, by self-play.
//
// It uses no clock, so one build and the same flags give the same file every time.
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"sync"

	"github.com/doublecross/doublecross/internal/engine/evaluator"
)

const (
	playerCount     = 3
	lessonsPerRound = 10_000
	batchSize       = 256
	batchesPerRound = 500
	// remembered is the share of all lessons so far that are still studied. Older ones came from a
	// weaker player.
	remembered = 0.5
	firstRate  = 6e-3
	lastRate   = 1e-4
)

func main() {
	out := flag.String("out", "weights.bin", "the file to write, after every round")
	rounds := flag.Int("rounds", 80, "rounds of playing and then studying")
	seed := flag.Uint64("seed", 1, "the seed of all randomness")
	flag.Parse()
	if err := train(*out, *rounds, *seed); err != nil {
		log.Fatal(err)
	}
}

func train(out string, rounds int, seed uint64) error {
	rng := rand.New(rand.NewPCG(seed, 0))
	weights := evaluator.Untrained(rng)
	learner, playing := evaluator.NewLearner(weights), *weights
	var players [playerCount]*player
	for i := range players {
		players[i] = newPlayer(&playing, rand.New(rand.NewPCG(rng.Uint64(), 0)))
	}
	lessons := playRound(players, solvedLinks)
	for round := range rounds {
		// The players use the last round's weights while the learner makes the next. They begin near
		// the end of the game, and work backwards.
		playing = *weights
		var fresh []*evaluator.Lesson
		var games sync.WaitGroup
		games.Go(func() { fresh = playRound(players, min(solvedLinks+2*round, mostLinks)) })
		rate := lastRate + (firstRate-lastRate)*(1+math.Cos(math.Pi*float64(round)/float64(rounds)))/2
		log.Printf("round %d: loss %.4f", round+1, study(learner, lessons, float32(rate), rng))
		games.Wait()

		lessons = append(lessons, fresh...)
		lessons = lessons[max(0, len(lessons)-int(remembered*float64(round+4)*lessonsPerRound)):]
		if err := save(weights, out); err != nil {
			return err
		}
	}
	return nil
}

func playRound(players [playerCount]*player, links int) []*evaluator.Lesson {
	var lessons [playerCount][]*evaluator.Lesson
	var games sync.WaitGroup
	for i, p := range players {
		games.Go(func() {
			for len(lessons[i]) < lessonsPerRound/playerCount {
				lessons[i] = append(lessons[i], p.play(links)...)
			}
		})
	}
	games.Wait()
	return slices.Concat(lessons[:]...)
}

func save(weights *evaluator.Weights, path string) error {
	file, err := weights.MarshalBinary()
	if err != nil {
		return err
	}
	return os.WriteFile(path, file, 0o600)
}

func study(learner *evaluator.Learner, lessons []*evaluator.Lesson, rate float32, rng *rand.Rand) (loss float64) {
	batch := make([]*evaluator.Lesson, batchSize)
	for range batchesPerRound {
		for i := range batch {
			batch[i] = lessons[rng.IntN(len(lessons))]
		}
		loss += learner.Learn(batch, rate) / batchesPerRound
	}
	return loss
}
