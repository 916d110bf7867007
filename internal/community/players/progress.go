package players

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/doublecross/doublecross/internal/community/db"
	"github.com/doublecross/doublecross/proto"
)

// ProgressDocument names the document that holds a proto.Progress. It is merged, and never replaced.
const ProgressDocument = "learn"

// mostProgress bounds a progress's numbers, far above any that play can reach.
const mostProgress = 1_000_000

// Progress returns what an account has solved.
func (s *Service) Progress(ctx context.Context, player string) (proto.Progress, error) {
	document, err := s.Document(ctx, player, ProgressDocument)
	return merge(readProgress(document), proto.Progress{}), err
}

// readProgress takes what fits, since any object could once be stored as a progress.
func readProgress(document []byte) (progress proto.Progress) {
	_ = json.Unmarshal(document, &progress)
	return progress
}

// MergeProgress adds what one device knows to an account's progress, and returns the outcome. It may be
// repeated. Members that a proto.Progress does not have are kept as they were last given.
func (s *Registrar) MergeProgress(ctx context.Context, player string, document []byte) (merged proto.Progress, err error) {
	var given proto.Progress
	if json.Unmarshal(document, &given) != nil || min(given.Rating, given.Rated) < 0 || max(given.Rating, given.Rated) > mostProgress {
		return merged, proto.Refuse(proto.BadRequest, "people.badProgress")
	}
	err = s.changeDocument(ctx, player, ProgressDocument, document, func(tx *db.Tx, stored []byte) ([]byte, error) {
		kept := readProgress(stored)
		merged = merge(kept, given)
		solved := slices.DeleteFunc(slices.Clone(merged.Solved), func(id string) bool { return slices.Contains(kept.Solved, id) })
		for _, hooks := range s.hooks {
			if hooks.Solved != nil {
				if err := hooks.Solved(ctx, tx, player, solved); err != nil {
					return nil, err
				}
			}
		}
		known, err := json.Marshal(merged)
		if err != nil {
			return nil, err
		}
		all := map[string]json.RawMessage{}
		for _, part := range [][]byte{stored, document, known} {
			var members map[string]json.RawMessage
			if err := json.Unmarshal(part, &members); err != nil {
				return nil, err
			}
			maps.Copy(all, members)
		}
		return json.Marshal(all)
	})
	return merged, err
}

// merge loses nothing that either side has solved. Where both have tried puzzles that the other has not,
// the rating is the mean of theirs, weighted by the number of those.
func merge(kept, given proto.Progress) proto.Progress {
	tried := union(kept.Tried, given.Tried)
	onlyGiven := len(tried) - len(union(kept.Tried, nil))
	onlyKept := max(0, kept.Rated-max(0, given.Rated-onlyGiven))
	merged := proto.Progress{
		Exercises: union(kept.Exercises, given.Exercises), Tried: latest(tried), Solved: latest(union(kept.Solved, given.Solved)),
		Rating: kept.Rating, Rated: max(kept.Rated+onlyGiven, given.Rated),
	}
	switch {
	case given.Rating == 0:
	case onlyKept == 0 || kept.Rating == 0:
		merged.Rating = given.Rating
	default:
		merged.Rating = (kept.Rating*onlyKept + given.Rating*onlyGiven) / (onlyKept + onlyGiven)
	}
	return merged
}

// union returns each id once, in the order in which they first come.
func union(first, second []string) []string {
	all, seen := []string{}, map[string]bool{}
	for _, id := range slices.Concat(first, second) {
		if !seen[id] {
			all, seen[id] = append(all, id), true
		}
	}
	return all
}

func latest(ids []string) []string { return ids[max(0, len(ids)-proto.PuzzlesKept):] }
