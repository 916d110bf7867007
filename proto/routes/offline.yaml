docs: phone.md
routes:
  POST /api/me/games:
    id: keepOfflineGame
    summary: Add a game that was played with no server to the caller's games
    description: >-
      Only its terms, seats, moves and times are read, and its result is worked out anew. Every seat without a bot becomes the caller's.
      It gets a new code, and is never public, rated or counted. The same `gameId` again answers with the game as it was first kept.
    token: any
    body: Room
    answers: {200: Room}
