package position

import "github.com/doublecross/doublecross/proto"

// Start returns a variation in the form that a new room takes.
func Start(variation proto.Variation) (proto.Position, error) {
	g, err := Game(variation)
	if err != nil {
		return proto.Position{}, err
	}
	setup := g.Setup()
	return proto.Position{First: setup.First, Drawn: setup.Drawn, Moves: g.Moves()}, nil
}
