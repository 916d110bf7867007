// Gobot takes a seat in a room and plays one game: gobot SERVER CODE.
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/doublecross/doublecross/game"
	"github.com/doublecross/doublecross/proto"
	"github.com/doublecross/doublecross/proto/client"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: gobot SERVER CODE")
	}
	if err := play(context.Background(), os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func play(ctx context.Context, server, code string) error {
	me := client.New(server, client.Options{Name: "Gobot", Program: true})
	conn, err := me.Join(ctx, code, client.Hooks{
		Down: func(_ *client.Conn, cause error) { log.Print("trying again: ", cause) },
	})
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := conn.Do(ctx, proto.Command{Type: proto.CmdSit}); err != nil {
		return err
	}
	for {
		room, err := conn.Wait(ctx, func(r *proto.Room) bool {
			return r.Status == proto.Finished || r.Turn != game.None && r.Seats[r.Turn].Player == me.Player()
		})
		if err != nil {
			return err
		}
		if room.Status == proto.Finished {
			fmt.Println("scores:", room.Scores)
			return nil
		}
		g, err := room.Replay()
		if err != nil {
			return err
		}
		if err := conn.Do(ctx, client.Move(&room, choose(g))); err != nil {
			return err
		}
	}
}

// choose takes a box, else plays safe, else plays anything.
func choose(g *game.Game) int {
	free := g.Free()
	rand.Shuffle(len(free), func(i, j int) { free[i], free[j] = free[j], free[i] })
	for _, edge := range free {
		if move, _ := g.Clone().Play(edge); len(move.Boxes) > 0 {
			return edge
		}
	}
	return free[max(slices.IndexFunc(free, g.IsSafe), 0)]
}
