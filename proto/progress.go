package proto

// PuzzlesKept is how many of the latest puzzles a Progress remembers.
const PuzzlesKept = 200

// Progress is what a player has solved. POST /api/me/progress merges one into an account's, and answers with the outcome.
//
//wire:optional
type Progress struct {
	Exercises []string `json:"exercises"`        // of lessons, each as "LESSON/INDEX"
	Rating    int      `json:"rating,omitempty"` // at puzzles; absent before the first
	Rated     int      `json:"rated"`            // how many puzzles have counted towards it
	Tried     []string `json:"tried"`            // the ids of the latest of those
	Solved    []string `json:"solved"`           // the ids of the latest that were played to the end, with or without help
}
