// Command train makes the evaluator's weights from nothing but the rules, by self-play.
//
// It uses one core and no clock, so one build and the same flags give the same file every time.
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/doublecross/doublecross/internal/evaluator"
)

const (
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
	rounds := flag.Int("rounds", 90, "rounds of playing and then studying")
	seed := flag.Uint64("seed", 1, "the seed of all randomness")
	flag.Parse()
	if err := train(*out, *rounds, *seed); err != nil {
		log.Fatal(err)
	}
}

func train(out string, rounds int, seed uint64) error {
	rng := rand.New(rand.NewPCG(seed, 0))
	weights := evaluator.Untrained(rng)
	learner, player := evaluator.NewLearner(weights), newPlayer(weights, rng)
	var lessons []*evaluator.Lesson
	for round := range rounds {
		// Begin near the end of the game, and work backwards as the evaluator learns.
		links := min(solvedLinks+2*round, mostLinks)
		for goal := len(lessons) + lessonsPerRound; len(lessons) < goal; {
			lessons = append(lessons, player.play(links)...)
		}
		lessons = lessons[max(0, len(lessons)-int(remembered*float64(round+4)*lessonsPerRound)):]

		progress := float64(round) / float64(rounds)
		rate := lastRate + (firstRate-lastRate)*(1+math.Cos(math.Pi*progress))/2
		loss := study(learner, lessons, float32(rate), rng)
		log.Printf("round %d: loss %.4f", round+1, loss)

		file, err := weights.MarshalBinary()
		if err != nil {
			return err
		}
		if err := os.WriteFile(out, file, 0o600); err != nil {
			return err
		}
	}
	return nil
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
