package review

import (
	"context"
	"fmt"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
)

// diagnosis is a kind of mistake, and the two halves of what is said about it: what the move did,
// and the subject of "… would have won by 3".
type diagnosis struct{ kind, fault, remedy string }

const betterMove = "The better move"

// The kinds in which both the move and the better one are safe.
const kindLostControl, kindQuiet = "lost-control", "quiet"

// explain says what was wrong with the move that was played in g. It returns nil if time ran out
// before a better one was found.
func (r *reviewer) explain(ctx context.Context, g *game.Game, proof *proto.Proof, loss int) *proto.Mistake {
	best := BestEdges(proof)
	if best == nil {
		edge, found := r.bestEdge(ctx, g)
		if !found {
			return nil
		}
		best = []int{edge}
	}
	s := readShape(g)
	played, better := s.stroke(r.moves[proof.Ply]), s.stroke(s.gentlestFirst(best)[0])
	// If the right chain was offered in the wrong way, that is the lesson.
	if i := slices.IndexFunc(best, func(edge int) bool { return s.stroke(edge).chain == played.chain }); i >= 0 && played.act == opens {
		better = s.stroke(best[i])
	}
	margin := sign(g.Turn()) * proof.Margin

	d := diagnosis{"other", "This move led to a worse ending", betterMove}
	switch {
	case s.opened > 0:
		d = r.diagnoseCapture(s, played, better, d)
	case played.act == waits && better.act == waits:
		d = r.diagnoseWait(ctx, g, played, better, margin-loss)
	default:
		d = diagnoseOffer(played, better, d)
	}
	text := fmt.Sprintf("%s. %s would have %s.", d.fault, d.remedy, outcome(margin, margin-loss))
	return &proto.Mistake{Kind: d.kind, Better: better.edge, Text: text}
}

// outcome compares the margin that was to be had with the one that was left.
func outcome(could, did int) string {
	switch {
	case did > 0:
		return fmt.Sprintf("won by %d instead of %d", could, did)
	case could > 0:
		return fmt.Sprintf("won by %d", could)
	case could == 0:
		return "tied"
	}
	return fmt.Sprintf("lost by only %d instead of %d", -could, -did)
}

// diagnoseCapture explains a mistake that was made with boxes there to take.
func (r *reviewer) diagnoseCapture(s *shape, played, better stroke, otherwise diagnosis) diagnosis {
	switch {
	case played.act == takes && better.act == declines && played.chain == better.chain:
		boxes := played.chain.Boxes
		switch {
		case slices.ContainsFunc(boxes, func(box int) bool { return r.played.Owner(box) != s.game.Turn() }):
			return diagnosis{"took-all", "Taking this box gave up control", "Leaving the last " + spell(len(boxes))}
		case len(boxes) == 2:
			return diagnosis{"took-all", "Taking both boxes gave up control", "Leaving them"}
		}
		return diagnosis{"took-all", "Taking the last four boxes gave up control", "Leaving them"}
	case played.act == takes && better.act == takes:
		return diagnosis{"wrong-order", "This box was taken too soon", "Taking the one shown first"}
	case played.act == declines && better.act == takes && s.opened == 1:
		return diagnosis{"needless-gift", fmt.Sprintf("Leaving %s boxes was too high a price for control", spell(len(played.chain.Boxes))), "Taking them"}
	case better.act == takes:
		return diagnosis{"missed-box", "This passed up a box that was there to take", "Taking it"}
	}
	return otherwise
}

func spell(handout int) string {
	if handout == 2 {
		return "two"
	}
	return "four"
}

// diagnoseOffer explains a mistake about whether to give boxes away, or which, or how.
func diagnoseOffer(played, better stroke, otherwise diagnosis) diagnosis {
	switch {
	case played.act == waits:
		return diagnosis{"missed-sacrifice", "Playing safe was a mistake here", fmt.Sprint("Sacrificing ", better.chain)}
	case better.act == waits:
		return diagnosis{"needless-offer", fmt.Sprintf("This gave away %v while a safe move was left", played.chain), "The safe move shown"}
	case played.chain != better.chain:
		remedy := fmt.Sprintf("Opening %v", better.chain)
		if played.chain.String() == better.chain.String() {
			remedy = "Opening the one shown"
		}
		return diagnosis{"wrong-chain", fmt.Sprint("This opened ", played.chain), remedy}
	case len(played.chain.Boxes) == 2 && better.inner && !played.inner:
		return diagnosis{"soft-offer", "Offering two boxes from the end let the opponent refuse them and keep control", "Drawing the line between them"}
	}
	return otherwise
}

// diagnoseWait explains why one safe move was worse than another, which left the given margin.
func (r *reviewer) diagnoseWait(ctx context.Context, g *game.Game, played, better stroke, margin int) diagnosis {
	if margin < 0 {
		if seat, chain := r.firstLongOffer(ctx, g, played.edge); seat == g.Turn() {
			if other, _ := r.firstLongOffer(ctx, g, better.edge); other == 1-seat {
				prize := "the first long chain"
				if chain.Loop {
					prize = "a loop before any long chain"
				}
				return diagnosis{kindLostControl, "This lost the fight for control: the best line from here hands the opponent " + prize, betterMove}
			}
		}
	}
	return diagnosis{kindQuiet, "This gave nothing away at once, but it led to a worse ending", betterMove}
}

// firstLongOffer follows a line of best play after an edge, and returns who is first to open a long
// chain or a loop. The seat is [game.None] if nobody does, or if time runs out.
func (r *reviewer) firstLongOffer(ctx context.Context, g *game.Game, edge int) (seat int, chain *Chain) {
	for g, _ = after(g, edge); !g.Over(); g, _ = after(g, edge) {
		var found bool
		if edge, found = r.bestEdge(ctx, g); !found {
			break
		}
		if st := readShape(g).stroke(edge); st.act == opens && st.chain.long() {
			return g.Turn(), st.chain
		}
	}
	return game.None, nil
}
