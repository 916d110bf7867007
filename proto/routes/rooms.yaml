docs: api.md
routes:
  GET /api/rooms:
    id: listRooms
    summary: List the public, unfinished rooms, newest first
    query:
      limit: {type: integer, minimum: 1, maximum: 100, description: A page's length.}
      cursor: {type: string, description: The `next` of the page before.}
    answers: {200: RoomList}

  POST /api/rooms:
    id: createRoom
    summary: Make a room, which a token makes its player the owner of
    token: optional
    optionalBody: Settings
    answers: {201: Room}

  POST /api/quick:
    id: quickPlay
    summary: Take a seat in a public room for these terms
    token: any
    optionalBody: Quick
    answers: {200: Room}

  GET /api/rooms/{code}:
    id: getRoom
    summary: Read a room
    answers: {200: Room}

  GET /api/rooms/{code}/ws:
    id: roomSocket
    summary: Open a room's WebSocket, to play or watch
    answers: {101: nothing}

  GET /api/rooms/{code}/games/{game}:
    id: getGame
    summary: Read one game of a room
    answers: {200: Room}

  GET /api/lobby:
    id: getLobby
    summary: List rooms to join and games to watch
    answers: {200: Lobby, 304: nothing}

  GET /api/me/games:
    id: listMyGames
    summary: List the caller's unfinished games, then their latest finished ones
    token: any
    answers: {200: MyGames}
