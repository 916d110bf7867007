// Package ratings computes Glicko-2 ratings. It follows Mark Glickman's "Example of the Glicko-2
// system", whose symbols it uses, and takes lichess's bounds. It has no database or clock.
package ratings

import (
	"math"
	"time"
)

const (
	tau       = 0.5      // how fast volatility may change
	scale     = 173.7178 // rating points in one unit of the Glicko-2 scale
	tolerance = 0.000001

	initialValue, initialDeviation, initialVolatility = 1500, 350, 0.06

	minValue, maxValue, minDeviation, maxVolatility = 400, 4000, 45, 0.1

	establishedDeviation = 60 // that of someone who plays often

	// periodsPerDay is how fast a rating grows uncertain without games. It is lichess's figure, at
	// which a deviation of 60 becomes provisional in a year.
	periodsPerDay = 0.21436

	// ProvisionalDeviation is the deviation from which a rating is provisional. The leaderboard's indexes repeat it.
	ProvisionalDeviation = 110
)

// Rating is an estimate of a player's strength.
type Rating struct {
	Value, Deviation, Volatility float64
}

// Initial returns a new player's rating.
func Initial() Rating { return Rating{initialValue, initialDeviation, initialVolatility} }

// Result is a game: the score is 1 for a win, 0.5 for a draw and 0 for a loss.
type Result struct {
	Opponent Rating
	Score    float64
}

// After returns the rating after some games. It leaves out the paper's step 6, which [Rating.Idle] takes:
// the deviation grows with time alone, and not again with each game.
func (r Rating) After(results ...Result) Rating {
	mu, phi := (r.Value-initialValue)/scale, r.Deviation/scale
	var information, surprise float64
	for _, result := range results {
		muJ, phiJ := (result.Opponent.Value-initialValue)/scale, result.Opponent.Deviation/scale
		g := 1 / math.Sqrt(1+3*phiJ*phiJ/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(mu-muJ)))
		information += g * g * expected * (1 - expected)
		surprise += g * (result.Score - expected)
	}
	sigma := nextVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi)+information)
	return Rating{Bounded(initialValue + scale*(mu+phi*phi*surprise)), max(scale*phi, minDeviation), min(sigma, maxVolatility)}
}

// Bounded returns the nearest value that a rating may have.
func Bounded(value float64) float64 { return min(max(value, minValue), maxValue) }

// nextVolatility is the paper's step 5, which finds a root by the Illinois algorithm.
func nextVolatility(sigma, phi, v, delta float64) float64 {
	start := math.Log(sigma * sigma)
	f := func(x float64) float64 {
		spread := phi*phi + v + math.Exp(x)
		return math.Exp(x)*(delta*delta-spread)/(2*spread*spread) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if excess := delta*delta - phi*phi - v; excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	fa, fb := f(a), f(b)
	for math.Abs(b-a) > tolerance {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

// Idle returns the rating after a time without games.
func (r Rating) Idle(d time.Duration) Rating {
	periods := max(0, d.Hours()) / 24 * periodsPerDay
	r.Deviation = min(math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(periods)), initialDeviation)
	return r
}

// Provisional reports whether the rating is still too uncertain to rank.
func (r Rating) Provisional() bool { return r.Deviation >= ProvisionalDeviation }

// Round returns a rating's value as people see it.
func Round(value float64) int { return int(math.Round(value)) }
