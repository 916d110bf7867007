docs: api.md
routes:
  POST /api/explorer:
    id: explore
    summary: See what was played from a position in public and rated games
    token: optional
    body: Variation
    answers: {200: Explorer}

  GET /api/me/mistakes:
    id: getMistakes
    summary: Read the kinds of mistake in your latest games
    token: session
    answers: {200: Mistakes}
