openapi: 3.1.0
info:
  title: Doublecross
  version: "1"
  description: |
    The HTTP API of a Doublecross server. Moves are made over WebSockets, which protocol.md describes.
    The browser's pages and their pictures are not part of the API.

    Later releases only add routes, fields and values, so ignore what you do not know. A request with an unknown field is refused.
    Accounts, challenges and tournaments need a database, and without one they answer 501 `no_database`.
  license: {name: MIT, identifier: MIT}
servers:
  - url: http://localhost:8080
security: []

tags:
  - {name: Rooms, externalDocs: {url: protocol.md}}
  - {name: Reviews, externalDocs: {url: review.md}}
  - {name: Learning, externalDocs: {url: learning.md}}
  - {name: Accounts, externalDocs: {url: accounts.md}}
  - {name: Challenges, externalDocs: {url: challenges.md}}
  - {name: Tournaments, externalDocs: {url: tournaments.md}}
  - {name: Status, externalDocs: {url: operating.md}}

paths:
  /api/rooms:
    get:
      tags: [Rooms]
      operationId: listRooms
      summary: List the public, unfinished rooms, newest first
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/RoomList"}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      tags: [Rooms]
      operationId: createRoom
      summary: Make a room, which a token makes its player the owner of
      security: [{}, {guest: []}, {session: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Settings"}}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/quick:
    post:
      tags: [Rooms]
      operationId: quickPlay
      summary: Take a seat in a public room for these terms
      security: [{guest: []}, {session: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Quick"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/rooms/{code}:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      tags: [Rooms]
      operationId: getRoom
      summary: Read a room
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/rooms/{code}/ws:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      tags: [Rooms]
      operationId: roomSocket
      summary: Open a room's WebSocket, to play or watch
      responses:
        "101": {description: The WebSocket. Send `hello` first.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/rooms/{code}/games/{game}:
    parameters: [{$ref: "#/components/parameters/code"}, {$ref: "#/components/parameters/game"}]
    get:
      tags: [Rooms]
      operationId: getGame
      summary: Read one game of a room
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/lobby:
    get:
      tags: [Rooms]
      operationId: getLobby
      summary: List rooms to join and games to watch
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Lobby"}}}
        "304": {description: The ETag in If-None-Match still holds.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/games:
    get:
      tags: [Rooms]
      operationId: listMyGames
      summary: List the caller's unfinished games, then their latest finished ones
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/MyGames"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/rooms/{code}/games/{game}/record:
    parameters: [{$ref: "#/components/parameters/code"}, {$ref: "#/components/parameters/game"}]
    get:
      tags: [Reviews]
      operationId: getRecord
      summary: Download a game as a record
      responses:
        "200":
          description: OK.
          content: {text/plain: {}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/rooms/{code}/games/{game}/review:
    parameters: [{$ref: "#/components/parameters/code"}, {$ref: "#/components/parameters/game"}]
    get:
      tags: [Reviews]
      operationId: getReview
      summary: Review a finished game
      security: [{}, {guest: []}, {session: []}]
      responses:
        "200":
          description: Lines of JSON, sent as they become known. The schema is that of one line.
          content: {application/x-ndjson: {schema: {$ref: "#/components/schemas/ReviewLine"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/records:
    post:
      tags: [Reviews]
      operationId: importRecord
      summary: Keep a record as game 1 of a new room
      parameters:
        - $ref: "#/components/parameters/recordSize"
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content: {application/octet-stream: {}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {$ref: "#/components/schemas/ImportedGame"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/lessons:
    get:
      tags: [Learning]
      operationId: listLessons
      summary: Read all the lessons
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Course"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/puzzles/daily:
    get:
      tags: [Learning]
      operationId: getDailyPuzzle
      summary: Read today's puzzle
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Puzzle"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/puzzles/next:
    get:
      tags: [Learning]
      operationId: getNextPuzzle
      summary: Choose a puzzle near a rating
      parameters:
        - {name: rating, in: query, description: 0 to 4000., schema: {type: integer}}
        - {name: theme, in: query, description: A lesson's id., schema: {type: string}}
        - {name: not, in: query, description: "Ids to leave out, with commas between them.", schema: {type: string}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Puzzle"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/puzzles/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    get:
      tags: [Learning]
      operationId: getPuzzle
      summary: Read a puzzle
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Puzzle"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/exercise:
    post:
      tags: [Learning]
      operationId: judgeMove
      summary: Judge a move of an exercise, or give a hint
      security: [{}, {guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Attempt"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Judgement"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/analysis:
    post:
      tags: [Learning]
      operationId: analyse
      summary: Analyse a position
      security: [{}, {guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Variation"}}}
      responses:
        "200":
          description: Lines of JSON, sent as they become known. The schema is that of one line.
          content: {application/x-ndjson: {schema: {$ref: "#/components/schemas/AnalysisLine"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/positions:
    post:
      tags: [Learning]
      operationId: readPosition
      summary: Read a record or a diagram, and keep nothing
      parameters:
        - $ref: "#/components/parameters/recordSize"
        - $ref: "#/components/parameters/format"
      requestBody:
        required: true
        content: {application/octet-stream: {}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Reading"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/positions/start:
    post:
      tags: [Learning]
      operationId: startingPosition
      summary: Turn a variation into the position that a new room takes
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Variation"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Position"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/handle:
    get:
      tags: [Accounts]
      operationId: suggestHandle
      summary: Make up a handle that is free
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {type: object, required: [handle], properties: {handle: {type: string}}}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/players:
    post:
      tags: [Accounts]
      operationId: signUp
      summary: Make an account, which takes over the games of a guest's token
      security: [{}, {guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SignUp"}}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/sessions:
    get:
      tags: [Accounts]
      operationId: listSessions
      summary: List the account's sessions
      security: [{session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {type: object, required: [sessions], properties: {sessions: {type: array, items: {$ref: "#/components/schemas/Device"}}}}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      tags: [Accounts]
      operationId: signIn
      summary: Sign in
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/SignIn"}}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {$ref: "#/components/schemas/Session"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/sessions/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    delete:
      tags: [Accounts]
      operationId: endSession
      summary: End a session by its id, or the `current` one, or all `others`
      security: [{session: []}]
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me:
    get:
      tags: [Accounts]
      operationId: getMyProfile
      summary: Read the account's own profile
      security: [{session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      tags: [Accounts]
      operationId: deleteAccount
      summary: Delete the account
      security: [{session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [password], properties: {password: {type: string}}}}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/codes:
    post:
      tags: [Accounts]
      operationId: newDeviceCode
      summary: Make a code that signs in another device
      security: [{session: []}]
      requestBody:
        content: {application/json: {schema: {type: object, required: [], properties: {page: {type: string}}}}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {$ref: "#/components/schemas/DeviceCode"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/password:
    put:
      tags: [Accounts]
      operationId: changePassword
      summary: Change the password, and end the other sessions
      security: [{session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [password, newPassword], properties: {password: {type: string}, newPassword: {type: string}}}}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/recovery:
    post:
      tags: [Accounts]
      operationId: newRecoveryCode
      summary: Replace the recovery code
      security: [{session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object, required: [password], properties: {password: {type: string}}}}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {type: object, required: [recovery], properties: {recovery: {type: string}}}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/export:
    get:
      tags: [Accounts]
      operationId: exportAccount
      summary: Download everything about the account
      security: [{session: []}]
      responses:
        "200":
          description: OK.
          content: {application/zip: {}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/data/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      tags: [Accounts]
      operationId: getDocument
      summary: Read a document that a client keeps for the account
      security: [{session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {type: object}}}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      tags: [Accounts]
      operationId: putDocument
      summary: Replace such a document
      security: [{session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {type: object}}}
      responses:
        "204": {description: Done.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/players/{handle}:
    parameters: [{$ref: "#/components/parameters/handle"}]
    get:
      tags: [Accounts]
      operationId: getProfile
      summary: Read a player's profile
      security: [{}, {guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Profile"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/players/{handle}/games:
    parameters: [{$ref: "#/components/parameters/handle"}]
    get:
      tags: [Accounts]
      operationId: listPlayerGames
      summary: List a player's games, newest first
      security: [{}, {guest: []}, {session: []}]
      parameters:
        - $ref: "#/components/parameters/limit"
        - $ref: "#/components/parameters/cursor"
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/result"
        - $ref: "#/components/parameters/opponent"
        - $ref: "#/components/parameters/gameSize"
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/GameList"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/players/{handle}/records:
    parameters: [{$ref: "#/components/parameters/handle"}]
    get:
      tags: [Accounts]
      operationId: exportPlayerGames
      summary: Download the records of a player's games
      security: [{}, {guest: []}, {session: []}]
      parameters:
        - $ref: "#/components/parameters/kind"
        - $ref: "#/components/parameters/result"
        - $ref: "#/components/parameters/opponent"
        - $ref: "#/components/parameters/gameSize"
      responses:
        "200":
          description: OK.
          content: {application/zip: {}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/leaderboard:
    get:
      tags: [Accounts]
      operationId: getLeaderboard
      summary: List the best people and the best programs
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Leaderboard"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/challenges:
    post:
      tags: [Challenges]
      operationId: createChallenge
      summary: Challenge a player
      security: [{guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ChallengeRequest"}}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/challenges/{id}:
    parameters: [{$ref: "#/components/parameters/id"}]
    delete:
      tags: [Challenges]
      operationId: withdrawChallenge
      summary: Withdraw a challenge
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/challenges/{id}/accept:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      tags: [Challenges]
      operationId: acceptChallenge
      summary: Accept a challenge, and get its room
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Room"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/challenges/{id}/decline:
    parameters: [{$ref: "#/components/parameters/id"}]
    post:
      tags: [Challenges]
      operationId: declineChallenge
      summary: Decline a challenge
      security: [{guest: []}, {session: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Decline"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenge"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/challenges:
    get:
      tags: [Challenges]
      operationId: listChallenges
      summary: List the caller's challenges
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Challenges"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/challenges/choices:
    get:
      tags: [Challenges]
      operationId: getChoices
      summary: Read who may challenge the account
      security: [{session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChallengePreferences"}}}
        default: {$ref: "#/components/responses/Refusal"}
    put:
      tags: [Challenges]
      operationId: putChoices
      summary: Choose who may challenge the account
      security: [{session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/ChallengeChoices"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChallengePreferences"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/blocks/{handle}:
    parameters: [{$ref: "#/components/parameters/handle"}]
    put:
      tags: [Challenges]
      operationId: block
      summary: Block a player's challenges
      security: [{session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChallengePreferences"}}}
        default: {$ref: "#/components/responses/Refusal"}
    delete:
      tags: [Challenges]
      operationId: unblock
      summary: Stop blocking a player
      security: [{session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/ChallengePreferences"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/programs:
    get:
      tags: [Challenges]
      operationId: listPrograms
      summary: List the programs that are waiting for a challenge
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/ProgramList"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/me/ws:
    get:
      tags: [Challenges]
      operationId: ownSocket
      summary: Open a WebSocket that follows one's own challenges and games
      responses:
        "101": {description: The WebSocket. Send `hello` first.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments:
    get:
      tags: [Tournaments]
      operationId: listTournaments
      summary: List the public tournaments, the caller's, and the presets
      security: [{}, {guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/TournamentList"}}}
        default: {$ref: "#/components/responses/Refusal"}
    post:
      tags: [Tournaments]
      operationId: createTournament
      summary: Make a tournament, which the caller organises
      description: The same request within a minute gets the first tournament, if it is still waiting and nobody has joined it.
      security: [{guest: []}, {session: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/TournamentSettings"}}}
      responses:
        "201":
          description: Made.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      tags: [Tournaments]
      operationId: getTournament
      summary: Read a tournament
      security: [{}, {guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/me:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      tags: [Tournaments]
      operationId: getPlace
      summary: Read the caller's place
      security: [{}, {guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Place"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/games:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      tags: [Tournaments]
      operationId: listPairings
      summary: List a tournament's games
      security: [{}, {guest: []}, {session: []}]
      parameters:
        - {name: round, in: query, description: Only this round., schema: {type: integer}}
        - {name: player, in: query, description: Only this player id., schema: {type: string}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/PairingList"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/results.csv:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      tags: [Tournaments]
      operationId: getResults
      summary: Download the standings
      security: [{}, {guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {text/csv: {}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/records.zip:
    parameters: [{$ref: "#/components/parameters/code"}]
    get:
      tags: [Tournaments]
      operationId: getTournamentRecords
      summary: Download a record of each game that is over
      security: [{}, {guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/zip: {}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/join:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: joinTournament
      summary: Join, or come back
      security: [{guest: []}, {session: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Entry"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Place"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/withdraw:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: withdrawFromTournament
      summary: Stop being paired
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Place"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/claim:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: claimPass
      summary: Use a pass on this device
      security: [{guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Pass"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Place"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/pass:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: makePass
      summary: As organiser, make a new pass for a `player`, or for oneself
      security: [{guest: []}, {session: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Pass"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/start:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: startTournament
      summary: As organiser, begin
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/pause:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: pauseTournament
      summary: As organiser, stop every game and clock
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/resume:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: resumeTournament
      summary: As organiser, let them go on
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/next:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: nextRound
      summary: As organiser, cut short the pause between rounds, perhaps naming the `round`
      security: [{guest: []}, {session: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/end:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: endTournament
      summary: As organiser, make the standings final
      security: [{guest: []}, {session: []}]
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/rename:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: renameEntrant
      summary: As organiser, give a `player` another `name`
      security: [{guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/remove:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: removeEntrant
      summary: As organiser, remove a `player`
      security: [{guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/tournaments/{code}/correct:
    parameters: [{$ref: "#/components/parameters/code"}]
    post:
      tags: [Tournaments]
      operationId: correctResult
      summary: As organiser, set the `winners` of the game in a `room`
      security: [{guest: []}, {session: []}]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Order"}}}
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /api/ws:
    get:
      tags: [Tournaments]
      operationId: topicSocket
      summary: Open a WebSocket that follows tournaments and rooms
      responses:
        "101": {description: The WebSocket. Send `hello` first.}
        default: {$ref: "#/components/responses/Refusal"}

  /api/info:
    get:
      tags: [Status]
      operationId: getInfo
      summary: Read the server's version, features and levels
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {$ref: "#/components/schemas/Info"}}}
        default: {$ref: "#/components/responses/Refusal"}

  /healthz:
    get:
      tags: [Status]
      operationId: health
      summary: Check that the process lives
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}}
        default: {$ref: "#/components/responses/Refusal"}

  /readyz:
    get:
      tags: [Status]
      operationId: ready
      summary: Check that it reaches its store and is not draining
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}}
        default: {$ref: "#/components/responses/Refusal"}

  /readyz/pages:
    get:
      tags: [Status]
      operationId: readyForPages
      summary: Check that it is not draining
      responses:
        "200":
          description: OK.
          content: {application/json: {schema: {type: object, required: [status], properties: {status: {type: string}}}}}
        default: {$ref: "#/components/responses/Refusal"}

components:
  securitySchemes:
    guest: {type: http, scheme: bearer, description: "A secret of the client's choosing: 22 to 128 characters from A-Za-z0-9_-."}
    session: {type: http, scheme: bearer, description: The token that signing up or signing in gives.}

  parameters:
    code: {name: code, in: path, required: true, description: 8 characters in either letter case., schema: {type: string}}
    game: {name: game, in: path, required: true, description: The game's number in its room., schema: {type: integer, minimum: 1}}
    handle: {name: handle, in: path, required: true, schema: {type: string}}
    id: {name: id, in: path, required: true, schema: {type: string}}
    name: {name: name, in: path, required: true, schema: {type: string}}
    limit: {name: limit, in: query, description: A page's length., schema: {type: integer, minimum: 1, maximum: 100}}
    cursor: {name: cursor, in: query, description: The `next` of the page before., schema: {type: string}}
    kind: {name: kind, in: query, description: Only such games., schema: {type: string, enum: [rated, casual]}}
    result: {name: result, in: query, description: The player's result., schema: {type: string, enum: [win, draw, loss]}}
    opponent: {name: opponent, in: query, description: "A handle, or such as `bot:strong`.", schema: {type: string}}
    gameSize: {name: size, in: query, description: Such as 5x5., schema: {type: string}}
    recordSize: {name: size, in: query, description: "Such as 5x5, for a format that does not hold it.", schema: {type: string}}
    format: {name: format, in: query, description: Without it the content decides., schema: {type: string, enum: [doublecross, ksquares, dabble, openspiel, littlegolem, contest, diagram]}}

  responses:
    Refusal:
      description: A refusal, with a 4xx or 5xx status. After 429 or 503, wait as Retry-After says and ask again.
      content: {application/json: {schema: {$ref: "#/components/schemas/ErrorBody"}}}

  schemas:
    AnalysisLine:
      description: One line of an analysis, which has one of these fields.
      type: object
      properties:
        estimates: {type: object, additionalProperties: {type: integer}}
        margin: {type: integer}
        edges: {type: object, additionalProperties: {type: integer}}
        control: {$ref: "#/components/schemas/Control"}
        done: {type: boolean}
        error: {$ref: "#/components/schemas/Error"}
    Attempt:
      type: object
      allOf: [{$ref: "#/components/schemas/Exercise"}]
      properties:
        moves: {type: array, items: {type: integer}, description: Both sides' moves so far. The last one is judged.}
        hint: {type: boolean, description: Asks for the accepted moves instead.}
    Board:
      description: A position between two players. learning.md has an example.
      type: object
      required: [cols, rows]
      properties:
        cols: {type: integer}
        rows: {type: integer}
        drawn: {type: array, items: {type: integer}}
        owners: {type: array, items: {type: integer}}
        turn: {type: integer}
    Challenge:
      type: object
      required: [id, from, to, game, first, status, outgoing, createdAt]
      properties:
        id: {type: string}
        from: {type: string, description: "A handle, or empty for a guest."}
        to: {type: string}
        game: {$ref: "#/components/schemas/Settings"}
        first: {type: string, enum: [random, maker, recipient]}
        status: {type: string, enum: [pending, accepted, declined, withdrawn, lapsed]}
        outgoing: {type: boolean}
        rating: {type: integer, description: The other player's.}
        provisional: {type: boolean}
        program: {type: boolean}
        room: {type: string}
        reason: {type: string, enum: [later, size, clock, rated, casual, terms]}
        createdAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        endedAt: {type: string, format: date-time}
    ChallengeChoices:
      type: object
      properties:
        from: {type: string, enum: [anyone, people, opponents, nobody]}
        offer: {$ref: "#/components/schemas/Settings"}
    ChallengePreferences:
      type: object
      allOf: [{$ref: "#/components/schemas/ChallengeChoices"}]
      required: [from, blocked]
      properties:
        blocked: {type: array, items: {type: string}}
    ChallengeRequest:
      type: object
      required: [to]
      properties:
        to: {type: string, description: A handle.}
        game: {$ref: "#/components/schemas/Settings"}
        first: {type: string, enum: [random, maker, recipient]}
        name: {type: string, description: The name under which a guest is seated.}
        key: {type: string, description: Requests with the same key are one challenge.}
    Challenges:
      type: object
      required: [in, out, ended]
      properties:
        in: {type: array, items: {$ref: "#/components/schemas/Challenge"}}
        out: {type: array, items: {$ref: "#/components/schemas/Challenge"}}
        ended: {type: array, items: {$ref: "#/components/schemas/Challenge"}}
    Clock:
      description: In seconds.
      type: object
      required: [initial]
      properties:
        initial: {type: integer}
        increment: {type: integer}
    Control:
      type: object
      required: [ply, seat]
      properties:
        ply: {type: integer}
        seat: {type: integer}
        keep: {type: array, items: {type: integer}}
    Course:
      type: object
      required: [lessons]
      properties:
        lessons: {type: array, items: {$ref: "#/components/schemas/Lesson"}}
    Decline:
      type: object
      properties:
        reason: {type: string, enum: [later, size, clock, rated, casual, terms]}
    Device:
      type: object
      required: [id, name, createdAt, seenAt]
      properties:
        id: {type: string}
        name: {type: string}
        createdAt: {type: string, format: date-time}
        seenAt: {type: string, format: date-time}
        current: {type: boolean}
    DeviceCode:
      type: object
      required: [code, expiresIn]
      properties:
        code: {type: string}
        expiresIn: {type: integer, description: Seconds.}
        qr: {type: array, items: {type: string}, description: Rows of 0 and 1.}
    Entry:
      type: object
      properties:
        name: {type: string}
        program: {type: boolean}
    Error:
      type: object
      required: [code, message]
      properties:
        id: {type: string}
        code: {type: string, description: "Such as `not_found`. protocol.md lists the codes, and later releases may add more."}
        message: {type: string, description: A sentence in English.}
        phrase: {$ref: "#/components/schemas/Phrase"}
    ErrorBody:
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Error"}
    Estimate:
      type: object
      required: [ply, margin]
      properties:
        ply: {type: integer}
        margin: {type: number}
    Exercise:
      type: object
      required: [board, goal]
      properties:
        board: {$ref: "#/components/schemas/Board"}
        goal: {type: string, enum: [win, best]}
        playOut: {type: boolean}
    GameList:
      type: object
      required: [games, next]
      properties:
        games: {type: array, items: {$ref: "#/components/schemas/Summary"}}
        next: {type: string, description: "The next page's cursor, or empty."}
    ImportedGame:
      type: object
      allOf: [{$ref: "#/components/schemas/Room"}]
      required: [format]
      properties:
        format: {type: string}
        other: {$ref: "#/components/schemas/OtherReading"}
    Info:
      type: object
      required: [version, publicUrl, database, ladder]
      properties:
        version: {type: string}
        publicUrl: {type: string, description: "What invite links start with, or empty."}
        database: {type: boolean}
        chatOff: {type: boolean}
        generatedNames: {type: boolean}
        ladder: {type: array, items: {$ref: "#/components/schemas/Rung"}}
    Judgement:
      type: object
      required: [reply]
      properties:
        verdict: {type: string, enum: [right, wrong, solved]}
        reply: {type: array, items: {type: integer}}
        why: {$ref: "#/components/schemas/Mistake"}
        best: {type: array, items: {type: integer}}
    Leader:
      type: object
      required: [rank, player, handle, rating]
      properties:
        rank: {type: integer}
        player: {type: string}
        handle: {type: string}
        rating: {$ref: "#/components/schemas/Rating"}
    Leaderboard:
      type: object
      required: [players, programs]
      properties:
        players: {type: array, items: {$ref: "#/components/schemas/Leader"}}
        programs: {type: array, items: {$ref: "#/components/schemas/Leader"}}
    Lesson:
      type: object
      required: [id, title, text, exercises, puzzles]
      properties:
        id: {type: string}
        title: {$ref: "#/components/schemas/Sentence"}
        text: {type: array, items: {$ref: "#/components/schemas/Sentence"}}
        exercises: {type: array, items: {$ref: "#/components/schemas/LessonExercise"}}
        puzzles: {type: integer}
    LessonExercise:
      type: object
      allOf: [{$ref: "#/components/schemas/Exercise"}]
      required: [prompt, success]
      properties:
        prompt: {$ref: "#/components/schemas/Sentence"}
        success: {$ref: "#/components/schemas/Sentence"}
    Lines:
      type: object
      required: [played, better]
      properties:
        played: {type: array, items: {type: integer}}
        better: {type: array, items: {type: integer}}
    Lobby:
      type: object
      required: [open, playing, tv]
      properties:
        open: {type: array, items: {$ref: "#/components/schemas/Summary"}}
        playing: {type: array, items: {$ref: "#/components/schemas/Summary"}}
        tv: {type: string, description: "The code of the game most worth watching, or empty."}
    Mistake:
      type: object
      required: [kind, better, text]
      properties:
        kind: {type: string}
        better: {type: integer}
        text: {type: string}
        phrase: {$ref: "#/components/schemas/Phrase"}
        remedy: {$ref: "#/components/schemas/Phrase"}
        lesson: {type: string}
        lines: {$ref: "#/components/schemas/Lines"}
        standIn: {type: boolean}
    MyGames:
      type: object
      required: [player, games]
      properties:
        player: {type: string}
        games: {type: array, items: {$ref: "#/components/schemas/Summary"}}
    Options:
      description: The settings that a room also shows. Times are whole seconds.
      type: object
      properties:
        cols: {type: integer, description: "Boxes across, 1 to 50."}
        rows: {type: integer, description: "Boxes down, 1 to 50."}
        public: {type: boolean}
        fillAfter: {type: integer, description: Seconds until bots take the empty seats; 0 for never.}
        fillWith: {type: string, description: A level.}
        awayAfter: {type: integer, description: Seconds without a connection until a player is away; 0 for never.}
        clock: {$ref: "#/components/schemas/Clock"}
        opening: {type: string, enum: [empty, swedish, icelandic, quick]}
        chat: {type: string, enum: [everyone, players, "off"]}
        days: {type: integer, description: "Days for each turn, in place of a clock."}
    Order:
      description: What an organiser's action applies to. Each action uses only the fields that its summary names.
      type: object
      properties:
        round: {type: integer}
        player: {type: string}
        name: {type: string}
        room: {type: string}
        winners: {type: array, items: {type: string}}
    OtherReading:
      description: Another format that the same file fits.
      type: object
      required: [format, cols, rows]
      properties:
        format: {type: string}
        cols: {type: integer}
        rows: {type: integer}
    Pairing:
      description: A game of a tournament.
      type: object
      required: [round, room, players, names, status, winners]
      properties:
        round: {type: integer}
        room: {type: string}
        players: {type: array, items: {type: string}, description: "Player ids, the first mover first."}
        names: {type: array, items: {type: string}}
        status: {type: string, enum: [waiting, playing, finished]}
        winners: {type: array, items: {type: string}}
        reason: {type: string, enum: [complete, resigned, timeout, aborted, abandoned, no_show]}
        corrected: {type: boolean}
    PairingList:
      type: object
      required: [games]
      properties:
        games: {type: array, items: {$ref: "#/components/schemas/Pairing"}}
    Pass:
      type: object
      required: [pass]
      properties:
        pass: {type: string}
    Phrase:
      description: A sentence as its key in the text catalogue, for saying it in another language.
      type: object
      required: [key]
      properties:
        key: {type: string}
        args: {type: object}
    Place:
      description: The caller's part in a tournament.
      type: object
      required: [player, status, organiser]
      properties:
        player: {type: string}
        status: {type: string, enum: [waiting, playing, finished]}
        organiser: {type: boolean}
        standing: {$ref: "#/components/schemas/Standing"}
        game: {$ref: "#/components/schemas/Pairing"}
        bye: {type: boolean}
        missed: {type: boolean}
        removed: {type: boolean}
    Position:
      description: Where a room's first game continues from.
      type: object
      properties:
        first: {type: integer}
        drawn: {type: array, items: {type: integer}}
        moves: {type: array, items: {type: integer}}
    Practice:
      type: object
      required: [ply, goal]
      properties:
        ply: {type: integer}
        goal: {type: string, enum: [win, best]}
    Profile:
      type: object
      required: [player, handle, createdAt, rating, history, rated, rivals]
      properties:
        player: {type: string}
        handle: {type: string}
        program: {type: boolean}
        closed: {type: boolean}
        createdAt: {type: string, format: date-time}
        rating: {$ref: "#/components/schemas/Rating"}
        history: {type: array, items: {$ref: "#/components/schemas/RatingPoint"}}
        rated: {$ref: "#/components/schemas/Totals"}
        casual: {$ref: "#/components/schemas/Totals"}
        rivals: {type: array, items: {$ref: "#/components/schemas/Rival"}}
        headToHead: {$ref: "#/components/schemas/Totals"}
    ProgramList:
      type: object
      required: [programs]
      properties:
        programs: {type: array, items: {$ref: "#/components/schemas/WaitingProgram"}}
    Proof:
      type: object
      required: [ply, value, margin]
      properties:
        ply: {type: integer}
        value: {type: integer}
        margin: {type: integer, description: Seat 0's at the end.}
        edges: {type: object, additionalProperties: {type: integer}, description: The mover's final margin after each edge.}
        mistake: {$ref: "#/components/schemas/Mistake"}
    Puzzle:
      type: object
      allOf: [{$ref: "#/components/schemas/Exercise"}]
      required: [id, theme, difficulty, rating, cols, rows, drawn, moves, value, best, winning]
      properties:
        id: {type: string}
        theme: {type: string}
        difficulty: {type: string}
        rating: {type: integer}
        cols: {type: integer}
        rows: {type: integer}
        drawn: {type: array, items: {type: integer}}
        moves: {type: array, items: {type: integer}}
        value: {type: integer}
        best: {type: array, items: {type: integer}}
        winning: {type: array, items: {type: integer}}
    Quick:
      type: object
      properties:
        name: {type: string}
        cols: {type: integer}
        rows: {type: integer}
        seats: {type: integer, description: How many.}
        clock: {$ref: "#/components/schemas/Clock"}
        rated: {type: boolean}
    Rating:
      type: object
      required: [value, deviation, games, provisional]
      properties:
        value: {type: integer}
        deviation: {type: integer}
        games: {type: integer}
        provisional: {type: boolean}
    RatingPoint:
      type: object
      required: [at, value]
      properties:
        at: {type: string, format: date-time}
        value: {type: integer}
    Reading:
      description: What a record or a diagram holds.
      type: object
      allOf: [{$ref: "#/components/schemas/Variation"}]
      required: [format]
      properties:
        format: {type: string}
        turnAssumed: {type: boolean}
        other: {$ref: "#/components/schemas/OtherReading"}
    ReviewLine:
      description: One line of a review, which has one of these fields at most.
      type: object
      properties:
        proof: {$ref: "#/components/schemas/Proof"}
        estimate: {$ref: "#/components/schemas/Estimate"}
        control: {$ref: "#/components/schemas/Control"}
        deciding: {type: array, items: {type: integer}}
        summary: {$ref: "#/components/schemas/ReviewSummary"}
        done: {type: boolean}
        error: {$ref: "#/components/schemas/Error"}
    ReviewSummary:
      type: object
      required: [from, story, seats]
      properties:
        from: {type: integer}
        story: {$ref: "#/components/schemas/Story"}
        seats: {type: array, items: {$ref: "#/components/schemas/SeatSummary"}}
    Rival:
      type: object
      allOf: [{$ref: "#/components/schemas/Totals"}]
      properties:
        handle: {type: string}
        bot: {type: string}
    Room:
      description: A room, or one of its games. protocol.md explains each field.
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}]
      required: [cols, rows, public, fillAfter, fillWith, awayAfter, opening, chat, code, status, game, first, host, seats, drawn, moves, movers, owners, scores, turn, winners, spectators, policy, owner, rated, standInPlies]
      properties:
        code: {type: string}
        status: {type: string, enum: [waiting, playing, finished]}
        game: {type: integer}
        first: {type: integer}
        host: {type: string, description: "A player id, or empty."}
        seats: {type: array, items: {$ref: "#/components/schemas/Seat"}}
        drawn: {type: array, items: {type: integer}}
        moves: {type: array, items: {type: integer}, description: "Edge ids, in the order played."}
        movers: {type: array, items: {type: integer}}
        owners: {type: array, items: {type: integer}, description: "A seat for each box, or -1."}
        scores: {type: array, items: {type: integer}}
        turn: {type: integer, description: "The seat to move, or -1."}
        winners: {type: array, items: {type: integer}}
        reason: {type: string, enum: [complete, resigned, timeout, aborted, abandoned, no_show]}
        spectators: {type: integer}
        fillIn: {type: integer, description: Milliseconds.}
        clocks: {type: array, items: {type: integer}, description: Milliseconds left for each seat.}
        quick: {type: boolean}
        imported: {type: boolean}
        policy: {type: string, enum: [hosted, matched, reserved]}
        owner: {type: string, description: "A player id, or empty."}
        rated: {type: boolean}
        tournament: {type: string}
        paused: {type: boolean}
        gameId: {type: string}
        startedAt: {type: string, format: date-time}
        endedAt: {type: string, format: date-time}
        deadline: {type: string, format: date-time}
        standInPlies: {type: array, items: {type: integer}}
        inherited: {type: integer}
        epoch: {type: integer}
        helped: {type: boolean}
        idleIn: {type: integer, description: Milliseconds.}
        idleAction: {type: string, enum: [abort, standIn, forfeit]}
    RoomList:
      type: object
      required: [rooms, next]
      properties:
        rooms: {type: array, items: {$ref: "#/components/schemas/Summary"}}
        next: {type: string, description: "The next page's cursor, or empty."}
    Rung:
      description: One of the twelve levels.
      type: object
      required: [level, rating]
      properties:
        level: {type: string}
        name: {type: string}
        rating: {type: integer}
    Seat:
      description: An empty seat has no fields.
      type: object
      properties:
        name: {type: string}
        bot: {type: string, description: A level.}
        wins: {type: integer}
        player: {type: string}
        connected: {type: boolean}
        program: {type: boolean}
        away: {type: boolean}
        standIn: {type: boolean}
        resigned: {type: boolean}
        rematch: {type: boolean}
        left: {type: boolean}
        label: {type: string}
        mark: {type: string}
        timedOut: {type: boolean}
        removed: {type: boolean}
        idle: {type: boolean}
        standInMoves: {type: integer}
        takeback: {type: boolean}
        handle: {type: string}
        rating: {type: integer}
        provisional: {type: boolean}
        ratingChange: {type: integer}
    SeatSummary:
      type: object
      required: [proved, best, practice]
      properties:
        proved: {type: integer}
        best: {type: integer}
        takeaway: {$ref: "#/components/schemas/Takeaway"}
        practice: {type: array, items: {$ref: "#/components/schemas/Practice"}}
    Sentence:
      type: object
      required: [text, phrase]
      properties:
        text: {type: string}
        phrase: {$ref: "#/components/schemas/Phrase"}
    Session:
      type: object
      required: [token, player, handle]
      properties:
        token: {type: string}
        player: {type: string}
        handle: {type: string}
        recovery: {type: string, description: "A new recovery code, which is shown only once."}
    Settings:
      description: What a room is made from. Every field is optional.
      type: object
      allOf: [{$ref: "#/components/schemas/Options"}]
      properties:
        seats: {type: array, items: {type: string}, description: "2 to 8, each `open` or a level."}
        position: {$ref: "#/components/schemas/Position"}
        rated: {type: boolean}
    SignIn:
      description: Give `handle` and `password`; or a device's `code`; or `handle`, `recovery` and a new `password`.
      type: object
      properties:
        handle: {type: string}
        password: {type: string}
        code: {type: string}
        recovery: {type: string}
    SignUp:
      type: object
      required: [handle, password]
      properties:
        handle: {type: string}
        password: {type: string}
        program: {type: boolean}
    Standing:
      type: object
      required: [player, name, rank, points, wins, draws, losses, byes, boxes, buchholz, sonnebornBerger]
      properties:
        player: {type: string}
        name: {type: string}
        rank: {type: integer}
        points: {type: number}
        wins: {type: integer}
        draws: {type: integer}
        losses: {type: integer}
        byes: {type: integer}
        boxes: {type: integer}
        buchholz: {type: number}
        sonnebornBerger: {type: number}
        handle: {type: string}
        program: {type: boolean}
        room: {type: string}
        withdrawn: {type: boolean}
    Story:
      type: object
      required: [kind, seat, ply, before, after]
      properties:
        kind: {type: string, enum: [turned, stand-in, settled, given, conceded, unproved]}
        seat: {type: integer}
        ply: {type: integer}
        before: {type: integer}
        after: {type: integer}
    Summary:
      description: A room or a game in a list.
      type: object
      required: [code, status, game, cols, rows, opening, seats, spectators]
      properties:
        code: {type: string}
        status: {type: string, enum: [waiting, playing, finished]}
        game: {type: integer}
        cols: {type: integer}
        rows: {type: integer}
        clock: {$ref: "#/components/schemas/Clock"}
        opening: {type: string, enum: [empty, swedish, icelandic, quick]}
        seats: {type: array, items: {$ref: "#/components/schemas/Seat"}}
        spectators: {type: integer}
        rated: {type: boolean}
        days: {type: integer}
        tournament: {type: string}
        idle: {type: boolean}
        gameId: {type: string}
        startedAt: {type: string, format: date-time}
        endedAt: {type: string, format: date-time}
        scores: {type: array, items: {type: integer}}
        winners: {type: array, items: {type: integer}}
        reason: {type: string, enum: [complete, resigned, timeout, aborted, abandoned, no_show]}
        yourTurn: {type: boolean}
        deadline: {type: string, format: date-time}
    Takeaway:
      type: object
      allOf: [{$ref: "#/components/schemas/Sentence"}]
      required: [kind, ply, lesson]
      properties:
        kind: {type: string}
        ply: {type: integer}
        lesson: {type: string}
        remedy: {$ref: "#/components/schemas/Phrase"}
    Totals:
      type: object
      required: [wins, draws, losses]
      properties:
        wins: {type: integer}
        draws: {type: integer}
        losses: {type: integer}
    Tournament:
      type: object
      allOf: [{$ref: "#/components/schemas/TournamentSummary"}]
      required: [version, tieBreaks, standings, games, byes]
      properties:
        version: {type: integer}
        tieBreaks: {type: array, items: {type: string, enum: [buchholz, sonnebornBerger, wins, boxes]}}
        standings: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        games: {type: array, items: {$ref: "#/components/schemas/Pairing"}}
        byes: {type: array, items: {type: string}}
    TournamentList:
      type: object
      required: [tournaments, mine, presets]
      properties:
        tournaments: {type: array, items: {$ref: "#/components/schemas/TournamentSummary"}}
        mine: {type: array, items: {$ref: "#/components/schemas/TournamentSummary"}}
        presets: {type: object, additionalProperties: {$ref: "#/components/schemas/TournamentSettings"}}
    TournamentSettings:
      description: tournaments.md gives each field's default and range.
      type: object
      properties:
        name: {type: string}
        format: {type: string, enum: [swiss, round-robin, arena]}
        rounds: {type: integer}
        minutes: {type: integer}
        pause: {type: integer}
        game: {$ref: "#/components/schemas/Settings"}
        public: {type: boolean}
        startsAt: {type: string, format: date-time}
        firstMove: {type: integer}
        bot: {type: string}
        generatedNames: {type: boolean}
    TournamentSummary:
      type: object
      allOf: [{$ref: "#/components/schemas/TournamentSettings"}]
      required: [name, format, pause, game, public, code, status, round, entrants, playing, createdAt]
      properties:
        code: {type: string}
        status: {type: string, enum: [waiting, playing, finished]}
        round: {type: integer}
        entrants: {type: integer}
        playing: {type: integer}
        createdAt: {type: string, format: date-time}
        startedAt: {type: string, format: date-time}
        nextRoundAt: {type: string, format: date-time}
        endsAt: {type: string, format: date-time}
        pausedAt: {type: string, format: date-time}
        endedAt: {type: string, format: date-time}
    Variation:
      type: object
      required: [board]
      properties:
        board: {$ref: "#/components/schemas/Board"}
        moves: {type: array, items: {type: integer}}
    WaitingProgram:
      type: object
      required: [player, handle, rating]
      properties:
        player: {type: string}
        handle: {type: string}
        rating: {$ref: "#/components/schemas/Rating"}
        offer: {$ref: "#/components/schemas/Settings"}
