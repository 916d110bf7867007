package profile

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const (
	gamesFolder = "games"
	// GamesKept is how many unfinished local games are kept: the latest.
	GamesKept = 10
)

// Game is a local game that is not over.
type Game struct {
	Version int      `json:"version"`
	ID      string   `json:"id"`
	Title   string   `json:"title"`
	Log     []string `json:"log"` // a room's, from its last whole entry
}

func (p *Profile) gamePath(id string) string {
	sum := sha256.Sum256([]byte(id))
	return filepath.Join(p.dir, gamesFolder, fmt.Sprintf("%x.json", sum[:8]))
}

// KeepGame adds a game, or replaces the one with its id.
func (p *Profile) KeepGame(g Game) error {
	g.Version = formatVersion
	if err := write(p.gamePath(g.ID), g, os.Rename); err != nil {
		return err
	}
	keepNewest(filepath.Join(p.dir, gamesFolder), GamesKept)
	return nil
}

// DropGame forgets a game, if it is kept.
func (p *Profile) DropGame(id string) { _ = os.Remove(p.gamePath(id)) }

// Games returns those that can be read, the latest first.
func (p *Profile) Games() (games []Game) {
	for _, path := range newestFirst(filepath.Join(p.dir, gamesFolder)) {
		var g Game
		if filepath.Ext(path) == ".json" && read(path, &g) == nil {
			games = append(games, g)
		}
	}
	return games
}

// newestFirst returns the paths in a folder, if there is one.
func newestFirst(folder string) (paths []string) {
	var infos []fs.FileInfo
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			infos = append(infos, info)
		}
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, info := range infos {
		paths = append(paths, filepath.Join(folder, info.Name()))
	}
	return paths
}

// keepNewest deletes all but so many of the things in a folder.
func keepNewest(folder string, most int) {
	paths := newestFirst(folder)
	for _, path := range paths[min(most, len(paths)):] {
		_ = os.RemoveAll(path) // the next time tries again
	}
}
