package server_test

func init() { tours["status"] = tourStatus }

func tourStatus(c *apiChecker) {
	c.serve()
	for _, path := range []string{"/api/info", "/healthz", "/readyz", "/readyz/pages"} {
		c.call(200, "", "GET "+path, "")
	}
}
