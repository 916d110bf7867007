package server_test

func init() { tours["reviews"] = tourReviews }

func tourReviews(c *apiChecker) {
	c.serve()
	code := field[string](c.call(201, "", "POST /api/records?size=2x2&format=openspiel", "0 1 2 3 4 5 6 7 8 9 10 11"), "code")
	c.call(200, "", "GET /api/rooms/"+code+"/games/1/review", "")
	c.call(200, "", "GET /api/rooms/"+code+"/games/1/record", "")
}
