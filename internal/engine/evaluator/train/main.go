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
	lastRate        = 1e-4
)

// plan is the schedule of a run.
type plan struct {
	rounds     int
	links      int     // of the first games; later ones begin earlier
	stock      int     // rounds of games to play before the first study
	remembered float64 // the share of all lessons so far that are still studied; older ones came from a weaker player
	firstRate  float64
	course     course
}

// plans are by name. All but the first begin from [evaluator.Trained]. Weights that are already good
// must not be fitted to a handful of games.
var plans = map[string]plan{
	"first":   {rounds: 80, links: solvedLinks, stock: 1, remembered: 0.5, firstRate: 6e-3, course: anyBoard},
	"further": {rounds: 30, links: mostLinks, stock: 5, remembered: 1, firstRate: 1e-3, course: anyBoard},
	"small":   {rounds: 44, links: mostLinks, stock: 6, remembered: 0.7, firstRate: 2e-3, course: smallBoards},
	"large":   {rounds: 70, links: mostLinks, stock: 4, remembered: 0.5, firstRate: 2e-3, course: largeBoards},
}

func main() {
	out := flag.String("out", "weights.bin", "the file to write, after every round")
	name := flag.String("plan", "first", "first, to begin from nothing; or further, small or large, to go on from the weights that ship")
	seed := flag.Uint64("seed", 1, "the seed of all randomness")
	flag.Parse()
	schedule, ok := plans[*name]
	if !ok {
		log.Fatalf("there is no plan %q", *name)
	}
	rng := rand.New(rand.NewPCG(*seed, 0))
	weights := *evaluator.Untrained(rng)
	if *name != "first" {
		weights = *evaluator.Trained()
	}
	if err := schedule.train(&weights, *out, rng); err != nil {
		log.Fatal(err)
	}
}

func (p plan) train(weights *evaluator.Weights, out string, rng *rand.Rand) error {
	learner, playing := evaluator.NewLearner(weights), *weights
	var players [playerCount]*player
	for i := range players {
		players[i] = newPlayer(&playing, p.course, rand.New(rand.NewPCG(rng.Uint64(), 0)))
	}
	var lessons []*evaluator.Lesson
	for range p.stock {
		lessons = append(lessons, playRound(players, p.links)...)
		log.Printf("%d lessons in stock", len(lessons))
	}
	for round := range p.rounds {
		// The players use the last round's weights while the learner makes the next.
		playing = *weights
		var fresh []*evaluator.Lesson
		var games sync.WaitGroup
		if round < p.rounds-1 { // the last round's games would never be studied
			games.Go(func() { fresh = playRound(players, min(p.links+2*round, mostLinks)) })
		}
		rate := lastRate + (p.firstRate-lastRate)*(1+math.Cos(math.Pi*float64(round)/float64(p.rounds)))/2
		log.Printf("round %d: loss %.4f", round+1, study(learner, lessons, float32(rate), rng))
		games.Wait()

		lessons = append(lessons, fresh...)
		lessons = lessons[max(0, len(lessons)-int(p.remembered*float64(round+p.stock+3)*lessonsPerRound)):]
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
			p.evaluator.Forget()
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
