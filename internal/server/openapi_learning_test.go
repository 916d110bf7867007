package server_test

import "fmt"

func init() { tours["learning"] = tourLearning }

func tourLearning(c *apiChecker) {
	c.serve()
	read := c.call(200, "", "POST /api/positions?size=2x2", "0 1 2 3 4 5")
	variation := toJSON(map[string]any{"board": field[any](read, "board"), "moves": field[any](read, "moves")})
	c.call(200, "", "POST /api/analysis", variation)
	start := c.call(200, "", "POST /api/positions/start", variation)
	c.call(201, "", "POST /api/rooms", toJSON(map[string]any{"cols": 2, "rows": 2, "position": start}))

	c.call(200, "", "GET /api/puzzles/next?rating=800&theme=loops&not=a,b", "")
	c.call(200, "", "GET /api/puzzles/"+field[string](c.call(200, "", "GET /api/puzzles/daily", ""), "id"), "")
	lesson := field[[]any](c.call(200, "", "GET /api/lessons", ""), "lessons")[0]
	exercise := field[[]any](lesson, "exercises")[0]
	attempt := fmt.Sprintf(`{"board":%s,"goal":%q,`, toJSON(field[any](exercise, "board")), field[string](exercise, "goal"))
	best := field[[]any](c.call(200, "", "POST /api/exercise", attempt+`"hint":true}`), "best")
	c.call(200, "", "POST /api/exercise", attempt+`"moves":`+toJSON(best[:1])+"}")
}
