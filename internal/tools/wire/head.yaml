openapi: 3.1.0
info:
  title: Doublecross
  version: "1"
  description: |
    The HTTP API of a Doublecross server. Moves are made over WebSockets, which protocol.md describes.
    The browser's pages and their pictures are not part of the API.

    Later releases only add routes, fields and values, so ignore what you do not know. A request with an unknown field is refused.
    Whatever lasts beyond a room needs a database, and without one its routes answer 501 `no_database`.
  license: {name: MIT, identifier: MIT}
servers:
  - url: http://localhost:8080
security: []
components:
  securitySchemes:
    guest: {type: http, scheme: bearer, description: "A secret of the client's choosing: 22 to 128 characters from A-Za-z0-9_-."}
    session: {type: http, scheme: bearer, description: The token that signing up or signing in gives.}
  responses:
    Refusal:
      description: A refusal, with a 4xx or 5xx status. After 429 or 503, wait as Retry-After says and ask again.
      content: {application/json: {schema: {$ref: "#/components/schemas/ErrorBody"}}}
